import { send, withQuery } from "../api.js";
import { Empty, Pending } from "../components/states.js";
import { clock, day, lastName } from "../format.js";
import { linkTo, useLoaded } from "../hooks.js";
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
          <${Sessions} sessions=${sessions} shown=${shown} project=${place.project} />
          <${Inspector} key=${shown} id=${shown} ...${{ place, revision, status, notify }} />
        </div>`
        : html`<${Empty} title="No sessions yet">Start your agent, and its turns appear here as they happen.<//>`
    }`;
}

function Sessions({ sessions, shown, project }) {
  return html`<ol class="sessions" aria-label="Sessions">
    ${sessions.map(
      (session) => html`<li key=${session.id}>
        <a href=${linkTo({ screen: "monologue", project, session: session.id })} aria-current=${session.id === shown}>
          <strong>${lastName(session.project)}</strong>
          ${session.ended ? html`<time>${day(session.last_turn_at)}</time>` : html`<span class="live">live</span>`}
          <span class="outcome">${session.summary}</span>
        </a>
      </li>`,
    )}
  </ol>`;
}
