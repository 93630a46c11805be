// The campaign's board: reordering, what a redraw must keep, and cards that travel. It builds on app.js.
"use strict";

// Reordering. The server turns "this item, at this place" into a RANK.

function moveToPlace(item, place) {
  const isInRange = place >= 1 && place <= all("[data-place]").length;
  if (!isInRange || place === Number(item.dataset.place)) return;
  byId("reorder").value = `${item.dataset.card} ${place}`;
  byId("reorder").click();
}

const itemUnder = (event) => (draggedCard?.dataset.place ? event.target.closest?.("[data-place]") : null);

function markInsertion(item) {
  for (const marked of all("[data-insert]")) delete marked.dataset.insert;
  if (!item || item === draggedCard) return;
  item.dataset.insert = Number(item.dataset.place) < Number(draggedCard.dataset.place) ? "above" : "below";
}

// These capture, so that app.js does not take a drag within the backlog for a move to its bottom.
function reorderByDragging(event) {
  const item = itemUnder(event);
  markInsertion(event.type === "dragover" ? item : null);
  if (!draggedCard?.dataset.place || !event.target.closest?.("#order")) return;
  event.preventDefault();
  event.stopPropagation();
  highlightLane(null);
  if (event.type === "drop" && item) moveToPlace(draggedCard, Number(item.dataset.place));
}
document.addEventListener("dragover", reorderByDragging, { capture: true });
document.addEventListener("drop", reorderByDragging, { capture: true });
document.addEventListener("dragend", () => markInsertion(null));

document.addEventListener("keydown", (event) => {
  const item = event.target.closest("[data-place][draggable]");
  if (!item || event.ctrlKey || event.metaKey || event.altKey || document.querySelector(":popover-open")) return;
  const nudge = event.shiftKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!nudge && event.key !== "+") return;
  event.preventDefault();
  moveToPlace(item, nudge ? Number(item.dataset.place) + nudge : 1);
});

// Forms and sheets.

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "command" || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

function showChance(slider) {
  if (slider.type === "range") slider.nextElementSibling.value = `${slider.value}%`;
}
document.addEventListener("input", (event) => showChance(event.target));

// A story's card opens its feature's sheet, at that story. A sheet that app.js reopens stays where it was.
document.addEventListener("click", (event) => {
  const opener = event.target.closest("[popovertarget^='panel-work-']");
  if (!opener || !event.isTrusted) return;
  for (const marked of all(".story-detail.chosen")) marked.classList.remove("chosen");
  const story = all(".story-detail").find((detail) => detail.dataset.panel === opener.dataset.story);
  story?.classList.add("chosen");
  requestAnimationFrame(() => story?.scrollIntoView({ block: "nearest" }));
});

// Leafing through the backlog's sheets. Each is opened by its card, so that closing it gives that card the focus.

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-leaf]");
  if (!button) return;
  const opener = byId(`open-${button.value}`);
  button.closest("[popover]").hidePopover();
  opener.focus({ preventScroll: true });
  opener.click();
  opener.popoverTargetElement.querySelector(`[data-leaf="${button.dataset.leaf}"]`).focus();
});

document.addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (!direction || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  if (event.target.matches("input, textarea")) return;
  document.querySelector(`:popover-open [data-leaf="${direction}"]`)?.click();
});

// Travelling. Cards are measured before a redraw and after it, and each is animated from there to here.

const TRAVEL_MS = 550;
const DAY_MS = 220;
const LONGEST_RUN_MS = 1400;
const EASING = "cubic-bezier(.3, 0, .2, 1)";

const laneOf = (element) => element.closest(".lane");
const offset = (from, to) => `translate(${from.left - to.left}px, ${from.top - to.top}px)`;

// Where a card is seen. One that has scrolled out of its lane comes from, or goes to, the lane's edge.
function visibleBox(card) {
  const box = card.getBoundingClientRect();
  const lane = laneOf(card).getBoundingClientRect();
  const top = Math.max(lane.top, Math.min(box.top, lane.bottom - box.height));
  return { left: box.left, top, width: box.width };
}

function measureCards() {
  const place = (card) => ({ lane: laneOf(card).id, box: card.getBoundingClientRect(), seen: visibleBox(card) });
  return new Map(all("[data-travels]").map((card) => [card.dataset.travels, place(card)]));
}

