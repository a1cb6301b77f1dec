// Filters and search for the catalogue, and the marks on what has expired since the build.
"use strict";

const today = new Date().toISOString().slice(0, 10);
for (const part of document.querySelectorAll("[data-until]")) part.hidden = today > part.dataset.until;
for (const part of document.querySelectorAll("[data-after]")) part.hidden = today <= part.dataset.after;

const form = document.querySelector("form.finder");
if (form) setUpCatalogue();

function setUpCatalogue() {
  const MOST_MENTIONS = 20;
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const catalogue = document.getElementById("catalogue");
  const entries = new Map();
  for (const row of catalogue.children) {
    const [name, summary] = [...row.querySelectorAll("a, p")].map((part) => fold(part.textContent));
    entries.set(row.dataset.id, { row, name, text: `${row.dataset.id} ${name} ${summary} ${fold(row.dataset.words)}` });
  }
  const controls = [...form.elements].filter((control) => control.name);
  const mentions = document.getElementById("mentions");
  const nothing = document.getElementById("nothing");
  // A page that is opened from the disk may not load the full-text index.
  const indexes = location.protocol === "file:" ? 0 : Number(form.dataset.indexes);
  let latest = 0;
  let loading;

  async function update() {
    const turn = ++latest;
    const chosen = controls.filter((control) => control.value).map(({ name, value }) => [name, value]);
    const filters = chosen.filter(([name]) => name !== "q");
    const query = form.elements.q.value.trim();
    catalogue.replaceChildren(...matches(fold(query), filters));
    form.querySelector("[type=reset]").hidden = !chosen.length;
    history.replaceState(null, "", chosen.length ? `?${new URLSearchParams(chosen)}` : location.pathname);
    if (!query || !indexes) return report([]);
    report([], "; searching the text…");
    try {
      const found = await mentionsOf(query, filters);
      if (turn === latest) report(found);
    } catch {
      if (turn === latest) report([], "; the text could not be searched. Reload to try again.");
    }
  }

  // The benchmark of that very name comes first, then those with it in their name, then the rest.
  function matches(query, filters) {
    const words = query.split(/\s+/);
    const fits = ({ row, text }) =>
      filters.every(([name, value]) => row.dataset[name] === value) && words.every((word) => text.includes(word));
    const rank = ({ name }) => (name === query) + name.includes(query);
    return [...entries.values()].filter(fits).sort((one, other) => rank(other) - rank(one)).map(({ row }) => row);
  }

  async function loadIndexes() {
    const pagefind = await import("./pagefind/0/pagefind.js");
    const others = Array.from({ length: indexes - 1 }, (_, n) => new URL(`pagefind/${n + 1}/`, location.href));
    await Promise.all(others.map((url) => pagefind.mergeIndex(url.href)));
    return pagefind;
  }

  async function mentionsOf(query, filters) {
    const pagefind = await (loading ??= loadIndexes());
    const search = await pagefind.debouncedSearch(query, { filters: Object.fromEntries(filters) }, 150);
    const best = (search?.results ?? []).slice(0, MOST_MENTIONS + Math.min(catalogue.children.length, MOST_MENTIONS));
    const pages = await Promise.all(best.map((result) => result.data()));
    return pages.filter((page) => !entries.get(page.meta.id).row.isConnected).slice(0, MOST_MENTIONS).map(mention);
  }

  // The row is the catalogue's own, and only the text of the excerpt is taken: neither can be markup.
  function mention(page) {
    const row = entries.get(page.meta.id).row.cloneNode(true);
    const parts = new DOMParser().parseFromString(page.excerpt, "text/html").body.childNodes;
    const marked = (text) => Object.assign(document.createElement("mark"), { textContent: text });
    const words = [...parts].map((part) => (part.nodeName === "MARK" ? marked(part.textContent) : part.textContent));
    row.querySelector("p").replaceChildren("… ", ...words, " …");
    return row;
  }

  function report(found, unfinished = "") {
    const count = catalogue.children.length;
    const more = found.length ? `, and ${found.length} more in the full text` : unfinished;
    form.querySelector("output").value = `${count.toLocaleString("en")} of ${entries.size.toLocaleString("en")} shown${more}`;
    mentions.querySelector("ul").replaceChildren(...found);
    mentions.hidden = !found.length;
    nothing.hidden = Boolean(count || more);
  }

  const asked = new URLSearchParams(location.search);
  for (const control of controls) control.value = asked.get(control.name) ?? "";
  form.addEventListener("input", update);
  form.addEventListener("reset", () => setTimeout(update));
  form.addEventListener("submit", (event) => event.preventDefault());
  nothing.querySelector("span").hidden = indexes > 0;
  form.hidden = false;
  update();
}
