// Enhances the page screen. All of it works without this script, by links and plain forms.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const POLL_MS = 1000;
const TYPED = "textarea, select, input:not([type=hidden], [required])";
const BLOCKS = "p, ul, ol, li, div, blockquote, pre, tbody, tr, th, td, h2, h3, h4, h5, h6";
const NOT_WORDS = "del, .unseen, .as-written, sup, .box";
const announce = (text) => { $("#announcer").textContent = text; };

// Drafts: what is typed outlives a reload, and is dropped only once the desk has taken it.

const draftsKey = `drafts ${location.pathname.split("/")[2]}`;
const drafts = JSON.parse(sessionStorage.getItem(draftsKey) ?? "{}");
const valueIn = (input) => (input.type === "checkbox" ? "checked" : "value");

function setDraft(id, draft) {
  drafts[id] = draft;
  sessionStorage.setItem(draftsKey, JSON.stringify(drafts));
}

function saveDraft(form) {
  const entries = $$(TYPED, form).map((input) => [input.name, input[valueIn(input)]]);
  setDraft(form.id, { ...Object.fromEntries(entries), places: placesOf(form.elements.quote?.value) });
}

// Returns each place of some words in the page, with the letters around it.
function placesOf(quote) {
  if (!quote || !$(".paper")) return "";
  const all = new Range();
  all.selectNodeContents($(".paper"));
  const between = textOf(all).split(quote);
  return between.slice(1).map((rest, index) => between[index].slice(-20) + rest.slice(0, 20)).join("\n");
}

function fill(form, values) {
  const { on } = form.elements;
  if (values.on && ![...on.options].some((option) => option.value === values.on)) on.add(new Option(values.on));
  for (const input of $$(TYPED, form)) if (input.name in values) input[valueIn(input)] = values[input.name] ?? "";
}

function restoreDrafts() {
  $("#orphans").hidden = true;
  $("#orphans pre").replaceChildren();
  for (const [id, draft = {}] of Object.entries(drafts)) {
    const form = document.getElementById(id);
    const words = [draft.text, draft.note, draft.reason, draft.suggestion].filter(Boolean).join("\n");
    // After an edit near them, "the second place" may be other words.
    if (form) fill(form, draft.places === placesOf(draft.quote) ? draft : { ...draft, match: "" });
    if (form && words) form.closest("details").open = true;
    if (!form && words) {
      $("#orphans").hidden = false;
      $("#orphans pre").append(`${words}\n`);
    }
  }
}

// Choosing a claim or a thread marks it in the page, and shows its card beside it.

let chosen = null;
const marksOf = (card) => $$(`[data-mark="at-${card.id}"]`);

function choose(card, { reveal = true } = {}) {
  for (const each of $$(".chosen")) each.classList.remove("chosen");
  chosen = card;
  if (!card) return;
  const marks = marksOf(card);
  for (const each of [card, ...marks, ...$$(`.doubts a[href="#${card.id}"]`)]) each.classList.add("chosen");
  for (const each of [card, ...marks]) each.closest("details")?.setAttribute("open", "");
  if (reveal) marks[0]?.scrollIntoView({ block: "center" });
  showBeside(card);
  card.focus({ preventScroll: true });
}

function showBeside(element) {
  const beside = $(".beside"), box = element.getBoundingClientRect(), frame = beside.getBoundingClientRect();
  const bottom = Math.min(frame.bottom, innerHeight);
  if (box.top < frame.top || box.bottom > bottom) beside.scrollTop += box.top - frame.top - 48;
}

function close() {
  const mark = chosen && marksOf(chosen)[0];
  choose(null);
  $("#compose").open = false;
  if (mark) Object.assign(mark, { tabIndex: -1 }).focus({ preventScroll: true });
}

const after = (items, current, by) => items.at(items.includes(current) ? (items.indexOf(current) + by) % items.length : Math.min(by, 0));

function stepClaims(by) {
  const doubts = $$("#steps a").map((link) => $(link.hash));
  if (!doubts.length) return announce("No claim needs a look.");
  getSelection().removeAllRanges();
  choose(after(doubts, chosen, by));
  announce(`${doubts.indexOf(chosen) + 1} of ${doubts.length}`);
}

