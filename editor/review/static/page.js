// Enhances the page screen. All of it works without this script, by links and plain forms.
import { discard, fill, mayDecide, orphans, restoreDrafts, saveDraft, setDraft, swapDraft } from "./drafts.js";
import { $, $$, NOT_WORDS, elementOf, inContext, selection, unfold } from "./reading.js";
import { closeSheet, inSheet, openSheet } from "./sheet.js";

const POLL_MS = 1000;
const announce = (text) => { $("#announcer").textContent = text; };

// Choosing a thread marks it in the page, and shows its card beside it.

let chosen = null, aimedAt = null, aiming = null;
const marksOf = (card) => $$(`[data-mark="at-${card.id}"]`);

function choose(card, { reveal = true } = {}) {
  closeSheet();
  for (const each of $$(".chosen")) each.classList.remove("chosen");
  chosen = card;
  if (!card) return;
  const marks = marksOf(card);
  for (const each of [card, ...marks]) each.classList.add("chosen");
  for (const each of [card, ...marks]) unfold(each);
  showBeside(card);
  if (reveal || inSheet()) marks[0]?.scrollIntoView({ block: "center" });
  card.focus({ preventScroll: true });
}

function showForm(form, focused = $("textarea, button", form)) {
  const card = form.closest(".thread-card, #compose");
  unfold(form);
  if (card) showBeside(card);
  focused.focus({ preventScroll: !!card && !inSheet() });
  if (card) focused.scrollIntoView({ block: "nearest" });
}

function showBeside(element) {
  openSheet(element);
  const beside = $(".beside"), box = element.getBoundingClientRect(), frame = beside.getBoundingClientRect();
  const bottom = Math.min(frame.bottom, innerHeight);
  if (box.top < frame.top || box.bottom > bottom) beside.scrollTop += box.top - frame.top - 48;
}

function close() {
  const place = chosen ? (marksOf(chosen)[0] ?? chosen) : $("#compose").open && aimedAt;
  choose(null);
  $("#compose").open = false;
  if (place) Object.assign(place.isConnected ? place : $(".reading"), { tabIndex: -1 }).focus({ preventScroll: true });
}

const after = (items, current, by) => items.at(items.includes(current) ? (items.indexOf(current) + by) % items.length : Math.min(by, 0));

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

function compose() {
  const form = $("#comment"), mark = chosen && marksOf(chosen)[0];
  let range = selection();
  if (!range && mark) {
    (range = new Range()).selectNodeContents(mark);
    range.setEndAfter(marksOf(chosen).at(-1));
  }
  choose(null);
  aimedAt = range ? elementOf(range.startContainer) : $("#threads");
  // The range is read at once, as the focus takes the selection with it.
  if (range) aiming = reach(aim(form, range));
  showForm(form);
}

async function aim(form, range) {
  const start = elementOf(range.startContainer);
  const place = start.closest("[data-path]"), isProse = place?.closest(".prose");
  const on = isProse ? "" : (place?.dataset.path ?? "");
  const value = isProse || place?.matches("span") ? place : place && $(":scope > dd", place);
  let target = { on, quote: "", match: "" };
  const hasWords = value && range.intersectsNode(value) && !elementOf(range.commonAncestorContainer).closest(NOT_WORDS);
  const selected = { path: place?.dataset.path, ...(hasWords && inContext(range, value, !isProse)) };
  fill(form, target);
  swapDraft(form, JSON.stringify([selected.path, selected.before?.slice(-20), selected.words]));
  if (hasWords) {
    const body = new URLSearchParams({ on, ...selected });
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
  const [chosenId, sheetId] = [chosen?.id, inSheet()?.id];
  closeSheet();
  if (!$("#screen", fresh)) fresh.append($("#orphans"));
  $("#main").replaceWith(fresh);
  chosen = block = null;
  scrollTo(0, scrolled);
  restoreDrafts();
  if (!$("#screen")) return;
  dispatchEvent(new Event("redraw"));
  home.seen = $("#screen").dataset.seen;
  history.replaceState(null, "", addressOf(home.seen)); // a reload then says what was read
  if (chosenId) choose(document.getElementById(chosenId), { reveal: false });
  if (sheetId === "compose") openSheet($("#compose"));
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

// A refusal stands in the form that drew it, unless the page's changes have to be read first.
function showRefusal(form) {
  const refusal = $("#refusal");
  if (!refusal) return;
  choose(null);
  if (!form || $("#meanwhile")) return refusal.focus();
  form.prepend(refusal);
  showForm(form, refusal);
}

async function send(form, button) {
  await aiming;
  if (form.closest("#decision") && !(await mayDecide(form, showForm))) return;
  const body = new URLSearchParams(new FormData(form, button));
  const answer = await fetch(form.action, { method: "POST", body, headers: { "X-Script": "yes" } });
  if (answer.status === 403) throw new Error("the desk was started anew");
  if (answer.status !== 204) {
    redraw(await answer.text());
    return showRefusal(document.getElementById(form.id));
  }
  setDraft(form.id, undefined);
  const to = new URL(answer.headers.get("Location"), location);
  if (to.pathname !== home.url) return location.assign(to);
  choose(null);
  form.closest("details")?.removeAttribute("open");
  redraw(await refresh(to.searchParams.get("seen") ?? home.seen));
  announce("Saved.");
  if (to.hash === "#threads") $(to.hash).focus();
  else if (to.hash) choose($(to.hash), { reveal: false });
  else $("[role=status].notice")?.scrollIntoView();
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
  j: () => stepBlocks(1), k: () => stepBlocks(-1),
  c: compose, d: () => { choose(null); $("#decision").focus(); },
};

addEventListener("keydown", (event) => {
  if (!$("#screen") || $("#unsent").open) return;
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
  const control = event.target.closest("a[href], button, [data-mark]:not(.faint, .statement)");
  if (!control?.matches("[data-key], [data-close], [data-discard], [data-mark], [href^='#thread-'], [href^='#at-thread-']")) return;
  if (control.dataset.mark && selection()) return;
  event.preventDefault();
  if (control.dataset.key) KEYS[control.dataset.key]();
  else if ("close" in control.dataset) close();
  else if ("discard" in control.dataset) {
    discard(control.dataset.discard ? [control.dataset.discard] : orphans());
    if ($("#screen")) close();
  }
  else if (control.dataset.mark) choose($(control.dataset.mark.replace("at-", "#")), { reveal: false });
  else choose($(control.hash.replace("#at-", "#")));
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
if (/^#thread-\w+$/.test(location.hash)) choose($(location.hash));
watch();
