// The cursor, the selection and the keys of Today.
import { decide } from "../../actions.js";
import { send } from "../../api.js";
import { useRef, useState } from "../../html.js";
import { useKeys } from "../../keys.js";

/** @typedef {ReturnType<typeof useTriage>} Triage */

/** @param {Item[][]} groups @param {number} loadedAt when the load that gave these items began */
export function useTriage(groups, loadedAt) {
  // In a ref, so that keys typed faster than the screen is drawn each see what the last one did.
  const state = useRef({ key: "", place: 0, picked: new Set(), decidedAt: new Map() }).current;
  const [, setDraws] = useState(0);
  // Not kept in the card, since that of a repeated correction is replaced once it has a fact.
  const [promoting, promote] = useState(/** @type {object | null} */ (null));
  const redraw = () => setDraws((draws) => draws + 1);

  // A decided item goes at once. It is back if a load that began afterwards still has it.
  const isShown = (/** @type {Item} */ item) => !(state.decidedAt.get(item.key) > loadedAt);
  const shown = () => groups.flat().filter(isShown);
  const picked = () => shown().filter((item) => state.picked.has(item.key));

  /** @returns {Item | undefined} */
  function current(step = 0) {
    const items = shown();
    const found = items.findIndex((item) => item.key === state.key);
    state.place = Math.max(0, Math.min(items.length - 1, (found < 0 ? state.place : found) + step));
    state.key = items[state.place]?.key ?? "";
    return items[state.place];
  }

  function move(step = 0) {
    const card = document.getElementById(current(step)?.key ?? "");
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
    redraw();
  }

  /** @param {Item[]} items @param {Choice} choice */
  async function choose(items, choice) {
    if (items.length === 1) point(items[0]);
    const mark = (/** @type {number} */ at) => items.forEach((item) => state.decidedAt.set(item.key, at));
    mark(Infinity);
    items.forEach((item) => state.picked.delete(item.key));
    move();
    const title = items.length > 1 ? `${choice.done}: ${items.length}` : choice.done;
    mark((await decide(title, () => submit(items, choice))) ? performance.now() : 0);
    redraw();
  }

  /** Picks them all, or drops them if all are picked. @param {Item[]} items */
  function toggle(items) {
    const all = items.every((item) => state.picked.has(item.key));
    items.forEach((item) => (all ? state.picked.delete(item.key) : state.picked.add(item.key)));
    redraw();
  }

  const targets = () => (picked().length ? picked() : shown().filter((item) => item.key === current()?.key));
  const press = (/** @type {string} */ key) => () => {
    const choice = shared(targets()).find((one) => one.key === key);
    return choice && choose(targets(), choice);
  };
  useKeys({
    ...Object.fromEntries(groups.flat().flatMap((item) => item.choices.map(({ key }) => [key, press(key)]))),
    j: () => move(1),
    k: () => move(-1),
    x: () => toggle(shown().filter((item) => item.key === current()?.key)),
    X: () => toggle(groups.find((group) => group.some((item) => item.key === state.key))?.filter(isShown) ?? []),
    e: () => click(".edit"),
    w: () => click(".write"),
    Escape: () => toggle(picked()),
  });

  const point = (/** @type {Item} */ item) => {
    if (isShown(item)) state.key = item.key;
    redraw();
  };
  return { cursor: current()?.key, picked: picked(), isShown, point, toggle, choose, promoting, promote };
}

/** Presses the last such button on the current card. @param {string} selector */
function click(selector) {
  const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`article.current ${selector}`)]);
  buttons.at(-1)?.click();
}

/** The choices that every one of these items has. @param {Item[]} items */
export function shared(items) {
  const fits = (/** @type {Choice} */ choice) => (/** @type {Item} */ item) =>
    item.choices.some((own) => own.value === choice.value);
  return (items[0]?.choices ?? []).filter((choice) => items.every(fits(choice)));
}

/** @param {Item[]} items @param {Choice} choice */
async function submit(items, choice) {
  if (items[0].kind === "finding") {
    const resolution = /** @type {Resolution} */ (choice.value);
    return send("POST", "/findings/resolve", { ids: items.map((item) => item.id), resolution });
  }
  const ruling = /** @type {Ruling} */ (choice.value);
  return send("POST", "/facts/rulings", { ids: await Promise.all(items.map(factId)), ruling });
}

/** A repeated correction has no fact until something is decided about it. @param {Item} item */
export async function factId(item) {
  return item.kind === "correction" ? (await send("POST", `/monologue/${item.id}/propose`)).id : item.id;
}
