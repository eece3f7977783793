import { Faults } from "../../components/faults.js";
import { linkTo } from "../../hooks.js";
import { html } from "../../html.js";

const SHOWN = 2;

/** @param {{app: App, folders: FolderFaults[]}} props */
export function FolderFaults({ app, folders }) {
  return html`<section class="card rows folders" aria-label="Memory folders">
    <h2>Faults in memory folders</h2>
    ${folders.map(({ project, faults }) => html`<div key=${project}>
      <header>
        <h3 class="clipped">${app.nameOf(project)}</h3>
        <a class="link" href=${linkTo({ screen: "memory", project: app.place.project, folder: project })}>
          ${faults.length > SHOWN ? `See all ${faults.length}` : "Open"}
        </a>
      </header>
      <${Faults} faults=${faults} most=${SHOWN} />
    </div>`)}
  </section>`;
}
