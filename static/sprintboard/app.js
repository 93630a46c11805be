// Dragging, keys and the command line. Each only presses a button or fills a box that the server drew,
// so no rule of any game lives here.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const panelOf = (cardKey) => all("[data-panel]").find((panel) => panel.dataset.panel === cardKey);

// Dragging. Dropping a card on a lane presses the card's button whose data-to is that lane's data-zone.

let draggedCard = null;

// The target can be a text node, which has no closest().
const laneUnder = (event) => (draggedCard ? event.target.closest?.("[data-zone]") : null);

function buttonThatMovesTo(lane) {
  const buttons = all("[data-to]", panelOf(draggedCard.dataset.card) ?? draggedCard);
  return buttons.find((button) => button.dataset.to === lane.dataset.zone);
}

function highlightLane(lane) {
  for (const highlighted of all(".dropping")) highlighted.classList.remove("dropping");
  lane?.classList.add("dropping");
}

function showRefusal(reason) {
  document.querySelector("p.toast")?.remove();
  const toast = document.createElement("p");
  toast.className = "toast";
  toast.role = "alert";
  toast.textContent = reason;
  byId("episode").append(toast);
}

document.addEventListener("dragstart", (event) => {
  draggedCard = event.target.closest?.("[data-card]") ?? null;
  if (draggedCard) event.dataTransfer.setData("text/plain", draggedCard.dataset.card);
});

document.addEventListener("dragover", (event) => {
  const lane = laneUnder(event);
  // Every lane accepts the drop, so that one that cannot take the card can say why.
  if (lane) event.preventDefault();
  highlightLane(lane && buttonThatMovesTo(lane) ? lane : null);
});

document.addEventListener("drop", (event) => {
  const lane = laneUnder(event);
  if (!lane) return;
  event.preventDefault();
  const button = buttonThatMovesTo(lane);
  if (button) button.click();
  else if (!lane.contains(draggedCard)) showRefusal(lane.dataset.refusal);
});

document.addEventListener("dragend", () => {
  draggedCard = null;
  highlightLane(null);
});

// Keyboard shortcuts. A key presses or focuses the element whose data-key it is.

function focusNeighbouringCard(direction) {
  const cards = all("[data-focus]");
  const current = cards.indexOf(document.activeElement);
  const firstOrLast = direction > 0 ? 0 : -1;
  const next = current < 0 ? firstOrLast : (current + direction) % cards.length;
  cards.at(next)?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("confirm")) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "j" || event.key === "k") {
    focusNeighbouringCard(event.key === "j" ? 1 : -1);
    return;
  }
  // While a side panel or one marked data-holds-keys is open, no key reaches the board behind it.
  const scope = document.querySelector(":is(.side, [data-holds-keys]):popover-open") ?? document;
  const target = all("[data-key]", scope).find((element) => element.dataset.key === event.key);
  if (!target || event.repeat) return;
  event.preventDefault();
  if (target.matches("input, textarea")) target.focus();
  else target.click();
});

// Submitting forms.

// htmx learns which button was pressed from its click, which a retried request does not have.
document.addEventListener("htmx:configRequest", (event) => {
  const pressed = event.detail.triggeringEvent?.submitter;
  if (pressed?.name) event.detail.parameters[pressed.name] = pressed.value;
});

// The second click of a double click can arrive after the board has been redrawn, and make a second move.
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target.closest("#episode button")) event.preventDefault();
}
document.addEventListener("click", ignoreSecondClick, { capture: true });

document.addEventListener("keydown", (event) => {
  const isCtrlEnter = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  if (isCtrlEnter && event.target.matches("[data-submit-on-ctrl-enter]")) event.target.form.requestSubmit();
});

// The planner can take a while, so a form marked data-slow shows that it is waiting.
document.addEventListener("submit", (event) => {
  if (event.target.matches("[data-slow]")) event.target.setAttribute("aria-busy", "true");
});

// The Back button restores a page as it was left, waiting form included.
window.addEventListener("pageshow", () => {
  for (const form of all("[aria-busy]")) form.removeAttribute("aria-busy");
});

// A button marked data-copy copies the element that it names. Over plain HTTP there is no clipboard, so it only selects.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = byId(button.dataset.copy);
  getSelection().selectAllChildren(source);
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(source.textContent);
  button.textContent = "Copied";
});

// The command line: completion with Tab, and history with the arrow keys.

const MAX_COMPLETIONS_SHOWN = 12;
const NOT_IN_HISTORY = -1;
let historyIndex = NOT_IN_HISTORY;

const splitList = (text) => text.split("|").filter(Boolean);
const firstWord = (text) => text.split(" ")[0];
const lastLine = (input) => input.value.split("\n").at(-1);
const startsWithIgnoringCase = (text, prefix) => text.toLowerCase().startsWith(prefix.toLowerCase());

