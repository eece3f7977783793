import { withQuery } from "../api.js";
import { Connection } from "../components/connection.js";
import { Words } from "../components/quote.js";
import { Sessions } from "../components/sessions.js";
import { Empty, Pending } from "../components/states.js";
import { clock, counted } from "../format.js";
import { useLoaded } from "../hooks.js";
import { html } from "../html.js";

const CAUSES = { SessionStart: "When the session started", PreToolUse: "In place of a long file" };

export function Given({ place, revision, notify }) {
  const { project, session } = place;
  const sessions = useLoaded(withQuery("/sessions", { project }), revision).data;
  const { data: diff, error } = useLoaded(withQuery("/diff", { project, session }), revision);
  return html`<div class="toolbar"><h1>Recall</h1></div>
    <${Connection} notify=${notify} />
    ${!(sessions && diff) && html`<${Pending} error=${error} />`}
    ${diff?.session_id === null && html`<${Empty} title="No sessions yet">What each is given will appear here.<//>`}
    ${
      sessions &&
      diff?.session_id &&
      html`<div class="dreams">
        <${Sessions} sessions=${sessions} shown=${diff.session_id} screen="recall" project=${project} />
        <section class="report given" aria-label="Session diff">
          <h2>Given: about ${counted(diff.tokens, "token")}</h2>
          ${diff.injected.map((injection) => html`<${Injection} injection=${injection} />`)}
          ${!diff.injected.length && html`<p class="muted">Nothing was injected into this session.</p>`}
          <${FactsFrom} title="Learned" facts=${diff.learned} />
          ${diff.reinforced.length > 0 && html`<${FactsFrom} title="Reinforced" facts=${diff.reinforced} />`}
        </section>
      </div>`
    }`;
}

function Injection({ injection }) {
  return html`<article class="finding">
    <header>
      <strong>${injection.prompt || CAUSES[injection.event]}</strong>
      <time>${clock(injection.at)} · ${counted(injection.tokens, "token")}</time>
    </header>
    <pre>${injection.text}</pre>
    ${injection.facts.map((fact) => html`<p class="muted">Fact ${fact.id}: ${fact.why}</p>`)}
  </article>`;
}

function FactsFrom({ title, facts }) {
  return html`<h2>${title}: ${counted(facts.length, "fact")}</h2>
    <ul>${facts.map((fact) => html`<li><${Words} text=${fact.text} /> <span class="muted">${fact.status}</span></li>`)}</ul>`;
}
