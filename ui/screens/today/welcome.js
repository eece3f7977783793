import { change } from "../../actions.js";
import { Dialog } from "../../components/controls.js";
import { Icon, Sleeper } from "../../components/icons.js";
import { Task } from "../../components/states.js";
import { counted } from "../../format.js";
import { useLoaded } from "../../hooks.js";
import { html, useState } from "../../html.js";
import { Connections, StartAtLogin } from "../settings/agents.js";
import { ModelForm } from "../settings/model.js";

/** @param {{app: App, progress: FirstRun}} props */
export function Welcome({ app, progress }) {
  const agents = useLoaded("/agents", app.revision).data ?? [];
  const read = agents.filter((agent) => agent.installed && agent.on);
  const { sessions, prompts, facts } = progress;
  const task = app.pulse.progress.at(-1);
  const missing = progress.models_missing.length;
  const sifted = progress.history_read && !progress.prompts_waiting;
  const unjudged = app.status?.unjudged_facts ?? 0;
  const compared = sifted && facts > 1 && !missing && !app.pulse.dreaming && !task;
  const ahead = unjudged > 1 ? `${counted(unjudged, "fact")} to compare` : "Once there are facts to compare";
  const { candidates, prompts_in_other_languages: skipped } = progress;
  const found = [
    `${facts.toLocaleString()} found${sifted ? "" : " so far"}`,
    candidates > 0 && `${counted(candidates, "candidate")} for you to judge`,
    skipped > 0 && `${counted(skipped, "prompt")} skipped as not in English`,
  ];
  const steps = [
    [progress.history_read, "Your history", `${counted(sessions, "session")} and ${counted(prompts, "prompt")} read`],
    [!missing, "The models", missing ? "About 470 MB from Hugging Face, when first needed" : "On this computer"],
    [sifted, "Lasting facts", found.filter(Boolean).join(" · ")],
    [compared, "First dreams", compared ? "Done; more follow each session" : ahead],
  ];
  return html`<section class="welcome card" aria-label="Welcome">
    <div class="night">
      <header>
        <${Sleeper} />
        <div>
          <h2>Dormouse only reads</h2>
          <p class="muted">It changes nothing of yours, and sends nothing anywhere, unless you ask.</p>
        </div>
      </header>
      <p class="muted">
        It reads transcripts and memory folders, and the instruction files, such as CLAUDE.md, that your agents load.
        ${agents.length > 0 && !read.length && " No agent has left any here yet; they are read as soon as one does."}
      </p>
      <dl class="sources">${read.map((one) => html`<dt>${one.label}</dt><dd><code>${one.folder}</code></dd>`)}</dl>
      <ol class="steps">
        ${steps.map(([done, name, detail]) => html`<li>
          <span class="badge ${done ? "ok" : ""}" role="img" aria-label=${done ? "Done" : "Not done yet"}>
            ${done && html`<${Icon} name="ok" />`}
          </span>
          ${name}<span class="muted">${detail}</span>
        </li>`)}
      </ol>
      <div class="doing">${task && html`<${Task} task=${task} />`}</div>
    </div>
    <div class="offers">
      <h3 class="label">If you like</h3>
      <${Connections} app=${app} />
      <${StartAtLogin} app=${app} />
      <${ModelOffer} app=${app} />
      <button class="quiet" onClick=${() => change("POST", "/first-run/end")}>Put this away</button>
    </div>
  </section>`;
}

/** @param {{app: App}} props */
function ModelOffer({ app }) {
  const [choosing, setChoosing] = useState(false);
  const { data: status } = useLoaded("/llm", app.revision);
  const close = () => setChoosing(false);
  return html`<div class="setting">
    <div>
      <strong>A language model</strong>
      <p class="muted">${status?.model ? `Using ${status.model}.` : "Learns more. Off until you choose one."}</p>
    </div>
    <button disabled=${!status} onClick=${() => setChoosing(true)}>Choose…</button>
    ${choosing && html`<${Dialog} title="Choose a language model" onClose=${close}>
      <${ModelForm} app=${app} status=${status} onChosen=${close} />
    <//>`}
  </div>`;
}