function completionsFor(input) {
  const words = lastLine(input).split(" ");
  const partialWord = words.at(-1);
  if (!partialWord) return [];
  const verbs = splitList(input.dataset.usages).map(firstWord);
  const candidates = words.length === 1 ? verbs : splitList(input.dataset.completions);
  return candidates.filter((candidate) => startsWithIgnoringCase(candidate, partialWord));
}

function commonPrefix(words) {
  let prefix = words[0];
  while (!words.every((word) => startsWithIgnoringCase(word, prefix))) prefix = prefix.slice(0, -1);
  return prefix;
}

function showCompletions(input) {
  const verb = firstWord(lastLine(input)).toUpperCase();
  const usage = splitList(input.dataset.usages).find((line) => firstWord(line) === verb);
  const completions = completionsFor(input).filter((completion) => completion !== verb);
  const listed = completions.slice(0, MAX_COMPLETIONS_SHOWN).join("  ");
  byId("completions").textContent = [usage, listed].filter(Boolean).join("  ·  ");
}

// Returns whether the text changed.
function completeLastWord(input) {
  const completions = completionsFor(input);
  if (completions.length === 0) return false;
  const completed = completions.length === 1 ? `${completions[0]} ` : commonPrefix(completions);
  const before = input.value;
  input.value = before.slice(0, -lastLine(input).split(" ").at(-1).length) + completed;
  return input.value !== before;
}

function recallCommand(input, stepsBack) {
  const commands = all("[data-typed]").map((entry) => entry.textContent);
  historyIndex = Math.max(NOT_IN_HISTORY, Math.min(commands.length - 1, historyIndex + stepsBack));
  input.value = commands[historyIndex] ?? "";
}

document.addEventListener("input", (event) => {
  if (event.target.id === "command") showCompletions(event.target);
});

document.addEventListener("keydown", (event) => {
  const input = event.target;
  if (input.id !== "command") return;
  // With nothing to complete, Tab moves on as usual, so the keyboard is never trapped.
  if (event.key === "Tab" && !event.shiftKey && completeLastWord(input)) event.preventDefault();
  // In a box of several lines, the arrows move between them.
  if ((event.key === "ArrowUp" || event.key === "ArrowDown") && !input.value.includes("\n")) {
    recallCommand(input, event.key === "ArrowUp" ? 1 : -1);
    event.preventDefault();
  }
  showCompletions(input);
});

// A move redraws the whole episode. These restore the scroll positions, the focus and an open panel.

let beforeRedraw = { scrollPositions: [] };

document.addEventListener("htmx:beforeSwap", (event) => {
  const pressed = event.detail.requestConfig.triggeringEvent?.submitter;
  beforeRedraw = {
    openPanelId: pressed?.closest(":popover-open")?.id,
    // A button marked data-stay reveals something in its own panel, so the panel opens again.
    reopenPanel: pressed?.hasAttribute("data-stay"),
    scrollPositions: all("[data-keep-scroll]").map((box) => [box.id, box.scrollLeft, box.scrollTop]),
  };
});

document.addEventListener("htmx:afterSwap", (event) => {
  const { openPanelId, reopenPanel, scrollPositions } = beforeRedraw;
  for (const [id, left, top] of scrollPositions) byId(id)?.scrollTo(left, top);
  if (event.target.id !== "episode") return;

  const opener = all("[popovertarget]").find((button) => button.getAttribute("popovertarget") === openPanelId);
  opener?.focus({ preventScroll: true });
  if (reopenPanel) opener?.click();
  historyIndex = NOT_IN_HISTORY;
  byId("announcer").textContent = document.querySelector("[data-answer], #said")?.textContent ?? "";
});

// A failed request. Sending it again is safe, because every move names the step that it is for.

let retryFailedRequest = null;

function failureMessage(xhr) {
  if (!xhr.status) return "The server did not answer.";
  try {
    return JSON.parse(xhr.responseText).error.message;
  } catch {
    return `The server answered ${xhr.status}. If this goes on, reload the page.`;
  }
}

function showFailure(event) {
  const { elt: form, xhr, requestConfig } = event.detail;
  const pressed = requestConfig.triggeringEvent?.submitter;
  retryFailedRequest = () => {
    if (form.isConnected && requestConfig.verb !== "get") form.requestSubmit(pressed);
    else location.reload();
  };
  byId("failure-message").textContent = failureMessage(xhr);
  byId("failure").hidden = false;
}

for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, showFailure);
}

document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) byId("failure").hidden = true;
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-retry]")) retryFailedRequest();
});

// A page that shows a new token or invitation answers a POST. Reloading it must not make another.
if (document.querySelector("[data-copy]")) history.replaceState(null, "", location.href);
