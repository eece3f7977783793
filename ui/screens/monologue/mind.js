import { attempt, change, offerUndo } from "../../actions.js";
import { send } from "../../api.js";
import { Wording } from "../../components/controls.js";
import { Words } from "../../components/quote.js";
import { linkTo } from "../../hooks.js";
import { html, useState } from "../../html.js";

const URGENT = 7;

/** What was said at one turn, and the working memory after it. @param {{app: App, moment: Moment}} props */
export function Mind({ app, moment }) {
  const goals = moment.goals.map((goal) => html`<${Words} text=${goal.text} />
    ${goal.times > 1 && html` <span class="muted">${goal.times} times</span>`}
    ${goal.done && html` <span class="muted">reported done</span>`}`);
  const passed = moment.passed.map((one) =>
    html`${one.title}? <span class="muted">${one.held_back}</span><blockquote>${one.quote}</blockquote>`);
  const parts = Object.entries({
    Goals: goals,
    "Your open questions": moment.questions,
    "The assistant's open questions": moment.assistant_questions,
    "Considered and held back": passed,
  }).filter(([, items]) => items.length);
  return html`<section class="mind" aria-label="Working memory" tabindex="0">
    <h2>After this turn</h2>
    ${moment.suggestions.map((one) => html`<${Suggestion} key=${one.id} app=${app} suggestion=${one} />`)}
    ${parts.map(([title, items]) => html`<div>
      <h3 class="label">${title}</h3>
      <ul>${items.map((item) => html`<li>${item}</li>`)}</ul>
    </div>`)}
    ${moment.entities.length > 0 && html`<div>
      <h3 class="label">Under discussion</h3>
      <p>${moment.entities.map((name) => html`<span class="chip">${name}</span>`)}</p>
    </div>`}
    ${!parts.length && html`<p class="muted">No goal or question is open.</p>`}
  </section>`;
}

/** @param {{app: App, suggestion: Suggestion}} props */
function Suggestion({ app, suggestion }) {
  const [saving, setSaving] = useState(false);
  const { id, rule, saved_as: saved } = suggestion;
  const muted = app.status?.muted_rules.includes(rule);
  const save = (/** @type {string} */ text) =>
    attempt(async () => {
      const fact = await send("POST", `/monologue/${id}/save`, { text });
      offerUndo("Saved as a rule", [fact.text], () => send("POST", `/decisions/${fact.decision_id}/undo`));
    });
  return html`<article class="card suggestion">
    <header><h3>${suggestion.title}</h3><span class="muted">priority ${suggestion.priority}</span></header>
    <p><${Words} text=${suggestion.reason} /></p>
    <blockquote>${suggestion.quote}</blockquote>
    <p class="muted">${suggestion.notified ? "You were notified." : `No notification. ${suggestion.held_back}`}</p>
    ${suggestion.priority >= URGENT && html`<footer>
      ${saved && html`<a class="link" href=${linkTo({ screen: "facts", fact: saved })}>Saved as fact ${saved}</a>`}
      ${rule === "repeated_correction" && !saved
        && html`<button class="primary" onClick=${() => setSaving(true)}>Save as a rule…</button>`}
      <button class="quiet" onClick=${() => change("PUT", "/mute", { rule, muted: !muted })}>
        ${muted ? "Unmute" : "Mute"} this kind
      </button>
    </footer>`}
    ${saving && html`<${Wording} title="Save as a rule" text=${suggestion.quote} onClose=${() => setSaving(false)}
      onSave=${save} />`}
  </article>`;
}
