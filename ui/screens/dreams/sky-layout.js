// Where things go on the timeline. Places are shares of its width.
import { DAY_MS } from "../../format.js";

// The rest is for what is still to come.
export const PAST = 0.92;
const MOON_WIDTH = 0.035;
export const BAR_WIDTH = 0.012;
const ROWS = 3;
const MOST_TICKS = 8;

/**
 * Joins those that would cover each other.
 * @template T @param {T[]} newestFirst @param {(item: T) => number} place
 */
export function clusters(newestFirst, place) {
  /** @type {T[][]} */
  const groups = [];
  for (const item of newestFirst) {
    const group = groups.at(-1);
    if (group && place(group[0]) - place(item) < MOON_WIDTH) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/**
 * Gives each the first row with room for it, or else the one with the most.
 * @template T @param {T[]} newestFirst @param {(item: T) => number[]} ends
 */
export function stacked(newestFirst, ends) {
  const freeUpTo = Array(ROWS).fill(Infinity);
  return newestFirst.map((item) => {
    const [left, right] = ends(item);
    const free = freeUpTo.findIndex((edge) => edge > right);
    const row = free < 0 ? freeUpTo.indexOf(Math.max(...freeUpTo)) : free;
    freeUpTo[row] = Math.min(left, right - BAR_WIDTH);
    return { item, left, right, row };
  });
}

/** Local midnights, or whole hours within a day. @param {number} start @param {number} end */
export function ticks(start, end) {
  const days = (end - start) / DAY_MS;
  const hours = days > 1 ? 24 * Math.ceil(days / MOST_TICKS) : 24 / MOST_TICKS;
  const found = [];
  const at = new Date(start);
  for (at.setHours(0, 0, 0, 0); at.getTime() < end; at.setHours(at.getHours() + hours)) {
    if (at.getTime() >= start) found.push(at.getTime());
  }
  return found;
}
