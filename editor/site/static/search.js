// Filters and searches the catalogue, and gathers the benchmarks to compare.
"use strict";

const MOST_MENTIONS = 20;
const form = document.querySelector("form.finder");
const catalogue = document.getElementById("catalogue");
const controls = [...form.elements].filter((control) => control.name);
// A page that is opened from the disk may not load the full-text index.
const indexes = location.protocol === "file:" ? 0 : Number(form.dataset.indexes);

// Each word's key, whole and from each of its parts on, so that "bench" finds "Sum-Bench".
function keysIn(text, separator = /\s+/) {
  return text.split(separator).flatMap((word) => {
    const parts = word.split(/[^\p{L}\p{N}\p{M}+#]+|(?<=\p{Ll})(?=\p{Lu})/u).map(keyOf);
    return parts.map((_, start) => parts.slice(start).join(""));
  });
}

function hasEach(keys, query) {
  const singulars = (word) => (word.length > 3 ? [word.replace(/s$/, ""), word.replace(/es$/, "")] : []);
  const has = (word) => keys.some((key) => key.startsWith(word) || singulars(word).includes(key));
  return query.split(/\s+/).map(keyOf).filter(Boolean).every(has);
}

const entries = new Map([...catalogue.children].map((row) => {
  const { names, words, facets } = JSON.parse(row.dataset.find);
  return [row.dataset.id, { row, names, words, facets, keys: names.map(keyOf) }];
}));

// Its very name counts most, then an alias or an id, then a part of one, then any other words.
function rank(entry, query, key) {
  if (entry.keys.includes(key)) return entry.keys[0] === key ? 5 : 4;
  if (entry.keys.some((each) => each.startsWith(key))) return 3;
  entry.parts ??= keysIn(entry.names.join("\n"), "\n");
  if (entry.parts.some((part) => part.startsWith(key))) return 2;
  entry.text ??= keysIn([...entry.names, ...entry.words, entry.row.querySelector("p").textContent].join(" "));
  return hasEach(entry.text, query) || entry.words.some((word) => keyOf(word) === key) ? 1 : 0;
}

let latest = 0;
async function update() {
  const turn = ++latest;
  const chosen = controls.filter((control) => control.value).map(({ name, value }) => [name, value]);
  const filters = chosen.filter(([name]) => name !== "q");
  const query = form.elements.q.value.trim(), key = keyOf(query);
  const found = [...entries.values()].map((entry) => [query ? key && rank(entry, query, key) : 1, entry]).filter(([rank]) => rank);
  const fitting = found.filter(([, { facets }]) => filters.every(([name, value]) => facets[name].includes(value)));
  catalogue.replaceChildren(...fitting.sort(([one], [other]) => other - one).map(([, { row }]) => row));
  form.querySelector("[type=reset]").hidden = !chosen.length;
  history.replaceState(null, "", chosen.length ? `?${new URLSearchParams(chosen)}` : location.pathname);
  sayIfUnknown(query, found.some(([rank, { words }]) => rank > 1 || words.map(keyOf).includes(key)));
  if (!key || !indexes) return report([]);
  report([], "; searching the text…");
  try {
    const mentions = await mentionsOf(query, filters);
    if (turn === latest) report(mentions);
  } catch {
    if (turn === latest) report([], "; the text could not be searched. Reload to try again.");
  }
}

function sayIfUnknown(query, isKnown) {
  const notices = [...document.querySelectorAll("[data-retracted]")], key = keyOf(query);
  // Many a name is "Short (and its long form)", and a reader types either.
  const namesOf = (notice) => JSON.parse(notice.dataset.retracted).flatMap((name) => [name, ...name.split(/[()]/)]);
  const named = key && notices.find((each) => namesOf(each).map(keyOf).includes(key));
  for (const each of notices) each.hidden = each !== named;
  const unknown = document.getElementById("unknown");
  unknown.hidden = !query || isKnown || Boolean(named);
  unknown.querySelector("bdi").textContent = query;
}

async function loadIndexes() {
  const pagefind = await import("./pagefind/0/pagefind.js");
  const others = Array.from({ length: indexes - 1 }, (_, n) => new URL(`pagefind/${n + 1}/`, location.href));
  await Promise.all(others.map((url) => pagefind.mergeIndex(url.href)));
  return pagefind;
}

let loading;
async function mentionsOf(query, filters) {
  const pagefind = await (loading ??= loadIndexes());
  const search = await pagefind.debouncedSearch(query, { filters: Object.fromEntries(filters) }, 150);
  const best = (search?.results ?? []).slice(0, MOST_MENTIONS + Math.min(catalogue.children.length, MOST_MENTIONS));
  const pages = await Promise.all(best.map((result) => result.data()));
  // For a word that it lacks, Pagefind offers any that is the start of it.
  const isMention = (page) => !entries.get(page.meta.id).row.isConnected && hasEach(keysIn(page.content), query);
  return pages.filter(isMention).slice(0, MOST_MENTIONS).map(mention);
}

// The row is the catalogue's own, and only the text of the excerpt is taken: neither can be markup.
function mention(page) {
  const row = entries.get(page.meta.id).row.cloneNode(true);
  const parts = new DOMParser().parseFromString(page.excerpt, "text/html").body.childNodes;
  const words = [...parts].map((part) => (part.nodeName === "MARK" ? element("mark", {}, part.textContent) : part.textContent));
  row.querySelector("p").replaceChildren("… ", ...words, " …");
  return row;
}

function report(found, unfinished = "") {
  const count = catalogue.children.length, mentions = document.getElementById("mentions");
  const more = found.length ? `, and ${found.length} more in the full text` : unfinished;
  form.querySelector("output").value = `${count.toLocaleString("en")} of ${entries.size.toLocaleString("en")} shown${more}`;
  mentions.querySelector("ul").replaceChildren(...found);
  mentions.hidden = !found.length;
  document.getElementById("nothing").hidden = Boolean(count || more);
  showPicks();
}

const picked = new Set(JSON.parse(sessionStorage.getItem("compared") ?? "[]").filter((id) => entries.has(id)));
function showPicks() {
  for (const box of document.querySelectorAll(".pick input")) {
    box.checked = picked.has(box.closest("li").dataset.id);
    box.disabled = !box.checked && picked.size >= MOST_COMPARED;
  }
  const tray = document.getElementById("tray");
  tray.hidden = !picked.size;
  tray.querySelector("span").textContent = [...picked].map((id) => entries.get(id).names[0]).join(", ");
  tray.querySelector("a").href = `compare.html?ids=${[...picked].join(",")}`;
  sessionStorage.setItem("compared", JSON.stringify([...picked]));
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".pick input")) return;
  picked[target.checked ? "add" : "delete"](target.closest("li").dataset.id);
  showPicks();
});
document.querySelector("#tray button").addEventListener("click", () => {
  picked.clear();
  showPicks();
});

const asked = new URLSearchParams(location.search);
for (const control of controls) control.value = asked.get(control.name) ?? "";
form.addEventListener("input", update);
form.addEventListener("reset", () => setTimeout(update));
form.addEventListener("submit", (event) => event.preventDefault());
document.querySelector("#nothing span").hidden = indexes > 0;
form.hidden = false;
update();
