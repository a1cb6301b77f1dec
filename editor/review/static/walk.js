// Walks through a page's statements by key. A key acts at once, and its save waits in a queue.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const narrow = matchMedia("(max-width: 56rem)");
const announce = (text) => { $("#announcer").textContent = text; };

const cardOf = (id) => document.getElementById(`statement-${id}`);
const marksOf = (card) => $$(`[data-mark="at-${card.id}"]`);
const steps = () => $$(".statement-card[data-step]").sort((a, b) => a.dataset.step - b.dataset.step);
const isAgreed = (card) => "agreed" in card.dataset;
const isObjectedHere = (card) => "mine" in card.dataset;
const isOpen = (card) => !(isAgreed(card) || isObjectedHere(card) || "objected" in card.dataset);
const standingOf = (card) => (isAgreed(card) ? "agreed" : "objected" in card.dataset ? "objected" : card.dataset.standing);

let current = ""; // the id of the statement on show, or "end"
let isSheetUp = false;
let hasFocus = false;
const agreedHere = []; // for undoing
const choices = new Map(); // the proposal that is chosen in each form

// Showing

function paint() {
  if (!$("#walk-progress")) return;
  const cards = $$(".statement-card[data-id]"), all = steps();
  for (const card of cards.filter((each) => each.dataset.shown !== standingOf(each))) {
    const standing = standingOf(card);
    for (const each of [$(".standing", card), ...marksOf(card)]) {
      each.classList.replace(`is-${card.dataset.shown}`, `is-${standing}`);
      each[each.matches("mark") ? "title" : "textContent"] = standing;
    }
    card.dataset.shown = standing;
  }
  const tally = (standing) => cards.filter((card) => card.dataset.shown === standing).length;
  const counts = { done: all.filter((card) => !isOpen(card)).length };
  for (const each of $$("[data-count]")) each.textContent = counts[each.dataset.count] ?? tally(each.dataset.count);
  for (const each of $$("[data-if]")) each.hidden = !tally(each.dataset.if);
  $("#walk-progress").value = counts.done;
  $("#walk").classList.toggle("sheet", isSheetUp);
  for (const each of $$(".current")) each.classList.remove("current");
  const card = cardOf(current);
  for (const each of card ? [card, ...marksOf(card)] : []) each.classList.add("current");
  const choice = card && $(":checked", card)?.dataset.choice;
  if (choice) for (const each of $$(".ours", card)) each.hidden = each.dataset.choice !== choice;
}

function show(card) {
  if (!card) return;
  current = card.dataset.id ?? "end";
  isSheetUp = true;
  getSelection().removeAllRanges();
  paint();
  marksOf(card)[0]?.scrollIntoView({ block: narrow.matches ? "start" : "center" });
  $(".beside").scrollTop = $("#walk").scrollTop = 0;
  $(".passage ~ .passage:has(:checked)", card)?.scrollIntoView({ block: "nearest" });
  card.focus({ preventScroll: true });
}

function lowerSheet() {
  isSheetUp = false;
  paint();
}

// Returns the first step after this one that still waits, starting again at the front.
function nextOpen(card) {
  const all = steps(), at = all.indexOf(card) + 1;
  return [...all.slice(at), ...all.slice(0, at)].find(isOpen) ?? cardOf("end");
}

function step(by) {
  const card = cardOf(current);
  const isBrowsing = !steps().length || (card.dataset.id && !card.dataset.step);
  const all = [...(isBrowsing ? $$(".statement-card[data-id]") : steps()), cardOf("end")];
  show(all.at((all.indexOf(card) + by) % all.length));
}

// Saving

const changes = new Map(); // what was pressed here, which a screen that was drawn earlier lacks
let queue = Promise.resolve();
let waiting = 0;
const waitingForms = new Set();

async function post(url, body) {
  const answer = await fetch(url, { method: "POST", body, headers: { "X-Script": "yes" } }).catch(() => null);
  const said = await answer?.json().catch(() => null);
  return said ?? { error: "The desk does not answer. If it was started anew, open the address that it printed." };
}

function save(card, agreed) {
  const { id, version } = card.dataset, form = $(".agreeing", card), words = $(".ours", card).textContent;
  const body = new URLSearchParams(new FormData(form)), url = agreed ? form.action : $(".undo", card).formAction;
  const change = { id, agreed, saved: Infinity };
  changes.set(version, change);
  card.toggleAttribute("data-agreed", agreed);
  document.getElementById(`unsaved-${id}`)?.remove();
  waiting += 1;
  queue = queue.then(async () => {
    const { saved, error } = await post(url, body);
    waiting -= 1;
    change.saved = saved ?? 0;
    if (error && changes.get(version) === change) {
      cardOf(id)?.toggleAttribute("data-agreed", !agreed);
      complain(id, `${agreed ? "Your agreement" : "Undoing your agreement"} was not saved`, words, error);
      paint();
    }
  });
}

function complain(id, title, words, error) {
  const item = $("#unsaved-item").content.firstElementChild.cloneNode(true);
  item.id = `unsaved-${id}`;
  $("strong", item).textContent = title;
  Object.assign($("a", item), { href: `#statement-${id}`, textContent: words });
  $("span", item).textContent = error;
  $("#unsaved ul").append(item);
}

// Deciding

function agree(card) {
  const form = $(".agreeing", card), refusal = $(".barred", card);
  if (!card.dataset.id) return;
  if (isAgreed(card) || (!refusal && !form)) return show(nextOpen(card));
  if (refusal || isObjectedHere(card)) return announce(refusal?.textContent ?? "You object to it.");
  if (!form.reportValidity()) return;
  save(card, true);
  agreedHere.push(card.dataset.id);
  show(nextOpen(card));
}

