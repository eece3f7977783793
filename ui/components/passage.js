import { day } from "../format.js";
import { html } from "../html.js";
import { Marked, speakerOf, Words } from "./quote.js";

const FENCES_AND_HEADINGS = /^ *(?:```.*|#{1,6} )/gm;
const MOST_LINES = 6;

/**
 * A quote from a conversation, which leads to its turn.
 * @param {{app: App, passage: Quote, href: string, words?: string[], onClick?: () => void}} props
 */
export function Passage({ app, passage, href, words, onClick }) {
  const { speaker, kind, at, text, asked, project, branch, title, session_id: session } = passage;
  const where = [app.nameOf(project), branch !== "HEAD" && branch, `session ${session.slice(0, 8)}`];
  const lines = text.replace(FENCES_AND_HEADINGS, "").split("\n").filter((line) => line.trim());
  // Run together, many short lines leave room on the screen for the next result.
  const compact = lines.join(lines.length > MOST_LINES ? "\u2003" : "\n");
  return html`<a class="passage by-${speaker}" href=${href} onClick=${onClick}>
    <span class="when">
      <strong class="speaker">${speakerOf(speaker, kind)}</strong>
      <time datetime=${at}>${day(at)}</time>
      <span class="muted clipped">${title}</span>
    </span>
    ${asked && html`<span class="asked muted">Asked: <${Words} text=${asked} words=${words} /></span>`}
    <span class="text"><${speaker === "tool" ? Marked : Words} text=${compact} words=${words} /></span>
    <span class="muted">${where.filter(Boolean).join(" · ")}</span>
  </a>`;
}
