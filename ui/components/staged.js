import { attempt, offerUndo, tell } from "../actions.js";
import { send } from "../api.js";
import { counted } from "../format.js";
import { html, useEffect, useState } from "../html.js";
import { Words } from "./quote.js";

// These take something away, and the app wants them approved apart.
const LOSSY = ["merge_duplicates", "improve", "propose_forget"];
/** @type {Record<string, string>} */
const NAMES = { merge_duplicates: "merge", propose_forget: "retire", fit_index: "move", improve: "reword" };

/**
 * What a dream proposes, and the way to apply it and take that back.
 * @param {{plan: Pick<Schemas["StagedView"], "id" | "actions">, facts?: Cited[]}} props
 */
export function StagedActions({ plan, facts = [] }) {
  const [actions, setActions] = useState(plan.actions);
  useEffect(() => setActions(plan.actions), [plan]);
  const [refusals, setRefusals] = useState(/** @type {string[]} */ ([]));
  const [approved, setApproved] = useState(false);
  const waiting = actions.filter((action) => action.state !== "applied");
  const lossy = waiting.filter((action) => LOSSY.includes(action.kind)).length;
  const ready = waiting.length - (approved ? 0 : lossy);
  const post = async (/** @type {"apply" | "undo"} */ step, /** @type {Schemas["Approval"]} */ body) => {
    const after = await send("POST", `/staged/${plan.id}/${step}`, body);
    setActions(after.actions);
    setRefusals(after.actions.map((action) => action.refused));
    return waiting.length - after.actions.filter((action) => action.state !== "applied").length;
  };
  const apply = () =>
    attempt(async () => {
      const applied = await post("apply", { confirm: true, approve_forget: approved });
      if (applied > 0) offerUndo(`Applied ${counted(applied, "change")}`, [], () => post("undo", {}));
      else tell("Nothing was applied");
    });
  const takeBack = () => attempt(() => post("undo", {}).then(() => tell("Undone")));
  return html`<div class="card rows staged">
    ${actions.map(({ kind, reason, files, state, fact_ids: ids }, place) => html`<div class="action">
      <span class="kind ${LOSSY.includes(kind) ? "stale" : ""}">${NAMES[kind] ?? kind.replace("_", " ")}</span>
      <div>
        <${Words} text=${reason} /> <span class="muted">${files.join(", ")}</span>
        ${facts.filter((fact) => ids.includes(fact.id)).map(({ id, text }) =>
          html`<blockquote>Fact ${id}: <${Words} text=${text} /></blockquote>`)}
        ${refusals[place] && html`<p class="refusal">${refusals[place]}</p>`}
      </div>
      ${state === "applied" && html`<span class="kind active">applied</span>`}
    </div>`)}
    <footer class="buttons">
      ${lossy > 0 && html`<label>
        <input type="checkbox" checked=${approved} onChange=${() => setApproved(!approved)} />
        Allow ${counted(lossy, "change that takes", "changes that take")} something away
      </label>`}
      ${waiting.length < actions.length && html`<button onClick=${takeBack}>Take back what was applied</button>`}
      ${waiting.length > 0 && html`<button class="primary" disabled=${!ready} onClick=${apply}>
        Apply${ready > 0 && ` ${counted(ready, "change")}`}
      </button>`}
    </footer>
  </div>`;
}
