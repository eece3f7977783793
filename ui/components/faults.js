import { counted } from "../format.js";
import { html } from "../html.js";

/** A memory folder's, with files that have the same fault together. @param {{faults: Fault[], most?: number}} props */
export function Faults({ faults, most }) {
  const distinct = [...new Map(faults.map((fault) => [fault.detail, fault])).values()];
  return html`<ul class="faults">
    ${distinct.slice(0, most).map(({ kind, detail }) => {
      const files = faults.filter((fault) => fault.detail === detail).map((fault) => fault.file);
      return html`<li>
        <span class="kind ${kind}">${kind}</span>${" "}
        <strong>${files.length > 1 ? counted(files.length, "file") : files[0]}</strong>
        <p class="muted">${detail}</p>
        ${!most && files.length > 1 && files.map((file) => html`<p class="muted clipped"><code>${file}</code></p>`)}
      </li>`;
    })}
  </ul>`;
}
