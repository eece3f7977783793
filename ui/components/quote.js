import { day, lastName } from "../format.js";
import { html } from "../html.js";

const SPEAKERS = { user: "You", assistant: "The assistant", tool: "A command" };

/** Text with its `code` set off. It is never parsed as markup. */
export function Words({ text }) {
  return text.split(/`([^`\n]+)`/).map((piece, place) => (place % 2 ? html`<code>${piece}</code>` : piece));
}

function source(evidence) {
  if (evidence.path) {
    return `${lastName(evidence.path)}, line ${evidence.line}${evidence.removed_from_file ? " (no longer there)" : ""}`;
  }
  if (!evidence.session_id) return evidence.speaker === "assistant" ? "Proposed by an agent" : "Added by you";
  return `${SPEAKERS[evidence.speaker]}, in session ${evidence.session_id.slice(0, 8)}`;
}

/** The quote is left out where it would only repeat the words shown above it. */
export function Quote({ evidence, shown }) {
  const bare = (text) => text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  return html`<figure class="quote">
    ${evidence.question && html`<p class="muted">Asked: ${evidence.question}</p>`}
    ${bare(evidence.quote) !== bare(shown) && html`<blockquote tabindex="0">${evidence.quote}</blockquote>`}
    <figcaption title=${evidence.path ?? evidence.session_id}>${source(evidence)} · ${day(evidence.at)}</figcaption>
  </figure>`;
}
