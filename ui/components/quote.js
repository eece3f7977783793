import { day, lastName } from "../format.js";
import { linkTo } from "../hooks.js";
import { html } from "../html.js";

/** @type {Record<string, string>} */
const SPEAKERS = { user: "You", assistant: "The assistant", tool: "A command" };

/** Text with its `code` and **emphasis** set off. It is never parsed as markup. @param {{text: string}} props */
export function Words({ text }) {
  return text.split(/(`[^`\n]+`|\*\*[^*`\n]+\*\*)/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    return piece.startsWith("`") ? html`<code>${piece.slice(1, -1)}</code>` : html`<b>${piece.slice(2, -2)}</b>`;
  });
}

/** Who said it, and where. @param {{evidence: Evidence}} props */
export function Source({ evidence: { path, line, removed_from_file: removed, session_id: session, speaker } }) {
  if (path) return html`<span title=${path}>${lastName(path)}, line ${line}${removed && " (no longer there)"}</span>`;
  if (!session) return speaker === "assistant" ? "Proposed by an agent" : "Added by you";
  return html`${SPEAKERS[speaker]}, in${" "}
    <a class="source" href=${linkTo({ screen: "monologue", session })}>session ${session.slice(0, 8)}</a>`;
}

/** Whether a quote has more in it than the words already on show. @param {string} quote @param {string} shown */
export function addsTo(quote, shown) {
  const bare = (/** @type {string} */ text) => text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  return bare(quote) !== bare(shown);
}

/** Each time that something was said, the latest first. @param {{evidence: Evidence[]}} props */
export function Quotes({ evidence }) {
  return html`<ol class="quotes">
    ${[...evidence].reverse().map((one) => html`<li>
      <time>${day(one.at)}</time>
      <div>
        ${one.question && html`<p class="muted">Asked: ${one.question}</p>`}
        <blockquote><${Words} text=${one.quote} /></blockquote>
        <p class="muted"><${Source} evidence=${one} /></p>
      </div>
    </li>`)}
  </ol>`;
}
