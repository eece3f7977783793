import { html } from "../html.js";

export function Empty({ title, children }) {
  return html`<div class="empty"><h2>${title}</h2><p>${children}</p></div>`;
}

export function Pending({ error }) {
  return error ? html`<p class="banner" role="alert">${error}</p>` : html`<p class="empty muted">Loading…</p>`;
}

export function Banners({ pulse, status }) {
  return html`<div class="banners">
    ${pulse.paused && html`<p class="banner">Paused. Nothing said now is read, and nothing will be later.</p>`}
    ${[...pulse.faults, ...(status?.skipped_files ?? [])].map((fault) => html`<p class="banner" role="alert">${fault}</p>`)}
  </div>`;
}

export function Work({ pulse }) {
  return html`<div class="work">
    ${pulse.progress.map(
      (task) => html`<label>${task.label} <progress max=${task.total || 1} value=${task.done}></progress></label>`,
    )}
  </div>`;
}
