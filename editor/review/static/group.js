// Counts the ticked pages on the buttons that sign them. The form works without this.
const boxes = [...document.querySelectorAll("input[name=page]")];
const toggle = document.getElementById("tick-all");
const ticked = () => boxes.filter((box) => box.checked).length;

function count() {
  const pages = ticked();
  for (const label of document.querySelectorAll("[data-ticked]")) {
    label.textContent = `${pages.toLocaleString("en")} ${pages === 1 ? "page" : "pages"}`;
    label.closest("button").disabled = pages === 0;
  }
  toggle.textContent = pages === boxes.length ? "Untick all" : "Tick all";
}

if (toggle) {
  toggle.hidden = false;
  toggle.addEventListener("click", () => {
    const wanted = ticked() < boxes.length;
    for (const box of boxes) box.checked = wanted;
    count();
  });
  addEventListener("change", count);
  addEventListener("pageshow", count);
  count();
}
