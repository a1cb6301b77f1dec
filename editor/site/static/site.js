// Marks what has expired since the build, and takes a reader from an earlier address to today's.
"use strict";

const today = new Date().toISOString().slice(0, 10);
for (const part of document.querySelectorAll("[data-until]")) part.hidden = today > part.dataset.until;
for (const part of document.querySelectorAll("[data-after]")) part.hidden = today <= part.dataset.after;

const moved = document.querySelector("a#moved");
if (moved) location.replace(moved.href + location.search + location.hash);

const MOST_COMPARED = 4;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
// What "GSM-8K" and "gsm8k" share. A + or a # stays, as it tells "Sums+" from "Sums".
const keyOf = (text) => fold(text).replace(/[^\p{L}\p{N}+#]|\u02bc/gu, "");
const element = (name, properties, ...children) => {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
};
