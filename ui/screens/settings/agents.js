import { change } from "../../actions.js";
import { Dialog, Switch } from "../../components/controls.js";
import { Diff } from "../../components/diff.js";
import { counted } from "../../format.js";
import { useLoaded } from "../../hooks.js";
import { html, useState } from "../../html.js";

/** @param {{app: App}} props */
export function Agents({ app }) {
  const agents = useLoaded("/agents", app.revision).data ?? [];
  const turn = (/** @type {Agent} */ agent) => (/** @type {boolean} */ on) => {
    const off = agents.filter((one) => (one === agent ? !on : !one.on)).map((one) => one.name);
    return change("PUT", "/settings", { key: "capture.agents_off", value: off.join(",") });
  };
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

/** Connects Claude Code, or takes that back. The change to its settings is on show first. @param {{app: App}} props */
export function Connection({ app }) {
  const [asking, setAsking] = useState(false);
  const { data: adding, error } = useLoaded("/setup", `${app.revision}${asking}`);
  const connected = adding?.changes.length === 0;
  const { data: planned } = useLoaded(asking ? `/setup?remove=${connected}` : null, 0);
  const verb = connected ? "Disconnect" : adding?.upgrade ? "Upgrade" : "Connect";
  const apply = () => change("POST", "/setup", { remove: connected }).then(() => setAsking(false));
  const state = {
    Disconnect: "Connected. Prompts get the facts they need.",
    Upgrade: "Connected. An upgrade gives failed commands their earlier fixes too.",
    Connect: "Adds hooks, an MCP server and /dream.",
  }[verb];
  return html`<div class="setting">
    <div>
      <strong>Give memory back to Claude Code</strong>
      <p class=${error ? "refusal" : "muted"}>${error ?? state}</p>
    </div>
    <button class=${connected ? "" : "primary"} disabled=${!adding} onClick=${() => setAsking(true)}>${verb}…</button>
    ${asking && html`<${Dialog} title="${verb} Claude Code" onClose=${() => setAsking(false)}>
      <p class="muted">This is all that changes.${!connected && " Settings are backed up first."}</p>
      <div class="stack scrolls">
        ${planned?.changes.map((file) => html`<${Diff} name=${file.path} diff=${file.diff} />`)}
      </div>
      <footer class="buttons">
        <button onClick=${() => setAsking(false)}>Cancel</button>
        <button class="primary" disabled=${!planned} onClick=${apply}>${verb}</button>
      </footer>
    <//>`}
  </div>`;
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
