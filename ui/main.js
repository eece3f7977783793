import { follow, send, signIn, withQuery } from "./api.js";
import { Banners, Empty, Work } from "./components/states.js";
import { Attention } from "./components/suggestion.js";
import { projectLabel } from "./format.js";
import { linkTo, useLoaded, usePlace } from "./hooks.js";
import { html, render, useEffect, useState } from "./html.js";
import { Dreams } from "./screens/dreams.js";
import { Facts } from "./screens/facts.js";
import { Given } from "./screens/given.js";
import { Monologue } from "./screens/monologue.js";
import { Review } from "./screens/review.js";

const SCREENS = {
  dreams: ["Dreams", Dreams],
  review: ["Review", Review],
  facts: ["Facts", Facts],
  monologue: ["Monologue", Monologue],
  recall: ["Recall", Given],
};
const TOAST_MS = 12_000;

function App() {
  const [connection, setConnection] = useState("connecting");
  const [pulse, setPulse] = useState(null);
  useEffect(() => void follow(setPulse, setConnection), []);
  if (connection === "live") return html`<${Dashboard} pulse=${pulse} />`;
  if (connection === "connecting") return null;
  return html`<main>
    <${Empty} title=${connection === "stopped" ? "Dormouse has stopped" : "Not signed in"}>
      Run <code>dormouse</code> and open the address that it prints, or open the dashboard from the tray.
    <//>
  </main>`;
}

function Dashboard({ pulse }) {
  const place = usePlace();
  const [toast, setToast] = useState(null);
  const { revision } = pulse;
  const projects = useLoaded("/projects", revision).data ?? [];
  const status = useLoaded(withQuery("/status", { project: place.project }), revision).data;
  const screen = Object.hasOwn(SCREENS, place.screen) ? place.screen : "dreams";
  const notify = (text, undo) => setToast({ text, undo });
  useEffect(() => {
    const timer = setTimeout(() => setToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  async function decide(path, body) {
    try {
      const decision = await send("POST", path, body);
      const undo = !decision.action.startsWith("undo") && `/decisions/${decision.id}/undo`;
      notify(decision.changes.join("\n") || (undo ? "Done. No fact changed." : "Undone."), undo);
      return true;
    } catch (error) {
      notify(error.message);
      return false;
    }
  }

  const chooseProject = (event) =>
    (location.hash = linkTo({ ...place, dream: null, session: null, turn: null, project: event.target.value }));
  return html`<header class="top">
      <span class="brand"><img src="icon.png" alt="" />Dormouse</span>
      <nav aria-label="Screens">
        ${Object.entries(SCREENS).map(
          ([
            key,
            [name],
          ]) => html`<a href=${linkTo({ screen: key, project: place.project })} aria-current=${key === screen}>
            ${name}${key === "review" && status?.open_findings > 0 && html`<span class="count">${status.open_findings}</span>`}
          </a>`,
        )}
      </nav>
      <select aria-label="Project" value=${place.project ?? ""} onChange=${chooseProject}>
        <option value="">All projects</option>
        ${projects.map((project) => html`<option value=${project.root}>${projectLabel(project, projects)}</option>`)}
      </select>
      <button class="quiet" onClick=${() => send("PUT", "/pause", { paused: !pulse.paused })}>
        ${pulse.paused ? "Resume" : "Pause"}
      </button>
    </header>
    <main>
      <${Banners} pulse=${pulse} status=${status} />
      <${Attention} suggestions=${status?.attention ?? []} />
      <${SCREENS[screen][1]} ...${{ place, revision, projects, status, decide, notify }} />
    </main>
    <${Work} pulse=${pulse} />
    <div role="status">
      ${
        toast &&
        html`<div class="toast">
        <span>${toast.text}</span>${toast.undo && html`<button onClick=${() => decide(toast.undo)}>Undo</button>`}
      </div>`
      }
    </div>`;
}

await signIn();
// A sign-in address pasted into an open tab changes only the fragment.
addEventListener("hashchange", async () => (await signIn()) && location.reload());
render(html`<${App} />`, document.body);
