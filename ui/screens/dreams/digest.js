import { withQuery } from "../../api.js";
import { Icon } from "../../components/icons.js";
import { Words } from "../../components/quote.js";
import { Pending } from "../../components/states.js";
import { counted, day } from "../../format.js";
import { linkTo, useLoaded } from "../../hooks.js";
import { html } from "../../html.js";

/** @param {{app: App}} props */
export function Digest({ app }) {
  const { project } = app.place;
  const back = Number(app.place.week) || 0;
  const { data: week, error } = useLoaded(withQuery("/digest", { project, back }), app.revision, true);
  if (!week) return html`<${Pending} error=${error} />`;
  const line = (/** @type {Fact} */ fact, /** @type {string} */ note) => ({
    href: linkTo({ screen: "facts", project, status: fact.status, fact: fact.id }),
    text: fact.text,
    note: `${app.nameOf(fact.project)} · ${note}`,
  });
  const learned = week.learned.map((fact) => line(fact, fact.category));
  const changed = week.changed.map((fact) => line(fact, fact.history.at(-1)?.reason ?? fact.status));
  const open = week.left_open.map((finding) => ({
    ...line(finding.facts[finding.facts.length - 1], finding.kind),
    href: linkTo({ screen: "today", project }),
  }));
  const turn = (/** @type {number} */ to) => () => (location.hash = linkTo({ ...app.place, week: to }));
  return html`<section class="digest" aria-label="Weekly digest">
    <header>
      <h2>${day(week.start)} – ${day(week.end)}</h2>
      <p class="muted">${counted(week.sessions, "session")}, ${counted(week.dreams, "dream")}</p>
      <button class="square" aria-label="The week before" onClick=${turn(back + 1)}><${Icon} name="back" /></button>
      <button class="square" aria-label="The week after" disabled=${!back} onClick=${turn(back - 1)}>
        <${Icon} name="forward" />
      </button>
    </header>
    <${Column} title="learned" total=${week.learned_count} lines=${learned} />
    <${Column} title="changed" total=${week.changed_count} lines=${changed} />
    <${Column} title="left open" total=${week.left_open_count} lines=${open} />
  </section>`;
}

/** @param {{title: string, total: number, lines: {href: string, text: string, note: string}[]}} props */
function Column({ title, total, lines }) {
  return html`<div class="card">
    <h3><span class="figure">${total.toLocaleString()}</span> ${title}</h3>
    <ul>
      ${lines.map(({ href, text, note }) => html`<li>
        <a href=${href}><span class="wording"><${Words} text=${text} /></span><span class="muted">${note}</span></a>
      </li>`)}
    </ul>
    ${!total && html`<p class="muted">Nothing that week.</p>`}
    ${total > lines.length && html`<p class="muted">and ${(total - lines.length).toLocaleString()} more</p>`}
  </div>`;
}
