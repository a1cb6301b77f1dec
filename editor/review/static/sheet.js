// On a narrow screen a card comes up from the bottom edge, wrapped where it stands in a modal dialog.
const sheet = document.getElementById("sheet");
const narrow = matchMedia("(max-width: 56rem)");
let held = null;

export const inSheet = () => held;

export function closeSheet() {
  if (!held) return;
  sheet.close();
  sheet.replaceWith(held);
  held = null;
}

export function openSheet(card) {
  closeSheet();
  if (!narrow.matches) return;
  card.replaceWith(sheet);
  sheet.append((held = card));
  sheet.showModal();
}

const dismiss = () => sheet.querySelector("[data-close]").click();
sheet.addEventListener("close", () => held && !sheet.open && dismiss());
narrow.addEventListener("change", closeSheet);

// Past a dialog's last control, Tab would leave for the browser's toolbar.
addEventListener("keydown", (event) => {
  const dialog = event.key === "Tab" && event.target.closest("dialog:modal");
  if (!dialog) return;
  const stops = [...dialog.querySelectorAll("a[href], button, input, select, textarea, summary")].filter((each) => each.checkVisibility());
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops.at(-1)) return;
  event.preventDefault();
  stops[0].focus();
});
