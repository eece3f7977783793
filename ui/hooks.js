import { send } from "./api.js";
import { useEffect, useRef, useState } from "./html.js";

/** Loads `path`, and again whenever `revision` moves. A burst of changes leads to one more load, not one each. */
export function useLoaded(path, revision) {
  const [loaded, setLoaded] = useState({});
  const loader = useRef({ busy: false, next: null }).current;
  useEffect(() => {
    loader.next = path;
    if (!loader.busy) drain(loader, setLoaded);
  }, [path, revision]);
  return loaded.path === path ? loaded : {};
}

async function drain(loader, setLoaded) {
  loader.busy = true;
  while (loader.next) {
    const path = loader.next;
    loader.next = null;
    try {
      setLoaded({ path, data: await send("GET", path) });
    } catch (error) {
      setLoaded({ path, error: error.message });
    }
  }
  loader.busy = false;
}

/** The screen's state, kept in the fragment so that it can be linked to and gone back to. */
export function usePlace() {
  const read = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const [place, setPlace] = useState(read);
  useEffect(() => addEventListener("hashchange", () => setPlace(read())), []);
  return place;
}

export function linkTo(place) {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
}
