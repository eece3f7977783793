// Changes go to the app one at a time and in order, so that an undo typed straight after a decision finds it made.
import { send } from "./api.js";
import { useEffect, useState } from "./html.js";

/** @typedef {{title: string, lines?: string[], undoable?: boolean, fault?: boolean, lasting?: boolean}} Toast */

const TOAST_MS = 8000;
/** @type {(() => Promise<unknown>)[]} */
const undoers = [];
/** @type {(toast: Toast | null) => void} */
let show = () => {};
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let refusal = "";

/** For a dialog, which covers the toast. */
export const lastRefusal = () => refusal;

export function useToast() {
  const [toast, setToast] = useState(/** @type {Toast | null} */ (null));
  show = setToast;
  useEffect(() => {
    if (!toast || toast.lasting) return undefined;
    const timer = setTimeout(() => setToast(null), TOAST_MS * (toast.fault ? 2 : 1));
    return () => clearTimeout(timer);
  }, [toast]);
  return { toast, close: () => setToast(null) };
}

/** With `lines`, it stays until it is closed. @param {string} title @param {string[]} [lines] */
export function tell(title, lines) {
  show({ title, lines, lasting: Boolean(lines?.length) });
}

/** Resolves to whether it worked. A failure is shown. @param {() => Promise<unknown>} work */
export function attempt(work) {
  const outcome = queue.then(work).then(
    () => true,
    (error) => {
      refusal = error.message;
      show({ title: refusal, fault: true });
      return false;
    },
  );
  queue = outcome;
  return outcome;
}

/** @template {Method} M @template {Address<M>} P @param {M} method @param {P} path @param {BodyOf<M, P>} [body] */
export function change(method, path, body) {
  return attempt(() => send(method, path, body));
}

/** @param {string} title @param {() => Promise<Decision | Decision[]>} work */
export function decide(title, work) {
  return attempt(async () => {
    const made = [await work()].flat();
    offerUndo(title, made.flatMap((decision) => decision.changes), async () => {
      for (const decision of made.reverse()) await send("POST", `/decisions/${decision.id}/undo`);
    });
  });
}

/** @param {string} title @param {string[]} lines @param {() => Promise<unknown>} undoer */
export function offerUndo(title, lines, undoer) {
  undoers.push(undoer);
  show({ title, lines, undoable: true });
}

export function undo() {
  return attempt(async () => {
    const undoer = undoers.pop();
    await undoer?.();
    tell(undoer ? "Undone" : "Nothing to undo");
  });
}
