import { send } from "../api.js";
import { counted, day, lastName } from "../format.js";
import { shiftTo, useLoaded } from "../hooks.js";
import { html, useState } from "../html.js";
import { Menu } from "./controls.js";
import { PlannedEdit } from "./planned.js";
import { turnLink } from "./quote.js";

const RESTRICTIONS = [["ask", "Ask me first"], ["deny", "Refuse it"]];
const SETTINGS = [["local", "Me, in this project"], ["project", "Everyone in this project"], ["user", "Me, anywhere"]];

/** @typedef {Schemas["Offer"]} Offer */

/** The offer on a fact's card, if the fact bans a command or a path. @param {{app: App, fact: Fact}} props */
export function Enforce({ app, fact }) {
  const { data: offer } = useLoaded(fact.status === "active" ? `/enforcement/${fact.id}` : null, app.revision);
  const [open, setOpen] = useState(false);
  if (!offer?.patterns.length) return null;
  // Named in the address, so that a newer fact does not take its place behind the dialog.
  const start = () => (shiftTo({ ...app.place, fact: fact.id }), setOpen(true));
  const [first, ...others] = offer.patterns;
  const patterns = html`<code>${first}</code>${others.length > 0 && ` and ${others.length} more`}`;
  return html`<div class="enforce" role="group" aria-label="Enforcement">
    ${offer.enforced_in
      ? html`<p class="muted" title=${offer.enforced_in}>
          Claude Code enforces this with ${patterns}, in ${lastName(offer.enforced_in)}.
        </p>`
      : html`<p class="muted">Claude Code can enforce this, with ${patterns}.</p>
          <button onClick=${start}>Enforce…</button>`}
    ${open && html`<${Plan} offer=${offer} onClose=${() => setOpen(false)} />`}
  </div>`;
}

/** @param {{offer: Offer, onClose: () => void}} props */
function Plan({ offer, onClose }) {
  const [text, setText] = useState(offer.patterns.join("\n"));
  const [restriction, setRestriction] = useState(/** @type {Schemas["Restriction"]} */ ("ask"));
  const [settings, setSettings] = useState(/** @type {Schemas["SettingsLevel"]} */ (offer.project ? "local" : "user"));
  const [past, setPast] = useState(/** @type {Record<string, Schemas["PastMatches"][]>} */ ({}));
  const how = { restriction, settings, patterns: text.split("\n").filter((line) => line.trim()) };
  // Kept by what was asked, so that a late answer is never shown beside other patterns.
  const asked = JSON.stringify([how.patterns, settings]);
  const plan = async () => {
    const planned = await send("POST", `/enforcement/${offer.fact_id}/preview`, how);
    setPast((known) => ({ ...known, [asked]: planned.past }));
    return planned;
  };
  return html`<${PlannedEdit} title="Enforce in Claude Code" verb="Enforce" done="Enforced" inputs=${[how]} plan=${plan}
    write=${(/** @type {string} */ token) => send("POST", `/enforcement/${offer.fact_id}`, { ...how, token })}
    onClose=${onClose}>
    <label class="patterns">
      <span class="label">Patterns, one a line</span>
      <textarea rows=${Math.min(offer.patterns.length + 1, 7)} spellcheck=${false} value=${text}
        onInput=${(/** @type {Typed} */ event) => setText(event.currentTarget.value)} />
    </label>
    <div class="enforce-choices">
      <span class="muted">On a match</span>
      <${Menu} label="On a match" value=${restriction} options=${RESTRICTIONS} onChange=${setRestriction} />
      ${offer.project && html`<span class="muted">Applies to</span>
        <${Menu} label="Applies to" value=${settings} options=${SETTINGS} onChange=${setSettings} />`}
    </div>
    ${past[asked]?.map((matches) => html`<${Past} key=${matches.noun} ...${matches} />`)}
    <p class="muted">It stops the usual spelling, not a script or <code>sh -c</code> that does the same.</p>
  <//>`;
}

/** @param {Schemas["PastMatches"]} props */
function Past({ noun, recorded, matched, examples }) {
  return html`<div class="past-calls">
    <p>
      It would have matched <strong>${matched.toLocaleString()}</strong> of ${counted(recorded, `recorded ${noun}`)}.
    </p>
    ${examples.length > 0 && html`<ol class="quotes">
      ${examples.map(({ at, text, session_id: session, message_id: message }) => html`<li>
        <time>${day(at)}</time><a href=${turnLink(session, message)}><code>${text}</code></a>
      </li>`)}
    </ol>`}
  </div>`;
}
