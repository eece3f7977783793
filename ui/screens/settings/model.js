import { attempt, tell } from "../../actions.js";
import { send, withQuery } from "../../api.js";
import { Words } from "../../components/quote.js";
import { counted } from "../../format.js";
import { useLoaded } from "../../hooks.js";
import { html, useState } from "../../html.js";

const PROVIDERS = [
  ["none", "None", "Nothing leaves this computer"],
  ["claude-code", "Claude Code", "Your own login; no key"],
  ["anthropic", "Anthropic API", "Needs a key"],
  ["openai", "OpenAI-compatible", "Ollama, llama.cpp, OpenAI"],
];

/**
 * Nothing changes until the person has seen what will be sent.
 * @param {{status: ModelStatus, onChosen?: () => void}} props
 */
export function ModelForm({ status, onChosen }) {
  const [draft, setDraft] = useState(/** @type {Required<Schemas["Model"]> | null} */ (null));
  const choice = draft ?? { provider: status.provider, model: status.model, base_url: status.address };
  const keyed = ["anthropic", "openai"].includes(choice.provider);
  const { data: preview, error } = useLoaded(withQuery("/model-choice", choice), 0, true);
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!(await attempt(() => send("PUT", "/model-choice", choice)))) return;
    setDraft(null);
    onChosen?.();
  };
  const field = (/** @type {"model" | "base_url"} */ name, /** @type {string} */ label, usual = "") =>
    html`<label>${label}<input value=${choice[name]} placeholder=${usual}
      onInput=${(/** @type {Typed} */ event) => setDraft({ ...choice, [name]: event.currentTarget.value.trim() })} />
    </label>`;
  return html`<form class="model stack" onSubmit=${submit}>
    <div class="providers" role="radiogroup" aria-label="Provider">
      ${PROVIDERS.map(([provider, name, note]) => html`<label>
        <input type="radio" name="provider" checked=${provider === choice.provider}
          onChange=${() => setDraft(provider === status.provider ? null : { provider, model: "", base_url: "" })} />
        <strong>
          ${name}
          ${status.providers.some((one) => one.name === provider && one.suggested && one.looks_available)
            && html` <span class="chip warm">suggested</span>`}
        </strong>
        <span class="muted">${note}</span>
      </label>`)}
    </div>
    ${choice.provider !== "none" && html`<div class="fields">
      ${field("model", "Model", preview?.model)}${keyed && field("base_url", "Address", preview?.address)}
    </div>`}
    <p class=${error ? "refusal" : "muted"}>
      ${error ?? preview?.notice}${keyed && html` <${Words} text=${"A key is stored with `dormouse llm key`."} />`}
    </p>
    ${draft && html`<footer class="buttons">
      <button class="primary" disabled=${Boolean(error)}>Use this</button>
    </footer>`}
  </form>`;
}

/** @param {{status: ModelStatus, onTested: () => void}} props */
export function Spend({ status, onTested }) {
  const [trying, setTrying] = useState(false);
  if (status.provider === "none" && !status.last_30_days.requests) return null;
  const test = async () => {
    setTrying(true);
    await send("POST", "/llm/test").then(() => tell("The model answered."), (error) => tell(error.message));
    setTrying(false);
    onTested();
  };
  const spent = (/** @type {string} */ name, /** @type {Spent} */ { dollars, input_tokens, output_tokens }) =>
    html`<div>
      <dt>${name}</dt>
      <dd>${dollars === null ? "cost unknown" : `$${dollars.toFixed(2)}`}${" "}
        <span class="muted">${counted(input_tokens + output_tokens, "token")}</span></dd>
    </div>`;
  return html`<div class="setting">
    <div>
      <dl class="figures">
        ${spent("Today", status.today)}${spent("Last 30 days", status.last_30_days)}
        <div><dt>Sessions waiting</dt><dd>${status.queued_sessions}</dd></div>
      </dl>
      ${status.fault && html`<p class="refusal">${status.fault}</p>`}
    </div>
    <button disabled=${trying || status.provider === "none"} onClick=${test}>${trying ? "Asking…" : "Test"}</button>
  </div>`;
}
