import { change } from "../actions.js";
import { counted } from "../format.js";
import { useLoaded } from "../hooks.js";
import { html } from "../html.js";

/**
 * The notes that were written off the record: all, or those under one folder.
 * @param {{app: App, under?: string}} props
 */
export function HeldNotes({ app, under = "" }) {
  const held = useLoaded("/memory/held", app.revision).data ?? [];
  const shown = held.filter(({ path }) => path.startsWith(under));
  return shown.map(({ path, lines }) => html`<div class="setting" key=${path}>
    <div>
      <strong>Held back: ${path.split(/[/\\]/).at(-1)}</strong>
      <p class="muted">${counted(lines, "line")} written during a pause or an exclusion, in ${path}</p>
    </div>
    <button aria-label="Let in ${path}" onClick=${() => change("POST", "/memory/let-in", { files: [path] })}>
      Let in
    </button>
  </div>`);
}
