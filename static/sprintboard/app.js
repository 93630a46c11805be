// What the other scripts share, dragging, and what a redraw must keep. Every script only presses a button or fills
// a box that the server drew, so no rule of any game lives in one.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const isDrawn = (element) => element.getClientRects().length > 0;
const isField = (element) => element.matches("input, textarea, select");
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

// A move redraws the whole episode. These restore the scroll positions, the focus and an open panel.

let beforeRedraw = { scrollPositions: [] };

document.addEventListener("htmx:beforeSwap", (event) => {
  const pressed = event.detail.requestConfig.triggeringEvent?.submitter;
  beforeRedraw = {
    // A button whose move had to wait is no longer on the page, so its panel does not count as open.
    openPanelId: pressed?.closest(pressed.isConnected ? ":popover-open" : "[popover]")?.id,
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
  byId("announcer").textContent = document.querySelector("#saved, [data-answer], #said")?.textContent ?? "";
});
