// A file has no server to ask, so this repeats `narrow` of status/listing.py on the facets, words
// and orders that were worked out there. The view lives in the URL's fragment.
const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const { rows, orders } = JSON.parse(one("#index").textContent);
const body = one("tbody");
const elements = [...body.rows];
const search = one("[name=q]");
const facets = ["show", "state", "expiry", "category", "person"];
const view = () => ({ show: "all", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });
const address = (filters) => "#" + new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
const mark = (link, isCurrent) => { link.ariaCurrent = isCurrent ? "true" : null; };

function phraseOf(query) {
  const folded = query.normalize("NFKD").toUpperCase().toLowerCase(); // as Python's casefold, but for ς
  const plain = folded.replaceAll("ς", "σ").replace(/\p{M}/gu, "");
  const found = plain.match(/[0-9]+|(?:(?![0-9])[\p{L}\p{N}])+|[+#<>]/gu) ?? [];
  const words = found.map((word) => word.replace(/^0+(?=.)/, "")).join(" ") || query.trim();
  return /\p{Nd}$/u.test(words) ? ` ${words} ` : ` ${words}`;
}

function narrow(filters, order) {
  const phrase = phraseOf(filters.q ?? "");
  const counts = Object.fromEntries(facets.map((facet) => [facet, new Map()]));
  const kept = [];
  for (const index of orders[order].filter((each) => rows[each].words.includes(phrase))) {
    const values = rows[index].facets;
    const failed = facets.filter((facet) => filters[facet] && !values[facet].includes(filters[facet]));
    for (const facet of facets.filter((each) => failed.every((other) => other === each))) {
      for (const value of values[facet]) counts[facet].set(value, (counts[facet].get(value) ?? 0) + 1);
    }
    if (!failed.length) kept.push(elements[index]);
  }
  return { kept, counts };
}

function drawChoice(link, filters, counts) {
  const { facet, value } = link.dataset;
  const count = counts[facet].get(value) ?? 0;
  const isChosen = filters[facet] === value;
  link.href = address({ ...filters, [facet]: isChosen && facet !== "show" ? "" : value });
  link.querySelector("b").textContent = count.toLocaleString("en");
  mark(link, isChosen);
  if (facet === "show") return;
  link.querySelector("rect").setAttribute("width", `${100 * count / Math.max(1, ...counts[facet].values())}%`);
  link.parentElement.hidden = !count && !isChosen;
}

function draw() {
  const filters = view();
  const usual = filters.show === "expiring" ? "expiry" : "urgency";
  const order = Object.hasOwn(orders, filters.sort) ? filters.sort : usual;
  const { kept, counts } = narrow(filters, order);
  body.replaceChildren(...kept);
  for (const link of all("[data-facet]")) drawChoice(link, filters, counts);
  for (const section of all(".facets section")) section.hidden = !all("li:not([hidden])", section).length;
  for (const link of all("[data-sort]")) {
    link.href = address({ ...filters, sort: link.dataset.sort });
    mark(link, link.dataset.sort === order);
  }
  const asked = all(".facets [aria-current] bdi").map((label) => label.textContent);
  if (filters.q) asked.push(`“${filters.q}”`);
  one("#asked").replaceChildren(...asked.map((textContent) => Object.assign(document.createElement("bdi"), { textContent })));
  Object.assign(one("#clear"), { hidden: !asked.length, href: address({ show: filters.show }) });
  one("#shown").textContent = `${kept.length.toLocaleString("en")} page${kept.length === 1 ? "" : "s"}`;
  one("table").hidden = !kept.length;
  one("#nothing").hidden = kept.length > 0;
  search.value = filters.q ?? "";
}

search.addEventListener("input", () => {
  // One search is one step of the history, however many letters it has.
  history[view().q ? "replaceState" : "pushState"](null, "", address({ ...view(), q: search.value }));
  draw();
});
search.form.addEventListener("submit", (event) => event.preventDefault());
for (const link of all(".skip")) {
  link.addEventListener("click", (event) => {
    event.preventDefault(); // following it would replace the view in the fragment
    Object.assign(one(link.hash), { tabIndex: -1 }).focus();
  });
}
addEventListener("hashchange", draw);
draw();
