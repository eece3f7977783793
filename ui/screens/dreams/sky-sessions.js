// The timeline's lane of sessions, coloured by project.
import { counted, day, percent } from "../../format.js";
import { linkTo } from "../../hooks.js";
import { html } from "../../html.js";
import { BAR_WIDTH, PAST, stacked } from "./sky-layout.js";

/** @typedef {import("./sky.js").Lane} Lane */

const HUES = 6;
// The room that a project's name needs.
const NAMED_FROM = 0.1;

/** Also the projects that get a colour, which are the latest few. @param {Lane} lane */
function layOut({ timeline: { sessions }, x }) {
  const bars = stacked(sessions, (one) => [Math.max(0, x(one.started_at)), Math.min(PAST, x(one.last_turn_at))]);
  const roomy = bars.every(({ right }, place) => !place || bars[place - 1].right - right > NAMED_FROM);
  const roots = [...new Set(sessions.map((one) => one.project))];
  return { bars, roomy, coloured: roots.slice(0, HUES).sort(), others: roots.length - HUES };
}

/** @param {Lane} lane */
export function Sessions(lane) {
  const [{ app }, { bars, roomy, coloured }] = [lane, layOut(lane)];
  return html`<div class="lane sessions" role="group" aria-label=${counted(bars.length, "session")}>
    <span class="name">Sessions</span>
    <div class="track">
      ${!bars.length && html`<span class="muted">
        None in this stretch.${" "}
        ${app.place.range !== "all" && app.project
          && html`<a class="link" href=${linkTo({ ...app.place, range: "all", back: null })}>Show all</a>`}
      </span>`}
      ${bars.map(({ item, left, right, row }) => {
        const label = `${app.nameOf(item.project)}, ${day(item.started_at)}: ${item.summary}`;
        // Conversations lists them too. Here they would be hundreds of stops for the Tab key.
        return html`<a key=${item.id} class="bar hue-${coloured.indexOf(item.project)}" tabindex="-1"
          aria-label=${label} title=${label}
          style=${{ right: percent(1 - Math.max(right, BAR_WIDTH)), width: percent(right - left), "--row": row }}
          href=${linkTo({ screen: "conversations", project: app.place.project, session: item.id })}>
          ${roomy && html`<span>${app.nameOf(item.project)}</span>`}
        </a>`;
      })}
    </div>
  </div>`;
}

/** For when the sessions are too close to be named one by one. @param {Lane} lane */
export function Legend(lane) {
  const { roomy, coloured, others } = layOut(lane);
  return !roomy && html`<ul class="legend muted" aria-label="Colours of sessions">
    ${coloured.map((root, hue) => html`<li><i class="bar hue-${hue}" />${lane.app.nameOf(root)}</li>`)}
    ${others > 0 && html`<li><i class="bar" />${counted(others, "other project")}</li>`}
  </ul>`;
}
