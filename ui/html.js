import { h, htm } from "./vendor/preact-htm.js";

export const html = htm.bind(h);
// Effects run as the page changes, and not a frame later: on a busy machine keys would be lost, and loads start late.
export { render, useErrorBoundary, useLayoutEffect as useEffect, useRef, useState } from "./vendor/preact-htm.js";
