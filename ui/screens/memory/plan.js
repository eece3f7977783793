import { Diff } from "../../components/diff.js";
import { Words } from "../../components/quote.js";
import { StagedActions } from "../../components/staged.js";
import { Empty, Pending, Task } from "../../components/states.js";
import { counted } from "../../format.js";
import { useJob } from "../../hooks.js";
import { html, useEffect } from "../../html.js";

const LONG_DIFF = 3000;

/** @param {import("./contents.js").Shown} props */
export function Plan({ app, root, folder }) {
  const [{ data: plan, error }, start] = useJob("/memory/dream");
  const make = () => start({ folder: root, persist: true });
  useEffect(make, [folder.warning]);
  if (error) return html`<${Pending} error=${error} />`;
  const task = app.pulse.progress.at(-1) ?? { label: "Planning" };
  if (!plan) return html`<div class="card"><${Task} task=${task} /></div>`;
  if (!plan.actions.length) {
    return html`<${Empty} title="Nothing to tidy"><${Words} text=${plan.warning || "It is in order."} /><//>`;
  }
  return html`<section class="plan stack" aria-label="Plan">
    <header class="rule">
      <p>
        <strong>${counted(plan.before, "entry", "entries")} now, ${plan.after} afterwards.</strong>
        <span class="muted"> Nothing changes until you apply it, and History can take it back.</span>
      </p>
      <button class="link" onClick=${make}>Plan again</button>
    </header>
    ${plan.warning && html`<p class="notice">${plan.warning}</p>`}
    <${StagedActions} plan=${plan} />
    ${plan.diffs.map(({ file, diff }) =>
      html`<${Diff} name=${file} diff=${diff} open=${file === "MEMORY.md" || diff.length < LONG_DIFF} />`)}
  </section>`;
}
