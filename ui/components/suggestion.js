import { send } from "../api.js";
import { lastName } from "../format.js";
import { linkTo } from "../hooks.js";
import { html, useState } from "../html.js";
import { Words } from "./quote.js";

const URGENT = 7;

const dismiss = (suggestion) => send("POST", `/monologue/${suggestion.id}/dismiss`);

/** Above every screen, for whoever has no notifications or missed one. */
export function Attention({ suggestions }) {
  return suggestions.map(
    (one) => html`<div class="banner attention" key=${one.id}>
      <a href=${linkTo({ screen: "monologue", session: one.session_id, turn: one.turn_id })}>
        <strong>${lastName(one.project)}: ${one.title}</strong> <span class="muted">${one.quote}</span>
      </a>
      <button class="quiet" onClick=${() => dismiss(one)}>Dismiss</button>
    </div>`,
  );
}

export function Suggestion({ suggestion, muted, notify }) {
  const [wording, setWording] = useState(null);
  const urgent = suggestion.priority >= URGENT;
  const complain = (error) => notify(error.message);
  const save = (event) => {
    event.preventDefault();
    send("POST", `/monologue/${suggestion.id}/save`, { text: wording }).then(() => setWording(null), complain);
  };
  const toggleMute = () => send("PUT", "/mute", { rule: suggestion.rule, muted: !muted }).catch(complain);
  return html`<article class="finding suggestion ${urgent ? "urgent" : ""}">
    <header><h3>${suggestion.title}</h3><span class="muted">priority ${suggestion.priority}</span></header>
    <blockquote>${suggestion.quote}</blockquote>
    <p><${Words} text=${suggestion.reason} /></p>
    <p class="muted">${suggestion.notified ? "You were notified." : `No notification. ${suggestion.held_back}`}</p>
    ${
      wording === null
        ? html`<footer>
          ${suggestion.saved_as && html`<span class="muted">Saved as fact ${suggestion.saved_as}</span>`}
          ${
            suggestion.rule === "repeated_correction" &&
            !suggestion.saved_as &&
            html`<button onClick=${() => setWording(suggestion.quote)}>Save as a rule…</button>`
          }
          ${urgent && html`<button class="quiet" onClick=${toggleMute}>${muted ? "Unmute" : "Mute"} this kind</button>`}
        </footer>`
        : html`<form onSubmit=${save}>
          <label>Rule <input value=${wording} required onInput=${(event) => setWording(event.target.value)} /></label>
          <button class="primary">Save</button>
          <button type="button" class="quiet" onClick=${() => setWording(null)}>Cancel</button>
        </form>`
    }
  </article>`;
}
