import { send, withQuery } from "../api.js";
import { Quote, Words } from "../components/quote.js";
import { Empty, Pending } from "../components/states.js";
import { day, lastName } from "../format.js";
import { linkTo, useLoaded } from "../hooks.js";
import { html, useState } from "../html.js";

const PAGE = 100;
const STATUSES = { active: "Active", candidate: "Candidates", superseded: "Superseded", retired: "Retired" };

export function Facts({ place, revision, decide }) {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const status = place.status ?? "active";
  const path = withQuery("/facts", { project: place.project, status, search, limit });
  const { data: facts, error } = useLoaded(path, revision);
  return html`<div class="toolbar">
      <h1>Facts</h1>
      <nav aria-label="Status">
        ${Object.entries(STATUSES).map(
          ([value, name]) =>
            html`<a href=${linkTo({ ...place, status: value })} aria-current=${value === status}>${name}</a>`,
        )}
      </nav>
      <input type="search" aria-label="Search facts" placeholder="Search" onInput=${(e) => setSearch(e.target.value)} />
    </div>
    ${!facts && html`<${Pending} error=${error} />`}
    ${facts?.map((fact) => html`<${Fact} key=${fact.id} fact=${fact} decide=${decide} />`)}
    ${facts?.length === limit && html`<button onClick=${() => setLimit(limit * 2)}>Show more</button>`}
    ${
      facts?.length === 0 &&
      html`<${Empty} title="No facts here">Facts come from what you tell your agent, its memory folder and CLAUDE.md.<//>`
    }`;
}

function Fact({ fact, decide }) {
  const [latest, ...earlier] = [...fact.evidence].reverse();
  const where = fact.project ? lastName(fact.project) : { user: "every project", org: "your team" }[fact.scope];
  const vote = (vote) => send("POST", `/facts/${fact.id}/vote`, { vote });
  return html`<article class="fact">
    <div>
      <p class="wording"><${Words} text=${fact.text} /></p>
      ${latest && html`<${Quote} evidence=${latest} shown=${fact.text} />`}
      ${
        (earlier.length > 0 || fact.history.length > 1) &&
        html`<details>
        <summary>${fact.sessions > 1 ? `You asked for this in ${fact.sessions} sessions` : "History"}</summary>
        ${earlier.map((evidence) => html`<${Quote} evidence=${evidence} shown="" />`)}
        ${fact.history.map((step) => html`<p class="muted">${day(step.at)}: ${step.status}, ${step.reason}</p>`)}
      </details>`
      }
    </div>
    <aside>
      <span class="muted" title=${fact.project}>${where} · ${fact.category}</span>
      <meter value=${fact.strength} aria-label="Strength" title="Strength ${fact.strength.toFixed(2)}"></meter>
      <span>
        ${
          fact.status === "active" &&
          html`<span class="votes">
            <button class="quiet" aria-label="Vote up" title="Recall it more readily" onClick=${() => vote("up")}>▲</button>
            <output aria-label="Votes">${fact.votes}</output>
            <button class="quiet" aria-label="Vote down" title="Recall it less readily" onClick=${() => vote("down")}>▼</button>
          </span>`
        }
        ${
          fact.status !== "active" &&
          html`<button onClick=${() => decide(`/facts/${fact.id}/accept`)}>
          ${fact.status === "candidate" ? "Accept" : "Restore"}
        </button>`
        }
        ${
          ["active", "candidate"].includes(fact.status) &&
          html`<button class="quiet" onClick=${() => decide(`/facts/${fact.id}/reject`)}>
          ${fact.status === "candidate" ? "Reject" : "Retire"}
        </button>`
        }
      </span>
    </aside>
  </article>`;
}
