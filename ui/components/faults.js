import { html } from "../html.js";

/** A memory folder's. @param {{faults: Fault[]}} props */
export function Faults({ faults }) {
  return html`<ul class="faults">
    ${faults.map(({ kind, file, detail }) => html`<li>
      <span class="kind ${kind}">${kind}</span> <strong>${file}</strong>
      <p class="muted">${detail}</p>
    </li>`)}
  </ul>`;
}
