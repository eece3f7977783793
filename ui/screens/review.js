import { withQuery } from "../api.js";
import { Finding } from "../components/finding.js";
import { Empty, Pending } from "../components/states.js";
import { counted } from "../format.js";
import { useLoaded } from "../hooks.js";
import { html } from "../html.js";

const SHOWN = 100;

export function Review({ place, revision, status, decide }) {
  const { data: findings, error } = useLoaded(
    withQuery("/findings", { project: place.project, limit: SHOWN }),
    revision,
  );
  if (!findings || !status) return html`<${Pending} error=${error} />`;
  const unjudged = status.unjudged_facts > 0 && `No dream has judged ${counted(status.unjudged_facts, "fact")} yet.`;
  return html`<div class="toolbar">
      <h1>Review</h1>
      ${status.open_findings > SHOWN && html`<span class="muted">The best ${SHOWN} of ${status.open_findings}</span>`}
    </div>
    ${findings.map(
      (finding) =>
        html`<${Finding} key=${finding.id} finding=${finding} decide=${decide} showProject=${!place.project} />`,
    )}
    ${
      !findings.length &&
      html`<${Empty} title=${unjudged ? "Nothing found so far" : "Nothing to review"}>
      ${unjudged || "What dreams find waits here until you decide it."}
    <//>`
    }`;
}
