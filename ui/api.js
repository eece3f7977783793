// The token lives in localStorage, which is per port. A cookie would go to every server on 127.0.0.1.
const TOKEN = "dormouse-token";
const RECONNECT_MS = 2000;
const READ_TRIES = 3;
// The app's own window is private, and on Linux that leaves it with no localStorage at all.
const storage = globalThis.localStorage ?? {};

/** Takes the token, or a one-time code for it, out of the address. Returns whether there was one. */
export async function signIn() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  let token = fragment.get("token");
  const code = fragment.get("code");
  if (!token && !code) return false;
  for (const secret of ["token", "code"]) fragment.delete(secret);
  history.replaceState(null, "", `${location.pathname}#${fragment}`);
  if (code) {
    const reply = await fetch("/api/sign-in", { method: "POST", headers: { Authorization: `Bearer ${code}` } });
    token = reply.ok ? /** @type {AnswerOf<"POST", "/sign-in">} */ (await reply.json()).token : null;
  }
  if (token) storage[TOKEN] = token;
  return true;
}

/** @param {string} path @param {RequestInit} [options] */
function request(path, options) {
  return fetch(`/api${path}`, { ...options, headers: { Authorization: `Bearer ${storage[TOKEN]}` } });
}

/** @param {number} milliseconds */
export function rest(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A read whose connection drops is tried again. A change is not, since it may have been made.
 * @template {Method} M @template {Address<M>} P
 * @param {M} method @param {P} path @param {BodyOf<M, P>} [body] @param {AbortSignal} [signal]
 * @returns {Promise<AnswerOf<M, P>>}
 */
export async function send(method, path, body, signal) {
  for (let triesLeft = method === "GET" ? READ_TRIES - 1 : 0; ; triesLeft--) {
    const reply = await request(path, { method, body: JSON.stringify(body), signal })
      .then(async (response) => ({ ok: response.ok, status: response.status, answer: await response.json() }))
      .catch(() => null);
    if (reply?.ok) return reply.answer;
    if (reply) throw refusal(reply.answer, reply.status);
    if (!triesLeft || signal?.aborted) throw new Error("Dormouse is not answering.");
    await rest(RECONNECT_MS);
  }
}

/** @param {Schemas["Failure"]} failure @param {number} status */
function refusal({ title, remedy }, status) {
  return Object.assign(new Error(`${title} ${remedy}`.trim()), { status });
}

/** Leaves out what is empty. @param {Query} query */
export function encoded(query) {
  return new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
}

/** @template {PathOf<"GET">} P @param {P} path @param {QueryOf<P>} query @returns {`${P}?${string}`} */
export function withQuery(path, query) {
  return `${path}?${encoded(query)}`;
}

/**
 * Follows the server's events for good. EventSource cannot send a header, so the stream is read by hand.
 * A browser keeps six connections to one server among all its tabs, so a hidden tab gives its own up.
 * @param {(pulse: Pulse) => void} onPulse @param {(state: string) => void} onConnection
 */
export async function follow(onPulse, onConnection) {
  for (;;) {
    let state = "stopped";
    const stream = new AbortController();
    document.addEventListener("visibilitychange", () => document.hidden && stream.abort(), { signal: stream.signal });
    try {
      const reply = await request("/events", { signal: stream.signal });
      if (reply.status === 401) state = "signed-out";
      else if (reply.body) await readEvents(reply.body.getReader(), onPulse, onConnection);
    } catch {
      // The app has stopped, or the tab is hidden.
    }
    const hidden = stream.signal.aborted;
    stream.abort();
    if (!hidden) onConnection(state);
    await (hidden ? inView() : rest(RECONNECT_MS));
  }
}

async function inView() {
  if (!document.hidden) return;
  await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
}

/**
 * @param {ReadableStreamDefaultReader<Uint8Array>} reader
 * @param {(pulse: Pulse) => void} onPulse @param {(state: string) => void} onConnection
 */
async function readEvents(reader, onPulse, onConnection) {
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines.filter((text) => text.startsWith("data:"))) {
      onPulse(JSON.parse(line.slice("data:".length)));
      onConnection("live");
    }
  }
}
