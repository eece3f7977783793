import { withQuery } from "../api.js";
import { Words } from "../components/quote.js";
import { Empty, Pending } from "../components/states.js";
import { Suggestion } from "../components/suggestion.js";
import { clock, counted } from "../format.js";
import { linkTo, useLoaded } from "../hooks.js";
import { html, useEffect, useRef, useState } from "../html.js";

const PAGE = 200;
const SPEAKERS = {
  prompt: "You",
  arguments: "You",
  interjection: "You, mid-turn",
  answer: "You answered",
  refusal: "You refused",
  interruption: "You interrupted",
  reply: "Assistant",
  question: "It asked",
  plan: "Its plan",
  recap: "Recap",
  command: "Ran",
  failed_command: "Failed",
  commit: "Committed",
  edit: "Edited",
  wait: "Waited",
  error: "Error",
};

/** With no turn chosen, it follows the latest. */
export function Inspector({ id, place, revision, status, notify }) {
  const [limit, setLimit] = useState(PAGE);
  // Only a link from outside can name a turn that is not on the page, so choosing another loads nothing.
  const [including] = useState(place.turn);
  const path = withQuery(`/sessions/${encodeURIComponent(id)}/monologue`, { limit, including });
  const { data: session, error } = useLoaded(path, revision);
  const list = useRef();
  const moment = session?.moments.find((one) => String(one.turn_id) === place.turn) ?? session?.moments.at(-1);
  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }, [moment?.turn_id]);
  if (!session) return html`<${Pending} error=${error} />`;
  if (!moment) return html`<${Empty} title="No turns">This session has only copies of another's.<//>`;
  const link = (turn) => linkTo({ ...place, session: id, turn: turn === session.moments.at(-1) ? null : turn.turn_id });
  return html`<ol class="turns" aria-label="Turns" ref=${list}>
      ${
        session.earlier_turns > 0 &&
        html`<li><button class="quiet" onClick=${() => setLimit(session.moments.length + PAGE)}>
          Show more of the ${counted(session.earlier_turns, "earlier turn")}
        </button></li>`
      }
      ${session.moments.map((one) => html`<${Turn} key=${one.turn_id} turn=${one} href=${link(one)} chosen=${one === moment} />`)}
    </ol>
    <section class="mind" aria-label="Working memory">
      ${moment.suggestions.map(
        (one) =>
          html`<${Suggestion} key=${one.id} suggestion=${one} muted=${status.muted_rules.includes(one.rule)} notify=${notify} />`,
      )}
      <${Memory} moment=${moment} />
    </section>`;
}

function Turn({ turn, href, chosen }) {
  return html`<li>
    <a class=${turn.kind} href=${href} aria-current=${chosen}>
      <span class="speaker">${SPEAKERS[turn.kind]}</span>
      <span class="said">${turn.text}</span>
      <time>${clock(turn.at)}</time>
      ${turn.suggestions.map((one) => html`<span class="flag">${one.title}</span>`)}
      ${turn.passed.length > 0 && html`<span class="flag passed">${turn.passed.length} considered</span>`}
    </a>
  </li>`;
}

function Memory({ moment }) {
  const goals = moment.goals.map(
    (goal) => html`<${Words} text=${goal.text} />
      ${goal.times > 1 && html` <span class="muted">${goal.times} times</span>`}
      ${goal.done && html` <span class="muted">reported done</span>`}`,
  );
  const passed = moment.passed.map(
    (one) => html`${one.title}? <span class="muted">${one.held_back}</span><blockquote>${one.quote}</blockquote>`,
  );
  return html`<h2>After this turn</h2>
    <${Part} title="Goals" items=${goals} />
    <${Part} title="Your open questions" items=${moment.questions} />
    <${Part} title="The assistant's open questions" items=${moment.assistant_questions} />
    <h3>Under discussion</h3>
    <p>${moment.entities.length ? moment.entities.map((name) => html`<span class="chip">${name}</span>`) : NONE}</p>
    <h3>Hedging in the last reply</h3>
    <p><meter value=${moment.hedging} aria-label="Hedging"></meter> <span class="muted">${moment.hedging.toFixed(2)}</span></p>
    <${Part} title="Considered and held back" items=${passed} />`;
}

const NONE = html`<span class="muted">None</span>`;

function Part({ title, items }) {
  return html`<h3>${title}</h3>
    ${items.length ? html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>` : html`<p>${NONE}</p>`}`;
}
