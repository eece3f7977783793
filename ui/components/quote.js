import { day, lastName } from "../format.js";
import { linkTo } from "../hooks.js";
import { html } from "../html.js";

const AROUND = 60;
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

/** A fact's words within the quote that they came from or, if they were changed, above it. */
export function InContext(/** @type {{words: string, evidence?: Evidence}} */ { words, evidence }) {
  // A file's quote is its whole entry, and the words are already its own.
  const quote = evidence && !evidence.path ? evidence.quote : words;
  const at = quote.indexOf(words);
  const [before, after] = at < 0 ? ["", ""] : [quote.slice(0, at), quote.slice(at + words.length)];
  return html`<p class="wording">
      <span class="around">${before.length > AROUND ? `…${before.slice(-AROUND)}` : before}</span>
      <${Words} text=${words} />
      <span class="around">${after.length > AROUND ? `${after.slice(0, AROUND)}…` : after}</span>
    </p>
    ${at < 0 && !words.includes(quote) && html`<blockquote>${quote}</blockquote>`}`;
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
