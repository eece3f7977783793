import { h, htm } from "./vendor/preact-htm.js";

export const html = htm.bind(h);
export { render, useEffect, useRef, useState } from "./vendor/preact-htm.js";
