import { send, withQuery } from "../../api.js";
import { Heading, Menu } from "../../components/controls.js";
import { Passage } from "../../components/passage.js";
import { Words } from "../../components/quote.js";
import { Empty, Pending } from "../../components/states.js";
import { counted, day } from "../../format.js";
import { linkTo, shiftTo, useLoaded } from "../../hooks.js";
import { html, useEffect, useState } from "../../html.js";
import { onArrows, useFocusSteps } from "../../keys.js";
import { Box } from "./box.js";

/** @typedef {{current: {href: string, text?: string} | null}} Opened */

const PAGE = 20;
const FACTS_SHOWN = 3;
const TYPING_MS = 200;
const SPEAKERS = Object.entries({ "": "Anyone", user: "You", assistant: "The assistant", tool: "Commands" });

/** Searches once typing rests. The last answer stays on show until the next, and never moves under the reader. */
export function useFound(/** @type {Place} */ { text = "", project, agent, speaker, since, until }) {
  const [answer, setAnswer] = useState(/** @type {Loaded<Found> & {to?: string}} */ ({}));
  const [more, setMore] = useState({ of: "", limit: PAGE, tries: 0 });
  const body = {
    ...{ text: text.trim(), project: project ?? null, all_projects: !project, agent: agent ?? null },
    ...{ speaker: /** @type {Speaker} */ (speaker ?? null), since: since ?? null, until: until ?? null },
  };
  const query = JSON.stringify(body);
  const limit = more.of === query ? more.limit : PAGE;
  const asked = `${query} ${limit} ${more.tries}`;
  useEffect(() => {
    if (!body.text) return setAnswer({});
    const request = new AbortController();
    const ask = () => send("POST", `/search?limit=${limit}`, body, request.signal)
      .then((data) => ({ data }), (error) => ({ error: error.message }))
      .then((outcome) => request.signal.aborted || setAnswer({ ...outcome, to: asked }));
    const timer = setTimeout(ask, TYPING_MS);
    return () => (clearTimeout(timer), request.abort());
  }, [asked]);
  const again = (extra = 0) => setMore({ of: query, limit: limit + extra, tries: more.tries + 1 });
  return { ...answer, busy: Boolean(body.text) && answer.to !== asked, limit, again };
}

/** @param {{app: App, found: ReturnType<typeof useFound>, opened: Opened}} props */
export function Search({ app, found, opened }) {
  const { place } = app;
  const agents = useLoaded("/agents", 0).data ?? [];
  const { ref, step } = useFocusSteps("li > a");
  const searching = Boolean(place.text?.trim());
  const set = (/** @type {string} */ name) => (/** @type {string} */ value) => shiftTo({ ...place, [name]: value });
  const date = (/** @type {string} */ name, /** @type {string} */ label) => html`<label class="muted">
    ${label}<input type="date" max="9999-12-31" value=${place[name] ?? ""}
      onChange=${(/** @type {Typed} */ event) => set(name)(event.currentTarget.value)} />
  </label>`;
  const where = place.project ? app.nameOf(place.project) : "all projects";
  return html`<${Heading} title="Conversations" lead="What you and your agents said, word for word." />
    <div class="asking" role="search">
      <${Box} place=${place} label="Search ${where}: a question, a name or an error" onDown=${() => step(1)} />
      <div class="controls">
        <${Menu} label="Agent" value=${place.agent} onChange=${set("agent")}
          options=${[["", "Any agent"], ...agents.map(({ name, label }) => [name, label])]} />
        <${Menu} label="Speaker" value=${place.speaker} options=${SPEAKERS} onChange=${set("speaker")} />
        ${date("since", "From")}${date("until", "To")}
        ${isFiltered(place) && html`<a class="link"
          href=${linkTo({ screen: place.screen, project: place.project, text: place.text })}>Clear the filters</a>`}
      </div>
    </div>
    <div class="stack results" aria-busy=${found.busy} ref=${ref} onKeyDown=${onArrows(step)}>
      <${searching ? Results : Recent} app=${app} found=${found} opened=${opened} agents=${agents} />
    </div>`;
}

/** @param {Place} place */
function isFiltered({ agent, speaker, since, until }) {
  return Boolean(agent || speaker || since || until);
}

