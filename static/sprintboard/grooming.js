// Shows two reports side by side while a duplicate's original is chosen.
"use strict";

function showReport(number, side) {
  const report = document.querySelector(`[data-report="${Number(number)}"]`);
  side.replaceChildren(...report.cloneNode(true).childNodes);
}

document.addEventListener("click", (event) => {
  const number = event.target.closest("[data-compare]")?.dataset.compare;
  if (!number) return;
  const form = document.getElementById("compare");
  const earlier = [...document.querySelectorAll("[data-report]")].filter((one) => Number(one.dataset.report) < number);
  const menu = form.elements.namedItem("duplicate_of");
  menu.replaceChildren(...earlier.map((one) => new Option(one.firstElementChild.textContent, one.dataset.report)));
  menu.selectedIndex = 0;
  form.elements.namedItem("item").value = number;
  showReport(number, form.querySelector("[data-later]"));
  showReport(menu.value, form.querySelector("[data-earlier]"));
  form.showPopover();
  menu.focus();
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "duplicate_of") showReport(target.value, target.form.querySelector("[data-earlier]"));
});

document.addEventListener("keydown", (event) => {
  if (event.target.name !== "duplicate_of" || event.key !== "Enter") return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