// Selecting: with the pointer, or block by block with j and k. Shift and the arrows adjust it.

let block = null;

function stepBlocks(by) {
  const blocks = $$(".paper :is(dd, .sources li), .paper .prose :is(p, td, pre)").filter((each) => each.offsetParent);
  const inView = blocks.find((each) => each.getBoundingClientRect().top > 0);
  block = blocks.includes(block) ? after(blocks, block, by) : inView;
  if (!block) return;
  choose(null);
  block.tabIndex = -1;
  block.focus({ preventScroll: true });
  block.scrollIntoView({ block: "center" });
  getSelection().selectAllChildren(block);
}

function selection() {
  const selected = getSelection();
  const range = selected.isCollapsed ? null : selected.getRangeAt(0);
  return range && $(".paper")?.contains(range.commonAncestorContainer) ? range : null;
}

function textOf(range) {
  const copy = range.cloneContents();
  for (const each of $$(NOT_WORDS, copy)) each.remove();
  for (const each of $$(BLOCKS, copy)) if (each.previousSibling) each.before(" ");
  return copy.textContent.replace(/\s+/g, " ");
}

// Returns the selected words and the rest of their section or field, which tells like words apart.
function inContext(selected, section, staysInside) {
  const range = selected.cloneRange();
  if (staysInside && !section.contains(range.startContainer)) range.setStart(section, 0);
  if (staysInside && !section.contains(range.endContainer)) range.setEnd(section, section.childNodes.length);
  const [head, tail] = [new Range(), new Range()];
  head.selectNodeContents(section);
  head.setEnd(range.startContainer, range.startOffset);
  tail.selectNodeContents(section);
  tail.setStart(range.endContainer, range.endOffset);
  return { before: textOf(head), words: textOf(range), after: textOf(tail) };
}

async function compose() {
  const form = $("#comment"), mark = chosen && marksOf(chosen)[0];
  let range = selection();
  if (!range && mark) {
    (range = new Range()).selectNodeContents(mark);
    range.setEndAfter(marksOf(chosen).at(-1));
  }
  choose(null);
  $("#compose").open = true;
  showBeside($("#compose"));
  form.elements.text.focus({ preventScroll: true });
  if (range) await aim(form, range);
}

async function aim(form, range) {
  const start = range.startContainer.closest ? range.startContainer : range.startContainer.parentElement;
  const place = start.closest("[data-path]"), isProse = place?.closest(".prose");
  const on = isProse ? "" : (place?.dataset.path ?? "");
  const value = isProse || place?.matches("span") ? place : place && $(":scope > dd", place);
  let target = { on, quote: "", match: "" };
  const holder = range.commonAncestorContainer;
  fill(form, target);
  if (value && range.intersectsNode(value) && !(holder.closest ? holder : holder.parentElement).closest(NOT_WORDS)) {
    const body = new URLSearchParams({ on, path: place.dataset.path, ...inContext(range, value, !isProse) });
    target = { ...target, ...(await (await fetch(`${home.url}/locate`, { method: "POST", body })).json()) };
  }
  fill(form, target);
  saveDraft(form);
}

// The screen is drawn again in place, after an action and when the file changes.

let busy = false;

function redraw(html) {
  const fresh = $("#main", new DOMParser().parseFromString(html, "text/html"));
  const focused = document.activeElement, top = $(".beside")?.scrollTop, scrolled = scrollY;
  for (const each of $$("details[id]")) $(`#${each.id}`, fresh)?.toggleAttribute("open", each.open);
  const [formId, caret] = [focused.form?.id, [focused.selectionStart, focused.selectionEnd]];
  if (!$("#screen", fresh)) fresh.append($("#orphans"));
  $("#main").replaceWith(fresh);
  chosen = block = null;
  scrollTo(0, scrolled);
  restoreDrafts();
  if (!$("#screen")) return;
  home.seen = $("#screen").dataset.seen;
  history.replaceState(null, "", addressOf(home.seen)); // a reload then says what was read
  $(".beside").scrollTop = top;
  const again = document.getElementById(formId)?.elements[focused.name];
  again?.focus?.({ preventScroll: true });
  if (caret[0] != null) again?.setSelectionRange(...caret);
}