/** Puts the focus back on the link that was opened, once its list is there. @param {Opened} opened */
function useReturn(opened, /** @type {boolean} */ ready) {
  useEffect(() => {
    if (!ready) return;
    const links = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".results li > a"));
    const link = [...links].find((one) => one.getAttribute("href") === opened.current?.href);
    opened.current = null;
    if (document.activeElement?.matches("input")) return;
    link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: "center" });
  }, [ready]);
}

/** @param {{app: App, found: ReturnType<typeof useFound>, opened: Opened}} props */
function Results({ app, found: { data, error, busy, limit, again }, opened }) {
  const { place } = app;
  useReturn(opened, Boolean(data));
  if (!data) return html`<${Pending} error=${error} />`;
  const { passages, facts, words, warning, unindexed } = data;
  const result = (/** @type {Quote} */ passage) => {
    const href = linkTo({ ...place, session: passage.session_id, message: passage.message_id });
    return html`<li><${Passage} app=${app} passage=${passage} href=${href} words=${words}
      onClick=${() => (opened.current = { href, text: passage.text })} /></li>`;
  };
  const caveat = warning || (unindexed ? `${counted(unindexed, "passage")} can be found only by keywords so far.` : "");
  return html`${caveat && html`<p class="notice">
      <span><${Words} text=${caveat} /></span>
      <button class="quiet" disabled=${busy} onClick=${() => again()}>Search again</button>
    </p>`}
    <h2 class="label" aria-live="polite">${counted(passages.length, "passage")}</h2>
    ${passages.length > 0
      ? html`<ol class="card rows" aria-label="Passages">${passages.map(result)}</ol>`
      : html`<${Empty} title="Nothing was found">
          Try other words${isFiltered(place) && ", or fewer filters"}.${" "}
          ${place.project && html`<a class="link" href=${linkTo({ ...place, project: null })}>Search all projects</a>`}
        <//>`}
    ${passages.length >= limit && html`<button class="show-more" onClick=${() => again(PAGE)}>Show more</button>`}
    ${facts.length > 0 && html`<h2 class="label">Facts</h2>
      <ul class="card rows" aria-label="Facts">
        ${facts.slice(0, FACTS_SHOWN).map(({ id, status, text }) => html`<li>
          <a class="clipped" href=${linkTo({ screen: "facts", project: place.project, status, fact: id })}>
            <${Words} text=${text} words=${words} />
          </a>
        </li>`)}
      </ul>`}`;
}

/** @param {{app: App, opened: Opened, agents: Agent[]}} props */
function Recent({ app, opened, agents }) {
  const { project, agent, since, until } = app.place;
  const [limit, setLimit] = useState(2 * PAGE);
  const path = withQuery("/conversations", { project, agent, since, until, limit });
  const { data: sessions, error } = useLoaded(path, app.revision, true);
  useReturn(opened, Boolean(sessions));
  if (!sessions) return html`<${Pending} error=${error} />`;
  if (!sessions.length) {
    const why = app.project?.switches.capture === false
      ? "This project is excluded, so its conversations are not shown."
      : isFiltered(app.place) ? "None passes these filters." : "Start your agent, and they appear as they happen.";
    return html`<${Empty} title="No conversations here">${why}<//>`;
  }
  return html`<h2 class="label">The latest</h2>
    <ol class="card rows" aria-label="Sessions">
      ${sessions.map((one) => {
        const href = linkTo({ ...app.place, session: one.id });
        const label = agents.find(({ name }) => name === one.agent)?.label;
        const notes = [app.nameOf(one.project), one.branch !== "HEAD" && one.branch, label];
        return html`<li key=${one.id}><a class="recent" href=${href} onClick=${() => (opened.current = { href })}>
          <strong class="clipped">${one.title || `Session ${one.id.slice(0, 8)}`}</strong>
          ${one.ended ? html`<time>${day(one.last_turn_at)}</time>` : html`<span class="live">live</span>`}
          <span class="muted clipped">${[...notes, counted(one.prompts, "prompt")].filter(Boolean).join(" · ")}</span>
        </a></li>`;
      })}
    </ol>
    ${sessions.length >= limit && html`<button class="show-more" onClick=${() => setLimit(2 * limit)}>
      Show more
    </button>`}`;
}
