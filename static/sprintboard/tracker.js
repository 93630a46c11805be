// Ticking many rows at once, on a real tracker's queue of pairs and list of items.
"use strict";

const boxesOf = (form) => [...form.elements].filter((element) => element.name === "ticked");
const ticksWithTheRest = (box) => !box.hasAttribute("data-tick-singly");

function showTicks(form) {
  const boxes = boxesOf(form);
  const count = boxes.filter((box) => box.checked).length;
  const tickAll = form.querySelector("[data-tick-all]");
  tickAll.checked = count > 0 && boxes.filter(ticksWithTheRest).every((box) => box.checked);
  tickAll.indeterminate = count > 0 && !tickAll.checked;
  form.querySelector("[data-tick-count]").textContent = count ? `${count} ticked` : "";
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const box of boxesOf(target.form)) box.checked = target.checked && ticksWithTheRest(box);
  }
  if (target.matches("[data-tick-all], [name=ticked]")) showTicks(target.form);
});

// Enter on a box would press the form's first button, and decide everything that is ticked.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-tick-all], [name=ticked]")) event.preventDefault();
});

// Boxes are already ticked after a refusal, and after the Back button.
window.addEventListener("pageshow", () => {
  for (const tickAll of document.querySelectorAll("[data-tick-all]")) showTicks(tickAll.form);
});
