import { html } from "../html.js";

/** @type {Record<string, string>} */
const PATHS = {
  conversations: "M4 4h12a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1H9.5L6 17v-3H4a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM6.5 7.5h7m-7 3h4",
  today: "M3 11l2.2-6.3a1 1 0 0 1 1-.7h7.6a1 1 0 0 1 1 .7L17 11v4a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1zh4l1 2h4l1-2h4",
  dreams: "M16.5 11.8A7 7 0 1 1 8.2 3.5a5.6 5.6 0 0 0 8.3 8.3z",
  monologue: "M2.5 11h3l2-6 3.5 11 2.2-7 1.3 2h3",
  facts: "M5.5 3h9a1 1 0 0 1 1 1v13L10 13.5 4.5 17V4a1 1 0 0 1 1-1z",
  memory: "M11 3H5.5a1 1 0 0 0-1 1v12a1 1 0 0 0 1 1h9a1 1 0 0 0 1-1V7.5zv4.5h4.5M7.5 11h5M7.5 14h3",
  settings: "M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 1 0 4 0 2 2 0 0 0-4 0M6 14a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  pause: "M7.5 5v10m5-10v10",
  play: "M7 4.5v11l8.5-5.5z",
  pin: "M10 13v4.5M7 3h6l-.5 5.5L15 12v1H5v-1l2.5-3.5z",
  up: "M5 12.5l5-5 5 5",
  down: "M5 7.5l5 5 5-5",
  back: "M12.5 5l-5 5 5 5",
  forward: "M7.5 5l5 5-5 5",
  close: "M5.5 5.5l9 9m0-9l-9 9",
  ok: "M4.5 10.5l3.5 3.5 7.5-8",
  fault: "M10 4.5v7m0 3.5v.5",
  off: "M6 10h8",
  search: "M13 13l4 4M3.5 9a5.5 5.5 0 1 0 11 0 5.5 5.5 0 0 0-11 0",
};
/** @type {Record<string, string>} */
const PHASES = {
  micro: "M10 2a8 8 0 0 1 0 16 4.2 8 0 0 0 0-16",
  standard: "M10 2a8 8 0 0 1 0 16z",
  deep: "M10 2a8 8 0 0 1 0 16 8 8 0 0 1 0-16",
};

/** @param {{name: string}} props */
export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

/** The deeper the dream, the fuller the moon. @param {{depth: string}} props */
export function Moon({ depth }) {
  return html`<svg class="moon" viewBox="0 0 20 20" aria-hidden="true">
    <circle cx="10" cy="10" r="8" /><path d=${PHASES[depth]} />
  </svg>`;
}

export function Sleeper() {
  return html`<svg class="sleeper" viewBox="0 0 160 100" aria-hidden="true">
    <ellipse class="shadow" cx="80" cy="91" rx="58" ry="5" />
    <path class="fur" d="M44 88c-6-30 14-54 44-54 26 0 42 18 42 36 0 10-6 18-18 18z" />
    <circle class="dark" cx="44" cy="47" r="10" />
    <path class="face" d="M24 76c4-16 16-26 31-26 13 0 22 9 22 20s-9 18-24 18c-14 0-31-4-29-12z" />
    <circle class="face" cx="67" cy="48" r="12" /><circle class="ear" cx="67" cy="48" r="7" />
    <path class="tail" d="M124 70c4 14-14 16-30 15-14-1-22 0-28 1" />
    <path class="eye" d="M42 69q5 5 10 0" /><circle class="nose" cx="25" cy="77" r="3" />
    <path class="snore" d="M28 32h8l-8 9h8M42 12h11L42 24h11" />
  </svg>`;
}
