import { linkTo } from "../../hooks.js";
import { html, useRef } from "../../html.js";
import { Search, useFound } from "./search.js";
import { Session } from "./session.js";

/** What the address holds of a search. It outlasts a change of project, and opening a session. */
export const SEARCH = ["text", "agent", "speaker", "since", "until"];

/** @param {{app: App}} props */
export function Conversations({ app }) {
  const { session, message } = app.place;
  const search = { ...app.place, session: null, message: null };
  // Both are kept here, so that Back finds the results as they were left.
  const found = useFound(app.place);
  const opened = useRef(/** @type {{href: string, text?: string} | null} */ (null));
  if (!session) return html`<${Search} app=${app} found=${found} opened=${opened} />`;
  const passage = opened.current?.href === linkTo({ ...search, session, message }) ? opened.current.text : "";
  return html`<${Session} key=${session} app=${app} id=${session} back=${linkTo(search)} passage=${passage}
    words=${found.data?.words} />`;
}
