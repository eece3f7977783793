import { day, lastName } from "../format.js";
import { linkTo } from "../hooks.js";
import { html } from "../html.js";

export function Sessions({ sessions, shown, screen, project }) {
  return html`<ol class="sessions" aria-label="Sessions">
    ${sessions.map(
      (session) => html`<li key=${session.id}>
        <a href=${linkTo({ screen, project, session: session.id })} aria-current=${session.id === shown}>
          <strong>${lastName(session.project)}</strong>
          ${session.ended ? html`<time>${day(session.last_turn_at)}</time>` : html`<span class="live">live</span>`}
          <span class="outcome">${session.summary}</span>
        </a>
      </li>`,
    )}
  </ol>`;
}
