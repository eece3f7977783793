import { attempt, tell } from "../actions.js";
import { send } from "../api.js";
import { shiftTo } from "../hooks.js";
import { html, useState } from "../html.js";
import { Confirm } from "./controls.js";

/**
 * `children` say what goes.
 * @param {{noun: string, what: object, then: Query, short?: boolean, children: unknown}} props
 */
export function Forget({ noun, what, then, short, children }) {
  const [asking, setAsking] = useState(false);
  const forget = () =>
    attempt(async () => {
      const { still_in_files: files, still_in_facts: facts } = await send("POST", "/forget", what);
      shiftTo(then);
      const left = [...files, ...facts.map((/** @type {number} */ id) => `Fact ${id}`)];
      tell(left.length ? "Forgotten. Its words are still in:" : "Forgotten", left);
    });
  return html`<button class="link forget" onClick=${() => setAsking(true)}>Forget${!short && ` this ${noun}`}…</button>
    ${asking && html`<${Confirm} title="Forget this ${noun}?" verb="Forget" onYes=${forget}
      onClose=${() => setAsking(false)}>
      <p>${children}</p>
      <p><strong>This cannot be undone.</strong></p>
    <//>`}`;
}
