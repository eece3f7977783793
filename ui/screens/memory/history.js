import { attempt, offerUndo, tell } from "../../actions.js";
import { send, withQuery } from "../../api.js";
import { Diff } from "../../components/diff.js";
import { Empty, Pending } from "../../components/states.js";
import { capital, clock, counted, day } from "../../format.js";
import { linkTo, useLoaded } from "../../hooks.js";
import { html, useRef } from "../../html.js";
import { stepLink, useSteps } from "../../keys.js";

/** @param {import("./contents.js").Shown} props */
export function History({ app, root }) {
  const { data: commits, error } = useLoaded(withQuery("/memory/history", { folder: root }), app.revision);
  // Restoring adds a commit on top. The pane stays where it was, or a second click would undo the first.
  const openedAt = useRef("");
  openedAt.current ||= commits?.[0]?.commit ?? "";
  const placeOf = (/** @type {string | undefined} */ id) => commits?.findIndex((one) => one.commit === id) ?? -1;
  const current = [app.place.commit, openedAt.current].map(placeOf).find((place) => place >= 0) ?? 0;
  const steps = useSteps(current, (by) =>
    commits?.[current + by] && { ...app.place, commit: commits[current + by].commit });
  if (!commits) return html`<${Pending} error=${error} />`;
  if (!commits.length) return html`<${Empty} title="No history yet">Each change to this folder will be kept here.<//>`;
  const shown = commits[current];
  return html`<div class="with-list">
    <ol class="list" aria-label="History" ...${steps}>
      ${commits.map((one) => html`<li key=${one.commit}>
        <a href=${linkTo({ ...app.place, commit: one.commit })} ...${stepLink(one === shown)}>
          <strong class="clipped">${capital(one.subject.split(":")[0])}</strong>
          <time>${day(one.at)}</time>
          <span class="muted">${effects(one)}</span>
        </a>
      </li>`)}
    </ol>
    <${Change} root=${root} commit=${shown} />
  </div>`;
}

/** @param {Commit} commit */
function effects({ added, edited, deleted }) {
  const done = Object.entries({ added, edited, deleted }).filter(([, files]) => files.length);
  return done.map(([verb, files]) => `${counted(files.length, "file")} ${verb}`).join(", ");
}

/** @param {{root: string, commit: Commit}} props */
function Change({ root, commit }) {
  const { data: diffs, error } = useLoaded(withQuery(`/memory/history/${commit.commit}`, { folder: root }), 0);
  const rollBack = (/** @type {string} */ id) => send("POST", "/memory/rollback", { folder: root, commit: id });
  const restore = () =>
    attempt(async () => {
      const { commit: made, files } = await rollBack(commit.commit);
      const title = `Restored ${counted(files.length, "file")}`;
      if (made) offerUndo(title, files, () => rollBack(made));
      else tell("It is already as it was before this");
    });
  return html`<section class="report" aria-label="Change">
    <header>
      <div>
        <h2>${capital(commit.subject)}</h2>
        <p class="muted">${day(commit.at)}, ${clock(commit.at)} · ${commit.author} · ${commit.commit.slice(0, 8)}</p>
      </div>
      ${commit.can_roll_back && html`<button class=${commit.deleted.length ? "primary" : ""} onClick=${restore}>
        Restore what was there before
      </button>`}
    </header>
    ${diffs?.map(({ file, diff }) => html`<${Diff} name=${file} diff=${diff} open=${diffs.length < 8} />`)
      ?? html`<${Pending} error=${error} />`}
  </section>`;
}
