import { lastName } from "../format.js";
import { html, useState } from "../html.js";
import { Quote, Words } from "./quote.js";

const TITLES = {
  contradiction: "These contradict each other",
  superseded: "The newer seems to replace the older",
  duplicate: "These say the same",
  breach: "A plan goes against a rule",
  stale: "This may be out of date",
};
const OUTCOMES = {
  "keep-newer": "You kept the newer",
  "keep-older": "You kept the older",
  "both-hold": "You said that both hold",
  edit: "You edited it",
  retire: "You retired it",
  dismiss: "You dismissed it",
};

export function Finding({ finding, decide, showProject }) {
  const [form, setForm] = useState(null);
  const pair = finding.facts.length === 2;
  const open = !finding.resolution && finding.facts.every((fact) => ["active", "candidate"].includes(fact.status));
  const resolve = (resolution, more) => decide(`/findings/${finding.id}/resolve`, { resolution, ...more });
  const project = finding.facts.find((fact) => fact.project)?.project;
  return html`<article class="finding ${finding.kind} ${open ? "" : "closed"}">
    <header>
      <h3>${TITLES[finding.kind]}${finding.seeded && html`<span class="muted"> · came up in a session</span>`}</h3>
      ${showProject && project && html`<span class="muted" title=${project}>${lastName(project)}</span>`}
    </header>
    <div class="sides">
      ${finding.facts.map(
        (fact, place) => html`<${Side}
          fact=${fact}
          passage=${finding.passages[place]}
          label=${pair ? ["Older", "Newer"][place] : finding.plan ? "Rule" : "Fact"}
          onEdit=${open && !fact.in_file && (() => setForm({ resolution: "edit", fact, text: fact.text }))}
        />`,
      )}
      ${finding.plan && html`<${Plan} plan=${finding.plan} />`}
      ${finding.kind === "stale" && html`<section class="side"><h4>In the repository</h4><p>${finding.detail}</p></section>`}
    </div>
    ${pair && finding.detail && html`<p class="muted">${finding.detail}</p>`}
    ${!open && html`<footer class="muted">${OUTCOMES[finding.resolution] ?? "No longer open"}</footer>`}
    ${open && form && html`<${Wording} key=${form} form=${form} resolve=${resolve} onClose=${() => setForm(null)} />`}
    ${
      open &&
      !form &&
      html`<footer>
      ${
        pair
          ? html`<button onClick=${() => resolve("keep-older")}>Keep older</button>
            <button onClick=${() => resolve("keep-newer")}>Keep newer</button>
            <button onClick=${() => setForm({ resolution: "both-hold", fact: finding.facts[1], text: "" })}>
              Both hold…
            </button>`
          : html`<button onClick=${() => resolve("retire")}>${finding.plan ? "Retire the rule" : "Retire"}</button>`
      }
      <button class="quiet" onClick=${() => resolve("dismiss")}>Dismiss</button>
    </footer>`
    }
  </article>`;
}

function Side({ fact, passage, label, onEdit }) {
  const prefix = `${fact.heading}: `;
  const words = passage.startsWith(prefix) ? passage.slice(prefix.length) : passage;
  const latest = fact.evidence.at(-1);
  return html`<section class="side">
    <h4>
      ${[label, fact.heading, fact.status !== "active" && fact.status].filter(Boolean).join(" · ")}
      ${onEdit && html`<button class="link" aria-label="Edit: ${label}" onClick=${onEdit}>Edit</button>`}
    </h4>
    <p><${Words} text=${words} /></p>
    ${latest && html`<${Quote} evidence=${latest} shown=${words} />`}
  </section>`;
}

function Plan({ plan }) {
  return html`<section class="side">
    <h4>Plan</h4>
    <p><${Words} text=${plan.quote} /></p>
    <${Quote} evidence=${plan} shown=${plan.quote} />
  </section>`;
}

function Wording({ form, resolve, onClose }) {
  const [text, setText] = useState(form.text);
  const editing = form.resolution === "edit";
  const submit = async (event) => {
    event.preventDefault();
    if (await resolve(form.resolution, { text, fact_id: form.fact.id })) onClose();
  };
  return html`<form onSubmit=${submit}>
    <label>
      ${editing ? "New wording" : "Where does the newer one hold? (optional)"}
      <input value=${text} required=${editing} onInput=${(event) => setText(event.target.value)} />
    </label>
    <button class="primary">Save</button>
    <button type="button" class="quiet" onClick=${onClose}>Cancel</button>
  </form>`;
}