// A lane clips what leaves it, so a copy crosses the board while the card itself waits unseen.
function flyAcross(card, stops, end, delay) {
  const ghost = card.cloneNode(true);
  for (const element of [ghost, ...all("*", ghost)]) {
    for (const name of element.getAttributeNames()) if (/^(id|data-|popover)/.test(name)) element.removeAttribute(name);
  }
  ghost.classList.add("ghost");
  ghost.inert = true;
  Object.assign(ghost.style, {
    left: `${end.left + scrollX}px`,
    top: `${end.top + scrollY}px`,
    width: `${end.width}px`,
  });
  document.body.append(ghost);
  const duration = TRAVEL_MS * stops.length;
  const path = [...stops, end].map((stop) => ({ transform: offset(stop, end), easing: EASING }));
  ghost.animate(path, { duration, delay, fill: "backwards" }).finished.finally(() => ghost.remove());
  card.animate({ opacity: [0, 0] }, delay + duration);
}

function animateChanges(before) {
  const days = Math.max(1, Number(byId("campaign").dataset.day) - before.day);
  const dayMs = Math.min(DAY_MS, LONGEST_RUN_MS / days);
  const delayOn = (day) => Math.max(0, Math.min(days - 1, day - before.day)) * dayMs;
  const seats = new Map(all(".seat").map((seat) => [seat.dataset.zone, visibleBox(seat)]));
  const now = measureCards();

  for (const card of all("[data-travels]")) {
    const [from, to] = [before.cards, now].map((cards) => cards.get(card.dataset.travels));
    const delay = delayOn(Number(card.dataset.doneOn ?? Infinity));
    if (!to.box.width) continue; // Its lane is hidden, as all but one are on a phone.
    if (!from?.box.width) {
      card.animate({ opacity: [0, 1], scale: [0.9, 1] }, { duration: TRAVEL_MS, delay, fill: "backwards" });
    } else if (from.lane !== to.lane) {
      // A story that was begun and finished within this step passes through its owner's hands.
      const seat = from.lane !== "team" && seats.get(`to ${card.dataset.owner}`);
      flyAcross(card, seat ? [from.seen, seat] : [from.seen], to.seen, delay);
    } else if (from.box.top !== to.box.top && !card.matches(".chip")) {
      card.animate({ transform: [offset(from.box, to.box), "none"] }, { duration: TRAVEL_MS, easing: EASING });
    }
  }
  for (const element of all("[data-news], .calendar [data-day]")) {
    const day = Number(element.dataset.news ?? element.dataset.day);
    const isNew = element.dataset.news ? !before.news.has(element.textContent) : day >= before.day;
    if (isNew && element.matches("[data-news], .past, .today")) {
      element.animate({ opacity: [0.1, 1] }, { duration: TRAVEL_MS, delay: delayOn(day), fill: "backwards" });
    }
  }
}

// A redraw, after a move or between the steps of a replay.

let beforeMove = null;

const redrawsBoard = (target) => target.contains(byId("campaign"));

document.addEventListener("htmx:beforeSwap", (event) => {
  if (!redrawsBoard(event.detail.target)) return;
  beforeMove = {
    day: Number(byId("campaign").dataset.day),
    cards: measureCards(),
    news: new Set(all("[data-news]").map((news) => news.textContent)),
    closed: all("[data-keep-open]:not([open])").map((details) => details.id),
    laneTab: document.querySelector(".lane-tabs :checked").id,
    isReordering: event.detail.requestConfig.triggeringEvent?.submitter?.id === "reorder",
    sheetScroll: document.querySelector(":popover-open")?.scrollTop,
  };
});

// app.js has already put back the scroll positions and reopened the sheet.
document.addEventListener("htmx:afterSwap", (event) => {
  if (!beforeMove || !redrawsBoard(event.target)) return;
  for (const id of beforeMove.closed) byId(id)?.removeAttribute("open");
  document.querySelector(":popover-open")?.scrollTo(0, beforeMove.sheetScroll);
  byId(beforeMove.laneTab).checked = true;
  // A replay leaves the page where its reader put it.
  const isNewDay = Number(byId("campaign").dataset.day) !== beforeMove.day;
  if (isNewDay && event.target.id === "episode") byId("today").scrollIntoView({ block: "nearest" });
  if (beforeMove.isReordering) document.querySelector("#order .title:focus")?.scrollIntoView({ block: "nearest" });
  for (const ghost of all(".ghost")) ghost.remove();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) animateChanges(beforeMove);
  beforeMove = null;
});
