// Finds elements of the page screen, and reads the words that are selected in it.
export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const BLOCKS = "section, p, ul, ol, li, div, blockquote, pre, tbody, tr, th, td, h2, h3, h4, h5, h6";
export const NOT_WORDS = "del, .unseen, .as-written, sup, .box";

export function unfold(element) {
  for (let each = element; each; each = each.parentElement) if (each.matches("details")) each.open = true;
}

export const elementOf = (node) => (node.closest ? node : node.parentElement);

export function selection() {
  const selected = getSelection();
  const range = selected.isCollapsed ? null : selected.getRangeAt(0);
  return range && $(".paper")?.contains(range.commonAncestorContainer) ? range : null;
}

export function textOf(range) {
  const copy = range.cloneContents();
  for (const each of $$(NOT_WORDS, copy)) each.remove();
  for (const each of $$(BLOCKS, copy)) if (each.previousSibling) each.before(" ");
  return copy.textContent.replace(/\s+/g, " ");
}

// Returns the selected words and the rest of their section or field, which tells like words apart.
export function inContext(selected, section, staysInside) {
  const range = selected.cloneRange();
  if (staysInside && !section.contains(range.startContainer)) range.setStart(section, 0);
  if (staysInside && !section.contains(range.endContainer)) range.setEnd(section, section.childNodes.length);
  const [head, tail] = [new Range(), new Range()];
  head.selectNodeContents(section);
  head.setEnd(range.startContainer, range.startOffset);
  tail.selectNodeContents(elementOf(range.endContainer).closest(".prose > section") ?? section);
  tail.setStart(range.endContainer, range.endOffset);
  return { before: textOf(head), words: textOf(range), after: textOf(tail) };
}
