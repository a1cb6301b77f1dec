// What is typed outlives a reload, and is dropped only once the desk has taken it.
import { $, $$, textOf, unfold } from "./reading.js";

const TYPED = "textarea, select, input:not([type=hidden], [required])";
const draftsKey = `drafts ${location.pathname.replace(/(\/pages\/[^/]+)\/[a-z-]+$/, "$1")}`;
const drafts = JSON.parse(sessionStorage.getItem(draftsKey) ?? "{}");
const valueIn = (input) => (input.type === "checkbox" ? "checked" : "value");

export function setDraft(id, draft) {
  drafts[id] = draft;
  sessionStorage.setItem(draftsKey, JSON.stringify(drafts));
}

// `at` names the selection that a comment was started on.
export function saveDraft(form, at = drafts[form.id]?.at) {
  const entries = $$(TYPED, form).map((input) => [input.name, input[valueIn(input)]]);
  setDraft(form.id, { ...Object.fromEntries(entries), at, places: placesOf(form.elements.quote?.value) });
}

const wordsOf = (draft = {}) => [draft.text, draft.note, draft.reason, draft.suggestion].filter((each) => each?.trim()).join("\n");
const unsent = () => Object.keys(drafts).filter((id) => wordsOf(drafts[id]));

export function discard(ids) {
  for (const id of ids) {
    setDraft(id, undefined);
    const form = document.getElementById(id);
    if (form) for (const input of $$(TYPED, form)) input[valueIn(input)] = "";
  }
  showOrphans();
}

// What was typed about other words is set aside, and comes back when they are selected again.
export function swapDraft(form, at) {
  const old = drafts[form.id];
  if (old?.at && old.at !== at) {
    setDraft(old.at, old);
    discard([form.id]);
  }
  if (drafts[at] && !wordsOf(drafts[form.id])) {
    fill(form, drafts[at]);
    discard([at]);
  }
  saveDraft(form, at);
}

export const orphans = () => unsent().filter((id) => !document.getElementById(id));

function showOrphans() {
  $("#orphans").hidden = !orphans().length;
  $("#orphans pre").textContent = orphans().map((id) => wordsOf(drafts[id])).join("\n\n");
}

// Tells whether a decision may go ahead, asking first if it would leave typed words behind.
export async function mayDecide(form, showForm) {
  const ids = unsent().filter((id) => id !== form.id), dialog = $("#unsent");
  if (!ids.length) return true;
  $("pre", dialog).textContent = ids.map((id) => wordsOf(drafts[id])).join("\n\n");
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue === "discard") discard(ids);
  if (dialog.returnValue === "back") showForm(document.getElementById(ids[0]) ?? $("#orphans"));
  return dialog.returnValue === "discard";
}

// Returns each place of some words in the page, with the letters around it.
function placesOf(quote) {
  if (!quote || !$(".paper")) return "";
  const all = new Range();
  all.selectNodeContents($(".paper"));
  const between = textOf(all).split(quote);
  return between.slice(1).map((rest, index) => between[index].slice(-20) + rest.slice(0, 20)).join("\n");
}

export function fill(form, values) {
  const { on } = form.elements;
  if (values.on && ![...on.options].some((option) => option.value === values.on)) on.add(new Option(values.on));
  for (const input of $$(TYPED, form)) if (input.name in values) input[valueIn(input)] = values[input.name] ?? "";
}

export function restoreDrafts() {
  for (const [id, draft] of Object.entries(drafts)) {
    const form = draft && document.getElementById(id);
    // After an edit near them, "the second place" may be other words.
    if (form) fill(form, draft.places === placesOf(draft.quote) ? draft : { ...draft, match: "" });
    if (form && wordsOf(draft)) unfold(form);
  }
  showOrphans();
}
