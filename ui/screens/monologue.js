import { send, withQuery } from "../api.js";
import { Sessions } from "../components/sessions.js";
import { Empty, Pending } from "../components/states.js";
import { clock, day } from "../format.js";
import { useLoaded } from "../hooks.js";
import { html } from "../html.js";
import { Inspector } from "./inspector.js";

const SNOOZE_MINUTES = 60;

export function Monologue({ place, revision, status, notify }) {
  const { data: sessions, error } = useLoaded(withQuery("/sessions", { project: place.project }), revision);
  if (!sessions || !status) return html`<${Pending} error=${error} />`;
  const shown = place.session ?? sessions[0]?.id;
  const snoozed = status.snoozed_until;
  return html`<div class="toolbar">
      <h1>Monologue</h1>
      ${snoozed && html`<span class="muted">Snoozed until ${day(snoozed)}, ${clock(snoozed)}</span>`}
      <button onClick=${() => send("PUT", "/snooze", { minutes: snoozed ? 0 : SNOOZE_MINUTES })}>
        ${snoozed ? "End the snooze" : "Snooze for an hour"}
      </button>
    </div>
    ${
      shown
        ? html`<div class="monologue">
          <${Sessions} sessions=${sessions} shown=${shown} screen="monologue" project=${place.project} />
          <${Inspector} key=${shown} id=${shown} ...${{ place, revision, status, notify }} />
        </div>`
        : html`<${Empty} title="No sessions yet">Start your agent, and its turns appear here as they happen.<//>`
    }`;
}
