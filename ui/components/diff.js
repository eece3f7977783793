import { html } from "../html.js";

/** @type {Record<string, string>} */
const KINDS = { "+": "added", "-": "removed", "@": "hunk" };

/** A unified diff of one file. @param {{name: string, diff: string, open?: boolean}} props */
export function Diff({ name, diff, open = true }) {
  const lines = diff.replace(/^--- .*\n\+\+\+ .*\n/, "").replace(/\r?\n$/, "").split(/\r?\n/);
  const count = (/** @type {string} */ sign) => lines.filter((line) => line.startsWith(sign)).length;
  return html`<details class="diff" open=${open}>
    <summary>
      <span>${name}</span><span class="added">+${count("+")}</span><span class="removed">−${count("-")}</span>
    </summary>
    <pre tabindex="0">${lines.map((line) => html`<span class=${KINDS[line[0]]}>${line}${"\n"}</span>`)}</pre>
  </details>`;
}
