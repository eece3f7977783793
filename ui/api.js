// The token lives in localStorage, which is per port. A cookie would go to every server on 127.0.0.1.
const TOKEN = "dormouse-token";
const RECONNECT_MS = 2000;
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
    token = reply.ok ? (await reply.json()).token : null;
  }
  if (token) storage[TOKEN] = token;
  return true;
}

function request(path, options) {
  return fetch(`/api${path}`, { ...options, headers: { Authorization: `Bearer ${storage[TOKEN]}` } });
}

export async function send(method, path, body) {
  const reply = await request(path, { method, body: body && JSON.stringify(body) });
  const answer = await reply.json();
  if (!reply.ok) throw new Error(`${answer.title} ${answer.remedy}`.trim());
  return answer;
}

export function withQuery(path, query) {
  return `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`;
}

/** Follows the server's events for good. EventSource cannot send a header, so the stream is read by hand. */
export async function follow(onPulse, onConnection) {
  for (;;) {
    let state = "stopped";
    try {
      const reply = await request("/events");
      if (reply.status === 401) state = "signed-out";
      else await readEvents(reply.body.getReader(), onPulse, onConnection);
    } catch {
      // The app has stopped, which the page says.
    }
    onConnection(state);
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

async function readEvents(reader, onPulse, onConnection) {
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop();
    for (const line of lines.filter((text) => text.startsWith("data:"))) {
      onPulse(JSON.parse(line.slice("data:".length)));
      onConnection("live");
    }
  }
}
