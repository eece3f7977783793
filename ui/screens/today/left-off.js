import { withQuery } from "../../api.js";
import { Words } from "../../components/quote.js";
import { day } from "../../format.js";
import { linkTo, useLoaded } from "../../hooks.js";
import { html } from "../../html.js";

/** @param {{app: App}} props */
export function LeftOff({ app }) {
  const { project } = app.place;
  const last = useLoaded(withQuery("/left-off", { project }), app.revision).data ?? [];
  return last.length > 0 && html`<section class="group results" aria-label="Where you left off">
    <header class="rule">
      <h2>Where you left off</h2>
      <a class="link" href=${linkTo({ screen: "conversations", project })}>Search your conversations</a>
    </header>
    <ol class="card rows">
      ${last.map(({ session, open }) => html`<li key=${session.id}>
        <a class="recent" href=${linkTo({ screen: "conversations", project, session: session.id })}>
          <strong class="clipped">${app.nameOf(session.project)}: ${session.title}</strong>
          ${session.ended ? html`<time>${day(session.last_turn_at)}</time>` : html`<span class="live">live</span>`}
          ${session.ended && open.length > 0 && html`<span class="muted"><${Words} text=${open[0]} /></span>`}
        </a>
      </li>`)}
    </ol>
  </section>`;
}