function addressOf(seen) {
  const url = new URL(home.url + home.query, location);
  url.searchParams.set("seen", seen);
  return url;
}

const refresh = async (seen) => (await fetch(addressOf(seen))).text();

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  const answer = await fetch(form.action, { method: "POST", body, headers: { "X-Script": "yes" } });
  if (answer.status === 403) throw new Error("the desk was started anew");
  if (answer.status !== 204) {
    redraw(await answer.text());
    return $("#refusal")?.focus();
  }
  setDraft(form.id, undefined);
  const to = new URL(answer.headers.get("Location"), location);
  if (to.pathname !== home.url) return location.assign(to);
  form.closest("details")?.removeAttribute("open");
  redraw(await refresh(to.searchParams.get("seen") ?? home.seen));
  announce("Saved.");
  to.hash ? choose($(to.hash), { reveal: false }) : $("[role=status].notice")?.scrollIntoView();
}

async function poll() {
  const shown = $("#screen")?.dataset ?? {};
  const answer = await fetch(`${home.url}/revision`);
  if (!answer.ok) throw new Error("the desk was started anew");
  const revision = await answer.text();
  if (revision === (shown.revision ?? home.revision)) return;
  home.revision = revision;
  const html = await refresh(home.seen);
  if (busy || $("#screen")?.dataset.revision !== shown.revision) return;
  redraw(html);
  announce("The page was drawn again, as it has changed.");
}

const reach = (work) => work.then(() => { $("#offline").hidden = true; }, () => { $("#offline").hidden = false; });

async function watch() {
  if (!busy && !document.hidden) await reach(poll());
  setTimeout(watch, POLL_MS);
}

const KEYS = {
  n: () => stepClaims(1), p: () => stepClaims(-1), j: () => stepBlocks(1), k: () => stepBlocks(-1),
  c: compose, d: () => { choose(null); $("#decision").focus(); },
};

addEventListener("keydown", (event) => {
  if (!$("#screen")) return;
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key === "Escape") close();
  else if (event.key === "Enter" && isTyping && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
  else if (KEYS[event.key] && !(isTyping || event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    KEYS[event.key]();
  }
});

addEventListener("click", (event) => {
  // By the second click of a double click, another form's button may stand in the same spot.
  if (event.detail > 1 && event.target.closest("[data-action] button")) return event.preventDefault();
  const control = event.target.closest("a[href], [data-key], [data-mark]");
  if (!control?.matches("[data-key], [data-close], [data-mark], [href^='#claim-'], [href^='#thread-']")) return;
  if (control.dataset.mark && selection()) return;
  event.preventDefault();
  if (control.dataset.key) KEYS[control.dataset.key]();
  else if ("close" in control.dataset) close();
  else if (control.dataset.mark) choose($(control.dataset.mark.replace("at-", "#")), { reveal: false });
  else choose($(control.hash));
});

addEventListener("submit", async (event) => {
  if (!event.target.matches("[data-action]")) return;
  event.preventDefault();
  if (busy) return;
  busy = true;
  document.body.ariaBusy = true;
  await reach(send(event.target, event.submitter));
  document.body.ariaBusy = busy = false;
});

addEventListener("input", ({ target }) => {
  if (target.name === "quote") target.form.elements.match.value = "";
  if (target.form?.matches("[data-action]")) saveDraft(target.form);
});

document.addEventListener("selectionchange", () => {
  const box = selection()?.getBoundingClientRect(), button = $("#selected");
  button.hidden = !box;
  if (box) Object.assign(button.style, { top: `${box.bottom + scrollY + 8}px`, left: `${Math.min(box.left, innerWidth - 170)}px` });
});
$("#selected").addEventListener("mousedown", (event) => event.preventDefault()); // keeps the selection

const home = { ...$("#screen").dataset };
document.documentElement.classList.add("script");
restoreDrafts();
if (/^#(claim|thread)-\w+$/.test(location.hash)) choose($(location.hash));
watch();
