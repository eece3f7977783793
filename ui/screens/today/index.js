import { withQuery } from "../../api.js";
import { Heading } from "../../components/controls.js";
import { Choices } from "../../components/finding.js";
import { Empty, Pending } from "../../components/states.js";
import { counted } from "../../format.js";
import { useLoaded } from "../../hooks.js";
import { html } from "../../html.js";
import { candidateItem, CandidateRow, FindingCard, findingItem, RepeatCard, repeatItem } from "./cards.js";
import { FolderFaults } from "./folders.js";
import { NextSession } from "./next-session.js";
import { shared, useTriage } from "./triage.js";
import { Welcome } from "./welcome.js";

/** @typedef {import("./triage.js").Triage} Triage */

const LIST = new Intl.ListFormat("en");

/** @param {{app: App, today: Loaded<Today>}} props */
export function Today({ app, today: { data, error, startedAt = 0 } }) {
  const firstRun = useLoaded("/first-run", app.revision).data;
  const folders = useLoaded(withQuery("/memory/faults", { project: app.place.project }), app.revision).data;
  const groups = [
    { title: "Conflicts and doubts", Card: FindingCard, items: data?.findings.map(findingItem) ?? [] },
    { title: "You keep saying this", Card: RepeatCard, items: data?.repeats.map(repeatItem) ?? [] },
    { title: "Worth remembering?", Card: CandidateRow, items: data?.candidates.map(candidateItem) ?? [] },
  ];
  const totals = data ? [data.finding_count, data.repeats.length, data.candidate_count] : [];
  const triage = useTriage(groups.map((group) => group.items), startedAt);
  return html`<${Heading} title="Today" lead=${summary(totals)} />
    ${firstRun && html`<${Welcome} app=${app} progress=${firstRun} />`}
    <div class="with-rail">
      <div>
        ${!data && html`<${Pending} error=${error} />`}
        ${groups.map((group, place) => html`<${Group} ...${group} app=${app} triage=${triage} total=${totals[place]} />`)}
        ${data && !triage.cursor && html`<${Rest} app=${app} folders=${folders?.length} />`}
      </div>
      <aside aria-label="What the agent reads">
        ${app.project && html`<${NextSession} app=${app} project=${app.project} />`}
        ${folders?.length > 0 && html`<${FolderFaults} app=${app} folders=${folders} />`}
      </aside>
    </div>
    ${triage.picked.length > 0 && html`<${Bulk} triage=${triage} />`}`;
}

/** @param {number[]} totals */
function summary(totals) {
  const nouns = ["finding", "repeated request", "candidate"];
  const parts = totals.flatMap((total, place) => (total ? [counted(total, nouns[place])] : []));
  const date = new Date().toLocaleDateString(undefined, { weekday: "long", day: "numeric", month: "long" });
  return parts.length ? `${date} · ${LIST.format(parts)}` : date;
}

/** @param {{app: App, triage: Triage, title: string, Card: Function, items: Item[], total: number}} props */
function Group({ app, triage, title, Card, items, total }) {
  const shown = items.filter(triage.isShown);
  return shown.length > 0 && html`<section class="group" aria-label=${title}>
    <header class="rule">
      <h2>${title} <span class="count">${total.toLocaleString()}</span></h2>
      <button class="link" onClick=${() => triage.toggle(shown)}>Select all</button>
    </header>
    <div class=${Card === CandidateRow ? "card rows" : "stack"}>
      ${shown.map((item) => html`<${Card} key=${item.key} app=${app} triage=${triage} item=${item} />`)}
    </div>
    ${total > items.length && html`<p class="muted more">These are the best ${items.length}. More follow as you decide.</p>`}
  </section>`;
}

/** @param {{app: App, folders?: number}} props */
function Rest({ app: { status, pulse }, folders }) {
  if (pulse.progress.length) return html`<${Empty} title="Still reading">What needs you appears here as it is found.<//>`;
  if (status?.unjudged_facts) {
    return html`<${Empty} title="Nothing so far">No dream has looked at ${counted(status.unjudged_facts, "fact")} yet.<//>`;
  }
  return html`<${Empty} title=${folders ? "Nothing to decide" : "Nothing needs you"}>
    Conflicts, and things that you keep saying, wait here until you decide them.
  <//>`;
}

/** @param {{triage: Triage}} props */
function Bulk({ triage: { picked, choose, toggle } }) {
  const choices = shared(picked);
  return html`<div class="bulk night" role="toolbar" aria-label="Selected">
    <strong>${picked.length} selected</strong>
    <${Choices} choices=${choices} onChoose=${(/** @type {Choice} */ choice) => choose(picked, choice)} />
    ${!choices.length && html`<span class="muted">No one decision fits them all.</span>`}
    <button class="quiet" onClick=${() => toggle(picked)}>Clear<kbd aria-hidden="true">Esc</kbd></button>
  </div>`;
}
