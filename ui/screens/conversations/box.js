import { Icon } from "../../components/icons.js";
import { linkTo, shiftTo, useElement } from "../../hooks.js";
import { html, useEffect } from "../../html.js";

let called = false;

/** Goes to the search box, from any screen. @param {Place} place */
export function goToBox(place) {
  const here = place.screen === "conversations" ? place : { screen: "conversations", project: place.project };
  called = true;
  location.hash = linkTo({ ...here, session: null, message: null });
  // The browser's own event comes later. What is typed until then would be taken for keys that decide things.
  dispatchEvent(new Event("hashchange"));
}

/** @param {{place: Place, label: string, onDown: () => void}} props */
export function Box({ place, label, onDown }) {
  const box = useElement();
  useEffect(() => {
    // The address lags behind what is being typed, so it is only followed otherwise.
    if (box.current !== document.activeElement) box.current.value = place.text ?? "";
    if (called) box.current.focus();
    if (called) box.current.select();
    called = false;
  }, [place]);
  const press = (/** @type {KeyboardEvent} */ event) => {
    if (event.isComposing || !["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") box.current.blur();
    else onDown();
  };
  return html`<label class="search">
    <${Icon} name="search" />
    <input ref=${box} type="search" aria-label="Search conversations" placeholder=${label} onKeyDown=${press}
      onInput=${(/** @type {Typed} */ event) => shiftTo({ ...place, text: event.currentTarget.value })} />
  </label>`;
}
