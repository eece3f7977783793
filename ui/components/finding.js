import { decide } from "../actions.js";
import { send } from "../api.js";
import { day, fromNow } from "../format.js";
import { html, useState } from "../html.js";
import { Wording } from "./controls.js";
import { InContext, Source } from "./quote.js";

/** @type {Record<string, [string, string]>} */
const KINDS = {
  contradiction: ["These cannot both hold", "≠"],
  superseded: ["The newer seems to replace the older", "→"],
  duplicate: ["These say the same", "="],
  breach: ["A plan goes against a rule", "≠"],
  stale: ["This may be out of date", "?"],
};
/** @type {Choice<Resolution>[]} */
const FOR_PAIRS = [
  { key: "n", label: "Keep newer", done: "Kept the newer", value: "keep-newer" },
  { key: "o", label: "Keep older", done: "Kept the older", value: "keep-older" },
  { key: "b", label: "Both hold", done: "Both hold", value: "both-hold" },
];
/** @type {Choice<Resolution>} */
const RETIRE = { key: "r", label: "Retire the fact", done: "Retired", value: "retire" };
/** @type {Choice<Resolution>} */
const DISMISS = { key: "d", label: "Dismiss", done: "Dismissed", value: "dismiss", tone: "quiet" };

/** @param {Finding} finding @returns {Choice[]} */
export function choicesFor(finding) {
  return [...(finding.facts.length === 2 ? FOR_PAIRS : [RETIRE]), DISMISS];
}

/** @param {{choices: Choice[], onChoose: (choice: Choice) => unknown}} props */
export function Choices({ choices, onChoose }) {
  return choices.map((choice) => html`<button class=${choice.tone} onClick=${() => onChoose(choice)}>
    ${choice.label}<kbd aria-hidden="true">${choice.key}</kbd>
  </button>`);
}

/** The inside of a finding's card. `children` go before its title. */
export function FindingBody(
  /** @type {{app: App, finding: Finding, onChoose?: (choice: Choice<Resolution>) => unknown, children?: unknown}} */
  { app, finding, onChoose, children },
) {
  const [editing, setEditing] = useState(/** @type {Fact | null} */ (null));
  const { plan } = finding;
  const pair = finding.facts.length === 2;
  const open = !finding.resolution && finding.facts.every((fact) => ["active", "candidate"].includes(fact.status));
  const resolve = (/** @type {string} */ title, /** @type {Schemas["Choice"]} */ body) =>
    decide(title, () => send("POST", `/findings/${finding.id}/resolve`, body));
  const choose = onChoose ?? ((choice) => resolve(choice.done, { resolution: choice.value }));
  const outcome = choicesFor(finding).find((choice) => choice.value === finding.resolution)?.done;
  const [title, sign] = KINDS[finding.kind];
  const sides = finding.facts.map((fact, place) => html`<${Side}
    label=${pair ? ["Older", "Newer"][place] : plan ? "The rule" : "The fact"}
    heading=${fact.heading} passage=${finding.passages[place]} at=${fact.stated_at} evidence=${fact.evidence.at(-1)}
    onEdit=${open && !fact.in_file && (() => setEditing(fact))} />`);
  return html`<header>
      ${children}
      <h3><span class="kind ${finding.kind}">${finding.kind}</span> ${title}</h3>
      <span class="muted">
        ${finding.seeded && "came up in a session · "}
        ${app.nameOf(finding.facts.find((fact) => fact.project)?.project ?? null)}
      </span>
    </header>
    <div class="sides">
      ${sides[0]}
      <span class="sign ${finding.kind}" aria-hidden="true">${sign}</span>
      ${sides[1] ?? (plan
        ? html`<${Side} label="The plan" passage=${plan.quote} at=${plan.at} evidence=${plan} />`
        : html`<${Side} label="The repository now" passage=${finding.detail} />`)}
    </div>
    ${finding.kind !== "stale" && finding.detail && html`<p class="muted">${finding.detail}</p>`}
    <footer>
      ${open
        ? html`<${Choices} choices=${choicesFor(finding)} onChoose=${choose} />`
        : html`<span class="muted">${outcome ?? "No longer open"}</span>`}
    </footer>
    ${editing && html`<${Wording} title="Edit the fact" text=${editing.text} onClose=${() => setEditing(null)}
      onSave=${(/** @type {string} */ text) =>
        resolve("Edited", { resolution: "edit", text, fact_id: editing.id })} />`}`;
}

/**
 * @param {{label: string, heading?: string, passage: string, at?: string, evidence?: Evidence, onEdit?: Function}} side
 */
function Side({ label, heading, passage, at, evidence, onEdit }) {
  const words = passage.startsWith(`${heading}: `) ? passage.slice(`${heading}: `.length) : passage;
  return html`<div class="side">
    <p class="when">
      <span class="label">${label}</span>
      ${at && html`<time datetime=${at} title=${fromNow(at)}>${day(at)}</time>`}
      ${onEdit && html`<button class="link edit" aria-label="Edit: ${label}" onClick=${onEdit}>Edit</button>`}
    </p>
    <${InContext} words=${words} evidence=${evidence} />
    ${evidence && html`<p class="muted"><${Source} evidence=${evidence} />${heading && ` · ${heading}`}</p>`}
  </div>`;
}
