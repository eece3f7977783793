import { withQuery } from "../../api.js";
import { Heading, Tabs } from "../../components/controls.js";
import { Choices } from "../../components/finding.js";
import { Empty, Pending } from "../../components/states.js";
import { Promote } from "../../components/write-back.js";
import { counted } from "../../format.js";
import { linkTo, useLoaded } from "../../hooks.js";
import { html } from "../../html.js";
import { candidateItem, CandidateRow, fadedItem, FindingCard, findingItem, RepeatCard, repeatItem } from "./cards.js";
import { FolderFaults } from "./folders.js";
import { LeftOff } from "./left-off.js";
import { NextSession } from "./next-session.js";
import { shared, useTriage } from "./triage.js";
import { Welcome } from "./welcome.js";

/** @typedef {import("./triage.js").Triage} Triage */

const FADED = "You have not said these for a long time, so a session no longer starts with them.";

/** @param {{app: App, today: Loaded<Today>}} props */
export function Today({ app, today: { data, error, startedAt = 0 } }) {
  const { place, revision, firstRun } = app;
  const folders = useLoaded(withQuery("/memory/faults", { project: place.project }), revision).data ?? [];
  // Nothing is drawn that the welcome would then push aside.
  const ready = data && firstRun !== undefined;
  const all = ready ? grouped(data) : [];
  const groups = all.filter((group) => (place.view ?? group.key) === group.key);
  const triage = useTriage(groups.map((group) => group.items), startedAt);
  const tabs = [{ key: undefined, title: "All", total: undefined }, ...all].map(({ key, title, total }) => ({
    name: title, href: linkTo({ ...place, view: key }), on: key === place.view, count: total,
  }));
  // Among all projects, it is the one in which something was last decided.
  const latest = app.projects.find(({ root }) => !place.project && root === triage.lastProject) ?? app.project;
  const date = new Date().toLocaleDateString(undefined, { weekday: "long", day: "numeric", month: "long" });
  return html`<${Heading} title="Today" lead=${date}>
      ${all.some((group) => group.total) && html`<${Tabs} label="Show" look="segments" tabs=${tabs} />`}
    <//>
    ${firstRun && html`<${Welcome} app=${app} progress=${firstRun} />`}
    <div class=${app.project ? "with-rail" : ""}>
      <div>
        ${!ready && html`<${Pending} error=${error} />`}
        ${firstRun && !place.view && html`<${LeftOff} app=${app} />`}
        ${groups.map((group) => html`<${Group} ...${group} app=${app} triage=${triage} />`)}
        ${ready && !triage.cursor && html`<${Rest} app=${app} more=${folders.length || place.view} />`}
        ${ready && !firstRun && !place.view && html`<${LeftOff} app=${app} />`}
      </div>
      <aside aria-label="What the agent reads">
        ${latest && html`<${NextSession} app=${app} project=${latest} />`}
        ${folders.length > 0 && html`<${FolderFaults} app=${app} folders=${folders} />`}
      </aside>
    </div>
    ${triage.promoting && html`<${Promote} app=${app} ...${triage.promoting} onClose=${() => triage.promote(null)} />`}
    ${triage.picked.length > 0 && html`<${Bulk} triage=${triage} />`}`;
}

/** @param {Today} today */
function grouped(today) {
  const { findings, finding_count: found, repeats, candidates, candidate_count: all, unwritten, exchanges } = today;
  const offered = candidates.map((fact) => candidateItem(fact, exchanges.find((one) => one.fact_id === fact.id)));
  const faded = today.faded.map(fadedItem);
  const said = repeats.map(repeatItem);
  const decided = unwritten.map(findingItem);
  return [
    { key: "findings", title: "Findings", Card: FindingCard, items: findings.map(findingItem), total: found },
    { key: "unwritten", title: "Still in a file", Card: FindingCard, items: decided, total: decided.length },
    { key: "repeats", title: "You keep saying this", Card: RepeatCard, items: said, total: said.length },
    { key: "faded", title: "Faded rules", Card: CandidateRow, items: faded, total: today.faded_count, lead: FADED },
    { key: "candidates", title: "Candidates", Card: CandidateRow, items: offered, total: all },
  ].filter(({ key, total }) => total || !["unwritten", "faded"].includes(key));
}

/**
 * @param {{app: App, triage: Triage, title: string, lead?: string, Card: Function, items: Item[], total: number}} props
 */
function Group({ app, triage, title, lead, Card, items, total }) {
  const inFacts = { screen: "facts", project: app.place.project, status: "candidate" };
  const rest = title === "Candidates" && linkTo(app.place.view ? inFacts : { ...app.place, view: "candidates" });
  const shown = items.filter(triage.isShown);
  return shown.length > 0 && html`<section class="group" aria-label=${title}>
    <header class="rule">
      <h2>${title} <span class="count">${total.toLocaleString()}</span></h2>
      <button class="link" onClick=${() => triage.toggle(shown)}>Select all</button>
    </header>
    ${lead && html`<p class="muted lead">${lead}</p>`}
    <div class=${Card === CandidateRow ? "card rows" : "stack"}>
      ${shown.map((item) => html`<${Card} key=${item.key} app=${app} triage=${triage} item=${item} />`)}
    </div>
    ${total > items.length && html`<p class="muted more">
      These are the best. More follow as you decide.${" "}
      ${rest && html`<a class="link" href=${rest}>See the rest</a>`}
    </p>`}
  </section>`;
}

/** @param {{app: App, more: unknown}} props */
function Rest({ app: { status, pulse, place }, more }) {
  if (pulse.progress.length) return html`<${Empty} title="Still reading">What needs you appears as it is found.<//>`;
  if (status?.unjudged_facts && (place.view ?? "findings") === "findings") {
    const unjudged = counted(status.unjudged_facts, "fact");
    return html`<${Empty} title="Nothing so far">No dream has looked at ${unjudged} yet.<//>`;
  }
  return html`<${Empty} title=${more ? "Nothing to decide here" : "Nothing needs you"}>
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
