import { Finding } from "../components/finding.js";
import { Empty, Pending } from "../components/states.js";
import { clock, counted, day, lastName } from "../format.js";
import { useLoaded } from "../hooks.js";
import { html } from "../html.js";

const TRIGGERS = {
  manual: "you asked for it",
  session_end: "a session ended",
  backfill: "first look at this project",
  new_facts: "new facts had piled up",
  weekly: "weekly",
};
const FADING = {
  FUZZY: "This report is fading: only its strongest findings are left, without quotes.",
  VAGUE: "Little is left of this report.",
  GONE: "This report has faded away.",
};

function Seeds({ seeds }) {
  return html`<div class="seeds">
    <p class="muted">Seeds: what the last sessions left unsettled, and this dream dwelt on</p>
    <ul>
      ${seeds.map(
        (seed) => html`<li>
          ${seed.text} <span class="muted">${seed.kind.replaceAll("_", " ")}, ${counted(seed.fact_ids.length, "fact")}</span>
        </li>`,
      )}
    </ul>
  </div>`;
}

export function Report({ id, revision, decide }) {
  const { data: report, error } = useLoaded(`/dreams/${id}`, revision);
  if (!report) return html`<${Pending} error=${error} />`;
  if (report.state === "running") return html`<${Empty} title="Dreaming…">The report will appear here.<//>`;
  if (report.state === "failed") return html`<${Empty} title="This dream did not finish">${report.fault}<//>`;
  const figures = [
    ["Facts considered", report.inputs_considered],
    ["Contradictions", report.contradiction_count],
    ["Tone", report.tone],
    ["Shape", report.shape],
  ];
  return html`<section class="report" aria-label="Dream report">
    <header>
      <h2>A ${report.cycle_type} dream about ${lastName(report.project)}</h2>
      <span class="clarity" title="Gone on ${day(report.expires_at)}">[${report.clarity}]</span>
    </header>
    <p class="muted">${day(report.started_at)}, ${clock(report.started_at)} · ${TRIGGERS[report.trigger]}</p>
    <dl>
      ${figures.map(([name, value]) => value !== null && html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
      ${
        report.themes.length > 0 &&
        html`<div class="themes">
        <dt>Themes</dt>
        <dd>${report.themes.map((theme) => html`<span class="chip">${theme}</span>`)}</dd>
      </div>`
      }
    </dl>
    ${report.seeds.length > 0 && html`<${Seeds} seeds=${report.seeds} />`}
    ${
      report.not_judged > 0 &&
      html`<p class="banner">Not compared, because the judge reads only English: ${counted(report.not_judged, "fact")}.</p>`
    }
    ${
      report.clarity !== "CLEAR" &&
      html`<p class="muted">${FADING[report.clarity]} Open findings stay under Review until you decide them.</p>`
    }
    ${report.findings.map((finding) => html`<${Finding} key=${finding.id} finding=${finding} decide=${decide} />`)}
    ${
      report.clarity === "CLEAR" &&
      !report.findings.length &&
      html`<p class="empty muted">No conflicts were found among the facts compared.</p>`
    }
  </section>`;
}
