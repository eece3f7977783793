import { send, withQuery } from "../api.js";
import { Empty, Pending } from "../components/states.js";
import { clock, counted, day, lastName, projectLabel } from "../format.js";
import { linkTo, useLoaded } from "../hooks.js";
import { html } from "../html.js";
import { Report } from "./report.js";

const DEPTHS = {
  micro: "The 50 most significant facts",
  standard: "Up to 500 active facts",
  deep: "Up to 5,000 facts, faded ones too",
};

export function Dreams({ place, revision, projects, status, decide, notify }) {
  const { data: runs, error } = useLoaded(withQuery("/dreams", { project: place.project }), revision);
  const target = projects.find((project) => project.root === place.project) ?? projects[0];
  const dream = (cycle_type) => {
    location.hash = linkTo({ project: place.project });
    send("POST", "/dreams", { cycle_type, project: target.root }).catch((refusal) => notify(refusal.message));
  };
  if (!runs) return html`<${Pending} error=${error} />`;
  const shown = Number(place.dream) || runs[0]?.id;
  return html`<div class="toolbar">
      <h1>Dreams</h1>
      ${
        target &&
        html`<span class="muted">Dream about ${projectLabel(target, projects)}</span>
        ${Object.entries(DEPTHS).map(
          ([depth, reach]) => html`<button title=${reach} onClick=${() => dream(depth)}>
            <span class="mark ${depth}"></span>${depth[0].toUpperCase() + depth.slice(1)}
          </button>`,
        )}`
      }
    </div>
    ${
      runs.length
        ? html`<div class="dreams">
          <${Timeline} runs=${runs} shown=${shown} project=${place.project} />
          <${Report} id=${shown} revision=${revision} decide=${decide} />
        </div>`
        : html`<${Empty} title="No dreams yet">
          Dormouse is watching <code>${status?.watching}</code>. It dreams when it has read your history, and again each
          time a session ends.
        <//>`
    }`;
}

function Timeline({ runs, shown, project }) {
  return html`<ol class="timeline" aria-label="Dream timeline">
    ${runs.map(
      (run, place) => html`<li key=${run.id}>
        ${
          (place === 0 || day(run.started_at) !== day(runs[place - 1].started_at)) &&
          html`<h2>${day(run.started_at)}</h2>`
        }
        <a class=${run.clarity} href=${linkTo({ project, dream: run.id })} aria-current=${run.id === shown}>
          <span class="mark ${run.cycle_type}"></span>
          <strong>${lastName(run.project)}</strong>
          <time>${clock(run.started_at)}</time>
          <span class="outcome ${run.contradiction_count ? "alarm" : ""}">${run.cycle_type} · ${outcome(run)}</span>
        </a>
      </li>`,
    )}
  </ol>`;
}

function outcome(run) {
  if (run.state !== "done") return run.state === "running" ? "dreaming…" : "did not finish";
  return `${counted(run.contradiction_count, "contradiction")} in ${counted(run.inputs_considered, "fact")}`;
}
