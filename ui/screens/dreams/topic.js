import { Words } from "../../components/quote.js";
import { StagedActions } from "../../components/staged.js";
import { Empty, Task } from "../../components/states.js";
import { day } from "../../format.js";
import { linkTo, useElement, useJob } from "../../hooks.js";
import { html } from "../../html.js";

/** @param {{app: App}} props */
export function Topic({ app }) {
  const [{ data, error, busy }, start] = useJob();
  const box = useElement();
  const root = app.project?.root;
  if (!root) return html`<${Empty} title="No project yet">A topic dream looks through one project's facts.<//>`;
  const ask = (/** @type {Event} */ event) => {
    event.preventDefault();
    start("/topics", { topic: box.current.value, project: root, persist: true });
  };
  return html`<section class="topic stack" aria-label="Topic dream">
    <form onSubmit=${ask}>
      <input ref=${box} required aria-label="Topic" placeholder="What does ${app.nameOf(root)} know about…" />
      <button class="primary" disabled=${busy}>Dream on it</button>
    </form>
    ${!data && !busy && html`<p class=${error ? "refusal" : "muted"}>
      ${error ?? "Name a topic, such as testing or deployment. Each statement in the report cites its facts."}
    </p>`}
    ${busy && html`<div class="card"><${Task} task=${app.pulse.progress.at(-1) ?? { label: "Dreaming…" }} /></div>`}
    ${data && html`<${Answer} app=${app} report=${data} />`}
  </section>`;
}

/** @param {{app: App, report: TopicReport}} props */
function Answer({ app, report }) {
  const cite = (/** @type {number} */ id) => {
    const fact = report.facts.find((one) => one.id === id);
    return html` <a class="chip" title=${fact && `${fact.source}, ${day(fact.stated_at)}`}
      href=${linkTo({ screen: "facts", project: app.place.project, status: fact?.status, fact: id })}>fact ${id}</a>`;
  };
  return html`<article class="card stack">
      <div>
        <h2>“${report.topic}” in ${app.nameOf(app.project?.root ?? null)}</h2>
        <p class="muted">${report.notes.join(" ")}</p>
      </div>
      ${report.sections.map(({ title, statements }) => html`<div>
        <h3 class="label">${title}</h3>
        <ul>${statements.map((one) => html`<li><${Words} text=${one.text} />${one.fact_ids.map(cite)}</li>`)}</ul>
      </div>`)}
    </article>
    ${report.actions.length > 0 && html`<h3 class="label">It proposes</h3><${StagedActions} plan=${report} />`}`;
}
