// The product game's editor. It only arranges the form: the server reads it, and no gesture here is a step.
"use strict";

(() => {
  const find = (selector, root = document) => root.querySelector(selector);
  const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];
  const copyOf = (templateId) => document.getElementById(templateId).content.cloneNode(true);
  const keptRows = () => findAll("#items .item:enabled");

  // Pickers. A closed one holds only what is ticked, so a long plan does not repeat every list in every row.

  function otherRowsAsOptions(ownRow) {
    const options = document.createDocumentFragment();
    for (const row of keptRows().filter((other) => other !== ownRow)) {
      const option = copyOf("blank-option");
      const id = find("[data-id]", row).value;
      find("input", option).value = id;
      find(".chip", option).textContent = id;
      find("[data-title]", option).textContent = find("textarea", row).value || tickedTitles(row);
      options.append(option);
    }
    return options;
  }

  function tickedTitles(row) {
    const ticked = findAll(".picker:not([data-list='rows']) .option:has(:checked) [data-title]", row);
    return ticked.map((title) => title.textContent).join(", ");
  }

  function openPicker(picker) {
    const { list, field } = picker.dataset;
    const row = picker.closest(".item");
    const options = list === "rows" ? otherRowsAsOptions(row) : copyOf(`list-${list}`);
    const ticked = new Map(findAll(":checked", picker).map((box) => [box.value, box.closest(".option")]));
    for (const box of findAll("input", options)) {
      box.name = `item-${find("[name=row]", row).value}-${field}`;
      box.checked = ticked.delete(box.value);
    }
    // What is ticked but no longer on offer stays, so that its author decides what becomes of it.
    find(".options", picker).replaceChildren(...ticked.values(), options);
    showAsOpen(picker, true);
  }

  function closePicker(picker) {
    for (const other of findAll(".options > :not(:has(:checked))", picker)) other.remove();
    showAsOpen(picker, false);
  }

  function showAsOpen(picker, isOpen) {
    const toggle = find("[data-toggle-picker]", picker);
    toggle.setAttribute("aria-expanded", isOpen);
    find("[data-caption]", toggle).textContent = isOpen ? "Done" : "Choose";
    picker.classList.toggle("open", isOpen);
  }

  function togglePicker(button) {
    const picker = button.closest(".picker");
    if (picker.matches(".open")) closePicker(picker);
    else openPicker(picker);
  }

  function openEmptyPickers(row) {
    findAll(".picker:not([data-optional], :has(:checked))", row).forEach(openPicker);
  }

  // Rows. A number is never given out twice, because other documents cite items by id.

  function newRow(templateId, number) {
    const row = find(".item", copyOf(templateId));
    for (const field of findAll("[name^='item-new-']", row)) field.name = field.name.replace("new", number);
    for (const label of findAll("[data-number]", row)) label.textContent = number;
    find("[name=row]", row).value = number;
    const id = find("input[data-id]", row);
    if (id) id.value = `${find("#items").dataset.prefix}-${number}`;
    return row;
  }

  function addRow(button) {
    const items = find("#items");
    const row = newRow(button.dataset.addRow, items.dataset.nextNumber++);
    findAll(".picker.open", items).forEach(closePicker);
    items.append(row);
    openEmptyPickers(row);
    find("select, textarea", row).focus();
    // An earlier finding can be adopted once.
    button.disabled = button.hasAttribute("data-once");
  }

  // A disabled fieldset is left out of the form, so a removed row can be restored as it was.
  function toggleRow(button) {
    const row = button.closest(".item");
    row.disabled = !row.disabled;
    find("[data-caption]", button).textContent = row.disabled ? "Restore" : "Remove";
  }

  // Running totals: each sprint's points, and the stack's cost.

  function showTotals() {
    for (const output of findAll("#editor [data-total]")) {
      const chosen = findAll(".item:enabled :checked[data-amount]", output.closest(".item, form"));
      const total = chosen.reduce((sum, option) => sum + Number(option.dataset.amount), 0);
      output.textContent = total.toLocaleString("en");
    }
  }

  // Drafts. Each version of each document has its own, which outlives its submission so that Undo finds it.

  const draftName = () => find("#editor").dataset.ownDraft;
  const keyOf = (row) => find("[name=row]", row).value;
  const typedFields = (row) => findAll("textarea, select, input[type=number]", row);
  const adoptButtons = () => findAll("#editor [data-once]");

  function saveDraft() {
    const rows = findAll("#items .item").map((row) => ({
      key: keyOf(row),
      isRemoved: row.disabled,
      values: typedFields(row).map((field) => field.value),
      ticked: findAll(".picker", row).map((picker) => findAll(":checked", picker).map((box) => box.value)),
    }));
    const adopted = adoptButtons().map((button) => button.disabled);
    drafts.save(draftName(), { prose: find("#content").value, rows, adopted });
  }

  function restoreDraft({ prose, rows, adopted }) {
    const items = find("#items");
    const drawn = new Map(findAll(".item", items).map((row) => [keyOf(row), row]));
    const restored = rows.map((saved) => [drawn.get(saved.key) ?? newRow("new-row", saved.key), saved]);
    items.replaceChildren(...restored.map(([row]) => row));
    items.dataset.nextNumber = Math.max(items.dataset.nextNumber, ...rows.map(({ key }) => Number(key) + 1 || 0));
    for (const [row, { values, isRemoved }] of restored) {
      typedFields(row).forEach((field, index) => (field.value = values[index] ?? ""));
      if (isRemoved) toggleRow(find("[data-toggle-row]", row));
    }
    // A picker may list the other rows, so those come first.
    for (const [row, { ticked }] of restored) {
      findAll(".picker", row).forEach((picker, index) => {
        openPicker(picker);
        for (const box of findAll("input", picker)) box.checked = ticked[index]?.includes(box.value);
        closePicker(picker);
      });
    }
    adoptButtons().forEach((button, index) => (button.disabled = adopted[index]));
    find("#content").value = prose;
    drafts.announce(items, "Your draft is back.", () => {
      drafts.discard(draftName());
      location.reload();
    });
  }

  function noteEdit() {
    saveDraft();
    showTotals();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("#editor button");
    if (button?.matches("[data-toggle-picker]")) return togglePicker(button);
    if (button?.matches("[data-add-row]")) addRow(button);
    else if (button?.matches("[data-toggle-row]")) toggleRow(button);
    else return;
    noteEdit();
  });
  document.addEventListener("input", ({ target }) => target.closest("#editor") && noteEdit());

  document.addEventListener("keydown", (event) => {
    // Enter in a field would submit the document, which costs a step and could approve a plan.
    if (event.key === "Enter" && event.target.matches("#editor :is(input, select)")) event.preventDefault();
    const picker = event.target.closest(".picker.open");
    if (event.key === "Escape" && picker) {
      closePicker(picker);
      find("[data-toggle-picker]", picker).focus();
    }
  });

  // Sending a blank document would cost a step. A review may be empty, and a revision may stay as it was.
  function holdBackIfUntouched(event) {
    if (!event.target.matches("#editor[data-starts-blank]")) return;
    const isFilled = (row) => typedFields(row).some((field) => field.value.trim()) || find(".picker :checked", row);
    const prose = find("#content");
    if (keptRows().some(isFilled) || prose.value.trim() !== prose.defaultValue.trim()) return;
    event.preventDefault();
    event.stopPropagation();
    showRefusal("Nothing is written yet, so nothing was sent and no step was spent. Fill in a row first.");
    (find("#items .item:enabled :is(select, textarea)") ?? find("[data-add-row='new-row']")).focus();
  }
  document.addEventListener("submit", holdBackIfUntouched, { capture: true });

  function prepareEditor() {
    // A refused document comes back from the server as it was sent.
    const draft = find("#editor:not([data-unsent])") && drafts.load(draftName());
    if (draft) restoreDraft(draft);
    else findAll("#items .item[data-blank]").slice(0, 1).forEach(openEmptyPickers);
    showTotals();
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "episode") return;
    prepareEditor();
    const news = find("#refusal") ?? find("#saved") ?? find("#said");
    news?.focus({ preventScroll: true });
    news?.scrollIntoView();
  });
  prepareEditor();
})();
