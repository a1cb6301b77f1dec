// Lays the benchmarks that the address names side by side.
"use strict";

const pages = new Map(Object.entries(BENCHMARKS.pages));
const movedTo = new Map(Object.entries(BENCHMARKS.moved));
const adder = document.getElementById("adder");
let chosen = [];

function find(typed) {
  const id = movedTo.get(typed) ?? typed, key = keyOf(typed);
  if (pages.has(id)) return id;
  const having = (names) => [...pages].find(([id, page]) => names(id, page).some((name) => keyOf(name) === key))?.[0];
  return having((id, page) => [page.name, id]) ?? having((_, page) => page.aliases);
}

function choose(names) {
  const ids = [...new Set(names.map(find).filter(Boolean))];
  const why = (name) => (BENCHMARKS.retracted.includes(name) ? `${name} was retracted.` : `No benchmark is called “${name}”.`);
  const said = names.filter((name) => !find(name)).map(why);
  if (ids.length > MOST_COMPARED) said.push("Only four fit side by side. Remove one to add another.");
  if (!ids.length) said.push("Add a benchmark here, or tick some in the catalogue.");
  chosen = ids.slice(0, MOST_COMPARED);
  document.getElementById("said").textContent = said.join(" ");
  history.replaceState(null, "", chosen.length ? `?ids=${chosen.join(",")}` : location.pathname);
  draw();
}

function factsOf(page) {
  const hasEnded = page.eligible_until && today > page.eligible_until;
  const fresh = `${page.stale || today > page.expires ? "stale after" : "holds until"} ${page.expires}`;
  return {
    ...page.facts,
    Eligibility: [(hasEnded ? "was " : "") + page.disposition, page.eligible_until ? `until ${page.eligible_until}` : ""],
    Reviewed: [page.reviewed || "not reviewed", fresh],
  };
}

function heading(id) {
  const { name } = pages.get(id);
  const remove = element("button", { className: "plain small", ariaLabel: `Remove ${name}` }, "✕");
  remove.addEventListener("click", () => {
    choose(chosen.filter((each) => each !== id));
    adder.elements.name.focus();
  });
  return element("th", { scope: "col" }, element("a", { href: `benchmarks/${id}/index.html`, dir: "auto" }, name), remove);
}

function cell([value, detail]) {
  const said = value || element("span", { className: "muted" }, "not stated");
  return element("td", { dir: "auto" }, said, detail ? element("small", { className: "muted" }, detail) : "");
}

function draw() {
  const frame = document.getElementById("side-by-side"), columns = chosen.map((id) => factsOf(pages.get(id)));
  const row = (label) => element("tr", {}, element("th", { scope: "row" }, label), ...columns.map((facts) => cell(facts[label])));
  frame.hidden = !chosen.length;
  frame.style.setProperty("--columns", chosen.length);
  frame.firstElementChild.replaceChildren(
    element("thead", {}, element("tr", {}, element("td", {}), ...chosen.map(heading))),
    element("tbody", {}, ...Object.keys(columns[0] ?? {}).map(row)),
  );
}

document.getElementById("names").append(...[...pages.values()].map(({ name }) => new Option(name)));
adder.addEventListener("submit", (event) => {
  event.preventDefault();
  choose([...chosen, adder.elements.name.value.trim()]);
  adder.reset();
});
adder.hidden = false;
choose(new URLSearchParams(location.search).getAll("ids").flatMap((ids) => ids.split(",")).filter(Boolean));
