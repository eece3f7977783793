import { change } from "../actions.js";
import { fromNow } from "../format.js";
import { linkTo } from "../hooks.js";
import { html } from "../html.js";
import { Menu } from "./controls.js";
import { Icon } from "./icons.js";
import { Task } from "./states.js";

/**
 * A screen `keeps` those parts of its address when the project changes.
 * @typedef {{key: string, name: string, keeps?: string[]}} Screen
 * @param {{app: App, screens: Screen[], shown: string, today?: Today, onHelp: () => void}} props
 */
export function Sidebar({ app, screens, shown, today, onHelp }) {
  const { place, projects, pulse, status } = app;
  const waiting = today ? today.finding_count + today.repeats.length : 0;
  // The address may name a project that is not known.
  const roots = new Set(["", ...projects.map(({ root }) => root), place.project ?? ""]);
  const options = [...roots].map((root) => [root, root ? app.nameOf(root) : "All projects"]);
  const keeps = screens.find(({ key }) => key === shown)?.keeps ?? [];
  const kept = Object.fromEntries(keeps.map((name) => [name, place[name]]));
  const state = stateOf(pulse);
  const pausing = pulse.paused ? "Resume reading" : "Pause";
  return html`<header class="sidebar night">
    <span class="brand"><img src="icon.png" alt="" /><span>Dormouse</span></span>
    <${Menu} label="Project" value=${place.project} options=${options}
      onChange=${(/** @type {string} */ project) => (location.hash = linkTo({ screen: shown, project, ...kept }))} />
    <nav aria-label="Screens">
      ${screens.map(({ key, name }) => html`<a href=${linkTo({ screen: key, project: place.project })}
        aria-current=${key === shown && "page"}>
        <${Icon} name=${key} />${name}${key === "today" && waiting > 0 && html` <span class="count">${waiting}</span>`}
        ${key === "conversations" && html`<kbd aria-hidden="true">/</kbd>`}
      </a>`)}
    </nav>
    <div class="tasks">${pulse.progress.slice(0, 2).map((task) => html`<${Task} task=${task} />`)}</div>
    <div class="state">
      <span class="lamp ${state.toLowerCase()}" role="img" aria-label=${state} title=${state} />
      <p>
        ${state}
        ${status?.last_capture_at && html`<span class="muted">Heard ${fromNow(status.last_capture_at)}</span>`}
      </p>
      <button class="quiet square" aria-label=${pausing} title=${pausing}
        onClick=${() => change("PUT", "/pause", { paused: !pulse.paused })}>
        <${Icon} name=${pulse.paused ? "play" : "pause"} />
      </button>
      <button class="quiet square" aria-label="Keys" title="Keys" onClick=${onHelp}>?</button>
    </div>
  </header>`;
}

/** @param {Pulse} pulse */
function stateOf(pulse) {
  if (pulse.paused) return "Paused";
  if (pulse.faults.length) return "Fault";
  return pulse.dreaming ? "Dreaming" : "Watching";
}
