import { percent } from "../../format.js";
import { html } from "../../html.js";

/** How unsure each reply sounded. The list of turns gives the keyboard the same choices. */
export function Hedging(
  /** @type {{moments: Moment[], chosen: Moment, onChoose: (moment: Moment) => void}} */ { moments, chosen, onChoose },
) {
  const x = (/** @type {number} */ place) => (place + 0.5) / moments.length;
  const turns = moments.map((one, place) => [x(place), 1 - one.hedging]);
  const points = [[0, 1 - moments[0].hedging], ...turns, [1, 1 - moments[moments.length - 1].hedging]];
  const line = points.map(([across, down], place) => {
    if (!place) return `M${across} ${down}`;
    const middle = (points[place - 1][0] + across) / 2;
    return `C${middle} ${points[place - 1][1]} ${middle} ${down} ${across} ${down}`;
  }).join("");
  const peak = Math.max(...moments.map((one) => one.hedging));
  return html`<figure class="hedging card">
    <figcaption>
      <strong>Hedging</strong>
      <span class="muted">
        ${peak ? `How unsure the replies sound: ${chosen.hedging.toFixed(2)} at this turn` : "No reply sounds unsure"}
      </span>
    </figcaption>
    <div class="plot" role="img" aria-label="Hedging over ${moments.length} turns peaks at ${peak.toFixed(2)}">
      <svg viewBox="0 0 1 1" preserveAspectRatio="none">
        <path class="area" d="${line}V1H0z" /><path class="line" d=${line} />
      </svg>
      ${moments.map((one) => html`<span key=${one.turn_id} class="turn ${one === chosen ? "chosen" : ""}"
        title=${one.suggestions[0]?.title ?? one.text.slice(0, 100)} onClick=${() => onChoose(one)}>
        ${one.suggestions.length > 0 && html`<i style=${{ bottom: percent(one.hedging) }} />`}
      </span>`)}
    </div>
  </figure>`;
}
