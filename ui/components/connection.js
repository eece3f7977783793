import { send } from "../api.js";
import { useLoaded } from "../hooks.js";
import { html, useState } from "../html.js";

/** Connects Claude Code, or takes that back. The change to its settings is on show before the click. */
export function Connection({ notify }) {
  const [attempts, setAttempts] = useState(0);
  const adding = useLoaded("/setup", attempts);
  const removal = useLoaded("/setup?remove=true", attempts);
  if (adding.error) return html`<p class="banner" role="alert">${adding.error}</p>`;
  if (!adding.data || !removal.data) return null;
  const connected = adding.data.changes.length === 0;
  const change = () =>
    send("POST", "/setup", { remove: connected })
      .catch((error) => notify(error.message))
      .then(() => setAttempts(attempts + 1));
  return html`<section class="finding connection" aria-label="Connection">
    <header>
      <p>
        ${
          connected
            ? "Claude Code is connected. Its sessions get the facts that bear on each prompt."
            : "Claude Code is not connected, so nothing is given back to it. Connecting adds three hooks and an MCP server to its settings, after a backup."
        }
      </p>
      <button class=${connected ? "quiet" : "primary"} onClick=${change}>
        ${connected ? "Disconnect" : "Connect Claude Code"}
      </button>
    </header>
    <details open=${!connected}>
      <summary>What ${connected ? "disconnecting" : "connecting"} changes</summary>
      ${(connected ? removal : adding).data.changes.map(
        (file) => html`<p class="muted">${file.path}</p><pre tabindex="0">${file.diff}</pre>`,
      )}
    </details>
  </section>`;
}
