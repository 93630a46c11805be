// Dragging by touch: hold a card still until it lifts, then move it. A finger that moves sooner scrolls as usual.
// This only turns touches into drag events, so a drop does whatever the same drop with a mouse does.

const HOLD_MS = 300; // Shorter than a browser's own long press.
const SLOP_PX = 10;
const EDGE_PX = 56;
const SCROLL_PX_PER_MS = 0.6;

const all = (selector) => [...document.querySelectorAll(selector)];
const pointOf = (touch) => ({ x: touch.clientX, y: touch.clientY });

// From a finger's landing on a card until it leaves. It has a copy of the card once that is lifted.
let hold = null;

function send(type, target) {
  const { point, dataTransfer } = hold;
  const details = { bubbles: true, cancelable: true, clientX: point.x, clientY: point.y, dataTransfer };
  target.dispatchEvent(new DragEvent(type, details));
}

// The tray. A phone shows one or two lanes at a time, so the lanes that take the card are also offered as targets.

const laneByTarget = new WeakMap();

function takesTheCard(lane) {
  send("dragover", lane);
  return lane.classList.contains("dropping") && !lane.contains(hold.card);
}

function isInView(lane) {
  const box = lane.getBoundingClientRect();
  return box.width > 0 && box.top < innerHeight && box.bottom > 0 && box.left >= 0 && box.right <= innerWidth;
}

function targetFor(lane) {
  const target = document.createElement("span");
  target.textContent = lane.ariaLabel ?? lane.querySelector("h2").firstChild.textContent;
  laneByTarget.set(target, lane);
  return target;
}

function offerLanes() {
  hold.tray.remove();
  const lanes = all("[data-zone]").filter(takesTheCard);
  if (lanes.every(isInView)) return;
  hold.tray.replaceChildren(...lanes.map(targetFor));
  // Away from the finger, so that a slip of it moves nothing.
  hold.tray.className = `tray ${hold.start.y < innerHeight / 2 ? "below" : "above"}`;
  document.body.append(hold.tray);
}

// Carrying a card.

function copyOf(card) {
  const copy = card.cloneNode(true);
  for (const element of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of element.getAttributeNames()) if (/^(id|data-|form)/.test(name)) element.removeAttribute(name);
  }
  const { left, top, width } = card.getBoundingClientRect();
  Object.assign(copy.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
  copy.classList.add("carried");
  copy.inert = true;
  return copy;
}

// A move that was on its way may have redrawn the board, so the card is sought by its key.
function pickUp() {
  if (!hold.card.isConnected) hold.card = all("[data-card][draggable]").find((card) => card.dataset.card === hold.key);
  if (!hold.card) return release();
  hold.copy ??= document.body.appendChild(copyOf(hold.card));
  hold.card.classList.add("lifted");
  send("dragstart", hold.card);
  offerLanes();
}

function lift() {
  Object.assign(hold, { dataTransfer: new DataTransfer(), tray: document.createElement("div") });
  pickUp();
  if (hold) hold.frame = requestAnimationFrame(carry);
}

const underFinger = () => document.elementFromPoint(hold.point.x, hold.point.y) ?? document.body;
const dropTarget = (element) => laneByTarget.get(element) ?? element;
const towardsEdge = (place, start, end) => (place > end - EDGE_PX) - (place < start + EDGE_PX);

// Scrolls the innermost box that has more to show beyond the edge that the finger is near.
function scrollNearEdges(element, distance) {
  const { x, y } = hold.point;
  for (let box = element.closest("[data-keep-scroll]"); box; box = box.parentElement.closest("[data-keep-scroll]")) {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    const { scrollLeft, scrollTop } = box;
    box.scrollBy(distance * towardsEdge(x, left, right), distance * towardsEdge(y, top, bottom));
    if (box.scrollLeft !== scrollLeft || box.scrollTop !== scrollTop) return;
  }
  scrollBy(0, distance * towardsEdge(y, 0, innerHeight));
}

function carry(now) {
  if (!hold.card.isConnected) pickUp();
  if (!hold) return;
  const { point, start, copy, tray, hasMoved } = hold;
  const element = underFinger();
  copy.style.translate = `${point.x - start.x}px ${point.y - start.y}px`;
  for (const target of tray.children) target.classList.toggle("chosen", target === element);
  send("dragover", dropTarget(element));
  if (hasMoved && !tray.contains(element)) scrollNearEdges(element, (now - (hold.drawnAt ?? now)) * SCROLL_PX_PER_MS);
  hold.drawnAt = now;
  hold.frame = requestAnimationFrame(carry);
}

function release() {
  if (!hold) return;
  clearTimeout(hold.timer);
  cancelAnimationFrame(hold.frame);
  hold.listeners.abort();
  if (hold.copy) {
    hold.card?.classList.remove("lifted");
    hold.copy.remove();
    hold.tray.remove();
    send("dragend", document.body);
  }
  hold = null;
}

// Touches.

function follow(event) {
  hold.point = pointOf(event.touches[0]);
  hold.hasMoved ||= Math.hypot(hold.point.x - hold.start.x, hold.point.y - hold.start.y) > SLOP_PX;
  if (hold.copy && event.cancelable) event.preventDefault();
  else if (hold.hasMoved) release();
}

// A card that was held but not moved was only tapped slowly, and its click goes ahead.
function drop(event) {
  if (hold.copy && hold.hasMoved) {
    event.preventDefault();
    send("drop", dropTarget(underFinger()));
  }
  release();
}

function press(event) {
  release();
  const card = event.target.closest("[data-card][draggable]");
  if (!card || event.touches.length > 1) return;
  const start = pointOf(event.touches[0]);
  const listeners = new AbortController();
  hold = { card, key: card.dataset.card, start, point: start, listeners, timer: setTimeout(lift, HOLD_MS) };
  // A touch stays with the element on which it began, even when a redraw takes that out of the page.
  for (const [type, listener] of Object.entries({ touchmove: follow, touchend: drop, touchcancel: release })) {
    event.target.addEventListener(type, listener, { passive: false, signal: listeners.signal });
  }
}

// A long press would also open a menu, or start the browser's own drag where it has one.
function refuseWhileHeld(event) {
  if (!hold || !event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

if (document.querySelector("[data-zone]")) {
  addEventListener("touchstart", press);
  // A browser lets a scroll be stopped only if such a listener was there before the touch began.
  addEventListener("touchmove", () => {}, { passive: false });
  for (const type of ["contextmenu", "dragstart"]) addEventListener(type, refuseWhileHeld, { capture: true });
}
