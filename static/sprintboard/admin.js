// Django's tables of rows name their inputs only by a column heading, which a screen reader does not announce.
function labelCells(root) {
  for (const input of root.querySelectorAll("td :is(input, select, textarea):not([type=hidden])")) {
    const cell = input.closest("td");
    const heading = cell.closest("table").tHead?.rows[0].cells[cell.cellIndex];
    if (heading) input.setAttribute("aria-label", heading.textContent.trim());
  }
}

for (const table of document.querySelectorAll(".tabular table")) labelCells(table);

// On a phone a list's rows become blocks, in which each cell needs its column's name.
for (const cell of document.querySelectorAll("#result_list td:not(.action-checkbox)")) {
  const heading = cell.closest("table").tHead.rows[0].cells[cell.cellIndex];
  cell.dataset.label = heading.querySelector(".text").textContent.trim();
}

// Django leaves these without a name, or without a role that may have one. It makes the tips on load.
for (const input of document.querySelectorAll(".datetime input")) {
  const name = input.closest(".form-row").querySelector("label, legend").textContent;
  input.setAttribute("aria-label", `${name} ${input.matches(".vTimeField") ? "time" : "date"}`);
}
window.addEventListener("load", () => {
  for (const tip of document.querySelectorAll("span.help-tooltip")) tip.setAttribute("role", "img");
});

// A long page opens at its top, and the first mistake may be far below.
if (!document.querySelector("#refusal")) document.querySelector("[aria-invalid=true]")?.focus();
