import { html } from "../html.js";
import { Dialog } from "./controls.js";

const KEYS = {
  Anywhere: [
    ["/", "Search conversations"], ["1–6", "Today to Settings"], ["j k", "Next, previous"],
    ["J K", "Next, previous session"], ["u", "Undo"],
  ],
  Selecting: [["x", "Select, to decide several"], ["X", "Select all of its kind"], ["Esc", "Select none"]],
  Findings: [
    ["o", "Keep the older"], ["n", "Keep the newer"], ["b", "Both hold"], ["d", "Dismiss"], ["w", "Edit the file"],
  ],
  Facts: [
    ["a", "Accept"], ["s", "Save as a rule"], ["r", "Reject or retire"], ["e", "Edit"], ["w", "Write into a file"],
    ["f", "Filter"],
  ],
};

/** @param {{onClose: () => void}} props */
export function Help({ onClose }) {
  return html`<${Dialog} title="Keys" onClose=${onClose}>
    <div class="keys">
      ${Object.entries(KEYS).map(([group, keys]) => html`<section>
        <h3 class="label">${group}</h3>
        <dl>
          ${keys.map(([typed, effect]) => html`<div>
            <dt>${effect}</dt><dd>${typed.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dd>
          </div>`)}
        </dl>
      </section>`)}
    </div>
  <//>`;
}
