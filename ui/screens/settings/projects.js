import { change } from "../../actions.js";
import { Switch } from "../../components/controls.js";
import { Forget } from "../../components/forget.js";
import { counted } from "../../format.js";
import { html } from "../../html.js";

/** @type {[Schemas["Switch"], string, string][]} */
const SWITCHES = [
  ["capture", "Read", "Off excludes it: nothing is read, dreamed about, given or sent"],
  ["inject", "Give memory", "Its sessions are given the facts that bear on them"],
  ["nightly", "Tidy nightly", "At 02:00, safe changes are made to its memory folder"],
  ["write_facts", "Write facts", "Active facts are written into its memory folder"],
];

/** @param {{app: App}} props */
export function Projects({ app }) {
  if (!app.projects.length) return html`<p class="muted">None yet. A project appears with its first session.</p>`;
  return html`<div class="projects scrolls"><table>
    <thead>
      <tr><th>Project</th>${SWITCHES.map(([, name, meaning]) => html`<th title=${meaning}>${name}</th>`)}<td /></tr>
    </thead>
    <tbody>
      ${app.projects.map(({ root, switches, active_facts: facts }) => html`<tr key=${root}>
        <th scope="row" title=${root}>
          ${app.nameOf(root)} <span class="muted">${counted(facts, "active fact")}</span>
          ${!switches.capture && html` <span class="chip">excluded</span>`}
        </th>
        ${SWITCHES.map(([key, name]) => html`<td>
          <${Switch} label="${name}: ${app.nameOf(root)}" on=${switches[key]}
            disabled=${key !== "capture" && !switches.capture}
            onChange=${(/** @type {boolean} */ on) =>
              change("PUT", "/projects/switch", { project: root, switch: key, on })} />
        </td>`)}
        <td>
          <${Forget} noun="project" short name=${root} what=${{ project: root }} then=${{ screen: "settings" }}>
            Its facts, sessions and dreams all go. Your own files stay. Switch Read off to keep out new ones.
          <//>
        </td>
      </tr>`)}
    </tbody>
  </table></div>`;
}
