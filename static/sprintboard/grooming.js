// Shows two reports side by side while a duplicate's original is chosen (templates/grooming/compare.html).
"use strict";

// Every item's report is already on the page, inside its popover.
function copyReport(number, destination) {
  const report = document.querySelector(`[data-report="${Number(number)}"]`);
  destination.replaceChildren(...report.cloneNode(true).childNodes);
}

// Radio buttons, because a select cuts long titles short in Firefox and on phones.
function choiceOf(report) {
  const radio = document.createElement("input");
  Object.assign(radio, { type: "radio", name: "duplicate_of", value: report.dataset.report });
  const label = document.createElement("label");
  label.append(radio, report.querySelector("h2").textContent);
  return label;
}

function choicesBefore(number) {
  const reports = [...document.querySelectorAll("[data-report]")];
  return reports.filter((report) => Number(report.dataset.report) < Number(number)).map(choiceOf);
}

function openComparison(number) {
  const form = document.getElementById("compare");
  const originals = form.querySelector("[data-originals]");
  originals.replaceChildren(...choicesBefore(number));
  const first = originals.querySelector("input");
  first.checked = true;
  form.elements.namedItem("item").value = number;
  copyReport(number, form.querySelector("[data-later]"));
  copyReport(first.value, form.querySelector("[data-earlier]"));
  form.showPopover();
  first.focus();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-compare]");
  if (button) openComparison(button.dataset.compare);
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "duplicate_of") copyReport(target.value, target.form.querySelector("[data-earlier]"));
});

// Enter on a radio button does not submit its form in every browser.
document.addEventListener("keydown", (event) => {
  if (event.target.name !== "duplicate_of" || event.key !== "Enter") return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
