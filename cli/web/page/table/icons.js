/** Small pictures, so that no font has to have them. */

import { drawing } from "../dom.js";

const STROKES = {
  home: "M3 11.5 12 4l9 7.5M5.5 10v10h4.5v-6h4v6h4.5V10",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  undo: "M8 4 3.5 8.5 8 13M4 8.5h10.5a5.75 5.75 0 0 1 0 11.5H8",
  rules: "M12 6.5C10 5 6.5 4.5 3 5v13.5c3.5-.5 7 0 9 1.5 2-1.5 5.5-2 9-1.5V5c-3.5-.5-7 0-9 1.5V20",
  more: "M4 6.5h16M4 12h16M4 17.5h16",
  close: "M6 6l12 12M18 6 6 18",
  back: "M11 5l-7 7 7 7M4.5 12H20",
  tick: "M4.5 12.5 10 18 19.5 6.5",
  turn: "M7 4.5v15L19.5 12z",
  crown: "M4 19h16l1.5-12-5.5 4.5L12 4l-4 7.5L2.5 7z",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v2M14.5 12.5v2M2 12v3M22 12v3",
  people:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20c0-8 13-8 13 0M16 4.5c3.5 1 3.5 5 0 6M18.5 14.5c2 1 3 3 3 5.5",
  look: "M10.5 17a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13M15.5 15.5 21 21",
  again: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 14",
};

const PICTURES = {
  cube: `<path d="M24 3 43 13v22L24 45 5 35V13z" fill="#fff" stroke="#33291f" stroke-width="2"/>
    <path d="M6 14l18 9.5V44L6 34.5z" fill="#f1e8d3"/><path d="M42 14l-18 9.5V44l18-9.5z" fill="#d9ccb2"/>
    <ellipse cx="24" cy="13.5" rx="4" ry="2.5" fill="#a32a16"/>
    <path d="M11 22.5v.8M19 35v.8M28.5 36v.8M33 29v.8M37.5 22v.8" stroke="#33291f" stroke-width="4.2"/>`,
  cup: `<path d="M14 6h20l6 32H8z" fill="#8a4b26" stroke="#33200f" stroke-width="2"/>
    <path d="M13.5 12h21M18 16l-2 17" stroke="#d9a066" stroke-width="1.5"/>
    <rect x="5" y="36" width="38" height="7" rx="3" fill="#5d3016" stroke="#33200f" stroke-width="2"/>`,
  trophy: `<path d="M13 10H5c0 9 4 13 11 14M35 10h8c0 9-4 13-11 14" fill="none" stroke="#b57d0a" stroke-width="3"/>
    <path d="M12 4h24v12c0 7-4 12-9 13v7h-6v-7c-5-1-9-6-9-13z" fill="#ffcb47" stroke="#b57d0a" stroke-width="2"/>
    <path d="m24 9 2 4.5 5 .5-3.7 3.2 1.1 4.8-4.4-2.5-4.4 2.5 1.1-4.8L17 14l5-.5z" fill="#fff"/>
    <rect x="13" y="36" width="22" height="8" rx="2" fill="#6b4325"/>`,
};

/** @param {keyof typeof STROKES} name */
export const icon = (name) =>
  drawing(
    `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${STROKES[name]}"/></svg>`,
  )[0];

/** @param {keyof typeof PICTURES} name */
export const picture = (name) =>
  drawing(
    `<svg class="${name}" viewBox="0 0 48 48" aria-hidden="true">${PICTURES[name].replace(/>\s+</g, "><")}</svg>`,
  )[0];
