// For a group or evidence: `d` leads to the decision, which waits while another form has unsent words.
const decision = document.getElementById("decision");

addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
  if (key === "d" && !(isTyping || ctrlKey || metaKey || altKey)) decision?.focus();
});

decision?.closest("form").addEventListener("submit", (event) => {
  const unsent = [...document.querySelectorAll("form textarea")].find((box) => box.form !== event.target && box.value.trim());
  if (!unsent) return;
  event.preventDefault();
  unsent.closest("details")?.setAttribute("open", "");
  unsent.setCustomValidity("You have not sent this. Send it or empty it, and then decide.");
  unsent.reportValidity();
  for (const name of ["input", "blur"]) unsent.addEventListener(name, () => unsent.setCustomValidity(""), { once: true });
});
