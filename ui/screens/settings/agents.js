import { attempt, change } from "../../actions.js";
import { send } from "../../api.js";
import { Dialog, Switch } from "../../components/controls.js";
import { Diff } from "../../components/diff.js";
import { Pending } from "../../components/states.js";
import { counted } from "../../format.js";
import { useLoaded } from "../../hooks.js";
import { html, useState } from "../../html.js";

/** @param {{app: App}} props */
export function Agents({ app }) {
  const agents = useLoaded("/agents", app.revision).data ?? [];
  // The others are read afresh, since the screen may not show the last switch yet.
  const turn = (/** @type {Agent} */ agent) => (/** @type {boolean} */ on) =>
    attempt(async () => {
      const off = (await send("GET", "/agents")).filter((one) => !(one.name === agent.name ? on : one.on));
      await send("PUT", "/settings", { key: "capture.agents_off", value: off.map((one) => one.name).join(",") });
    });
  return agents.map((agent) => html`<div class="setting">
    <div>
      <strong>Read ${agent.label}</strong>
      <p class="muted">
        ${agent.installed ? `${counted(agent.sessions, "session")} from` : "Not found at"} ${agent.folder}
        ${agent.left_out > 0 && `, and ${agent.left_out} left out as a program's`}
      </p>
      ${!agent.on && html`<p class="muted">
        Postponed: its sessions and notes are not read now, but all of them will be when you switch it on.
      </p>`}
    </div>
    <${Switch} label="Read ${agent.label}" on=${agent.on} onChange=${turn(agent)} />
  </div>`);
}

/** @typedef {{name: Schemas["Host"], label: string}} Connectable */

/** @type {Connectable} */
const CLAUDE = { name: "claude-code", label: "Claude Code" };
const GIVES = "Prompts get the facts they need.";

/** Claude Code, and each other agent that is installed. @param {{app: App}} props */
export function Connections({ app }) {
  const agents = useLoaded("/agents", app.revision).data ?? [];
  const others = agents.filter((one) => one.installed && one.name !== CLAUDE.name);
  return [CLAUDE, ...others].map((agent) => html`<${Connection} key=${agent.name} app=${app} agent=${agent} />`);
}

/** Connects an agent, or takes that back. @param {{app: App, agent: Connectable}} props */
function Connection({ app, agent }) {
  const [verb, setVerb] = useState("");
  const { data: adding, error } = useLoaded(`/setup?agent=${agent.name}`, app.revision);
  const { data: removing } = useLoaded(`/setup?agent=${agent.name}&remove=true`, app.revision);
  const parts = agent === CLAUDE ? "hooks, an MCP server and /dream" : "hooks and an MCP server";
  const [lacking, present] = [Boolean(adding?.changes.length), Boolean(removing?.changes.length)];
  const [adds, state] = adding?.upgrade
    ? ["Upgrade", "Connected. An upgrade adds the hooks that are new."]
    : ["Connect", present ? "Partly connected: something is missing." : `Adds ${parts}.`];
  const known = adding && removing && (lacking ? state : `Connected. ${adding.notes[0] ?? GIVES}`);
  return html`<div class="setting">
    <div>
      <strong>Give memory back to ${agent.label}</strong>
      <p class=${error ? "refusal" : "muted"}>${error ?? known}</p>
    </div>
    ${present && html`<button onClick=${() => setVerb("Disconnect")}>Disconnect…</button>`}
    ${lacking && html`<button class="primary" onClick=${() => setVerb(adds)}>${adds}…</button>`}
    ${verb && html`<${Setup} agent=${agent} verb=${verb} onClose=${() => setVerb("")} />`}
  </div>`;
}

/** The change to its settings is on show first. @param {{agent: Connectable, verb: string, onClose: () => void}} p */
function Setup({ agent, verb, onClose }) {
  const remove = verb === "Disconnect";
  const apply = () => change("POST", "/setup", { agent: agent.name, remove }).then(onClose);
  const { data: planned, error } = useLoaded(`/setup?agent=${agent.name}&remove=${remove}`, 0);
  return html`<${Dialog} title="${verb} ${agent.label}" onClose=${onClose}>
    <p class="muted">This is all that changes.${!remove && " Settings are backed up first."}</p>
    <div class="stack scrolls">
      ${planned?.notes.map((note) => html`<p class="notice">${note}</p>`)}
      ${planned?.changes.map((file) => html`<${Diff} name=${file.path} diff=${file.diff} />`)
        ?? html`<${Pending} error=${error} />`}
    </div>
    <footer class="buttons">
      <button onClick=${onClose}>Cancel</button>
      <button class="primary" disabled=${!planned} onClick=${apply}>${verb}</button>
    </footer>
  <//>`;
}

/** @param {{app: App}} props */
export function StartAtLogin({ app }) {
  const { data: login } = useLoaded("/login", app.revision);
  return html`<div class="setting">
    <div><strong>Start at login</strong><p class="muted">So that it is there when a session starts.</p></div>
    <${Switch} label="Start at login" on=${Boolean(login?.on)} disabled=${!login}
      onChange=${(/** @type {boolean} */ on) => change("PUT", "/login", { on })} />
  </div>`;
}