function object(card) {
  if (!card.dataset.id) return;
  show(card);
  $(".objecting", card).open = true;
  $(".objecting textarea", card).focus();
}

function undo(card) {
  if (isObjectedHere(card)) return $(".withdraw", card).click();
  const last = [...steps(), ...agreedHere.map(cardOf), card].findLast((each) => each && isAgreed(each));
  if (!last) return announce("There is nothing to undo.");
  save(last, false);
  show(last);
}

function pick(card, key) {
  const choice = $(`input[data-choice="${key}"]`, card);
  if (!choice || isAgreed(card)) return;
  choice.click();
  choice.closest(".passage").scrollIntoView({ block: "nearest" });
}

const KEYS = {
  a: agree, o: object, u: undo, n: () => step(1), p: () => step(-1),
  l: (card) => $(".origin a", $(".passage:has(:checked)", card) ?? card)?.click(),
  ...Object.fromEntries([..."0123456789"].map((key) => [key, (card) => pick(card, key)])),
};

function press(key) {
  const card = cardOf(current);
  if (!card) return;
  // Nobody agrees with what is out of sight, and the first `n` starts the walk.
  const isInSight = isSheetUp || (!narrow.matches && !"np".includes(key) && $(".beside").scrollTop < card.offsetTop + 40);
  isInSight ? KEYS[key](card) : show(card);
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if ($("dialog:modal") || event.isComposing) return;
  if (key === "Enter" && !event.shiftKey && target.matches(".objecting textarea")) {
    event.preventDefault();
    event.stopPropagation();
    target.form.requestSubmit();
  } else if (key === "Escape" && target.closest(".objecting[open]")) {
    event.stopPropagation();
    target.closest(".objecting").open = false;
    show(cardOf(current));
  } else if (key === "Escape") lowerSheet();
  else if (KEYS[key] && !(target.matches("input:not([type=radio]), textarea, select") || event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    if (!event.repeat || "np".includes(key)) press(key);
  }
}, true);

addEventListener("click", (event) => {
  const { target } = event, control = target.closest("[data-walk], a[href], mark[data-mark]:not(.faint)");
  const mark = control?.matches("mark") && getSelection().isCollapsed && target.closest("mark.statement");
  const key = control?.dataset.walk, link = control?.hash?.startsWith("#statement-") && control.pathname === location.pathname;
  if (mark) show(document.getElementById(mark.dataset.mark.slice("at-".length)));
  else if (link) show(document.getElementById(control.hash.slice(1)));
  else if (key === "close") lowerSheet();
  else if (key === "dismiss") $("#unsaved ul").replaceChildren();
  else if (key === "start") show(cardOf(current));
  // By the second click of a double click, the next statement's button stands in the same spot.
  else if (key && (event.detail < 2 || "np".includes(key))) KEYS[key](cardOf(current));
  if (key || link || (mark && mark === control)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// Any other form waits for the queue, so that a decision commits every key that came before it.
addEventListener("submit", async (event) => {
  const form = event.target, card = form.closest(".statement-card"), { submitter } = event;
  if (!form.matches("[data-action]")) return;
  if (card) {
    const objecting = form.closest(".objecting");
    objecting?.removeAttribute("open");
    card.toggleAttribute("data-mine", Boolean(objecting));
    if (card.dataset.id === current) card.focus({ preventScroll: true });
  }
  const isBusy = () => waiting || (card && document.body.ariaBusy === "true");
  if (!isBusy()) return;
  event.preventDefault();
  event.stopPropagation();
  const failures = $$("#unsaved li").length;
  waitingForms.add(form);
  while (isBusy()) await new Promise((wake) => setTimeout(wake, 20));
  if (!waitingForms.delete(form) || (!card && $$("#unsaved li").length > failures)) return;
  // A decision is sent only from the screen that it was made on.
  if (form.isConnected) form.requestSubmit(submitter);
  else if (card) document.getElementById(form.id)?.requestSubmit();
}, true);

addEventListener("change", ({ target }) => {
  if (!target.matches("input[data-choice]")) return;
  choices.set(target.form?.id, target.value);
  paint();
});
addEventListener("beforeunload", (event) => (waiting || waitingForms.size) && event.preventDefault());
addEventListener("focusin", ({ target }) => {
  hasFocus = Boolean(target.closest("#walk"));
  if (narrow.matches && isSheetUp && !hasFocus && !target.closest("#unsaved")) lowerSheet();
});

// A refusal is put in the form that drew it, from which the reader may have moved on.
function showRefusal() {
  const refusal = $(".statement-card #refusal");
  show(refusal?.closest(".statement-card"));
  refusal?.focus();
}

// After each drawing of the screen, the walk is where it was.
function resume() {
  if (!$("#walk-progress")) return;
  for (const [version, { id, agreed, saved }] of changes) {
    const card = cardOf(id);
    if (saved < Number($("#walk").dataset.drawn) || card?.dataset.version !== version) changes.delete(version);
    else card.toggleAttribute("data-agreed", agreed);
  }
  for (const each of $$("input[data-choice]")) if (choices.get(each.form?.id) === each.value) each.checked = true;
  if (!cardOf(current)) current = nextOpen(null).dataset.id ?? "end";
  queueMicrotask(showRefusal);
  paint();
  if (isSheetUp && narrow.matches) marksOf(cardOf(current))[0]?.scrollIntoView();
  if (hasFocus && document.activeElement === document.body) cardOf(current).focus({ preventScroll: true });
}

addEventListener("redraw", resume);
resume();
if (location.hash.startsWith("#statement-")) show(document.getElementById(location.hash.slice(1)));
