// Gestures only press buttons that the server drew, so no rule of any game lives here.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const panelOf = (key) => all("[data-panel]").find((panel) => panel.dataset.panel === key);

// Dragging: a drop presses the card's own "Move to" button for that place.

let dragged = null;

function moveButton(target) {
  const zone = target.closest?.("[data-zone]");
  if (!zone || !dragged) return null;
  const buttons = all("[data-to]", panelOf(dragged.dataset.card) ?? dragged);
  return buttons.find((button) => button.dataset.to === zone.dataset.zone) ?? null;
}

function markZone(zone) {
  for (const other of all(".dropping")) other.classList.remove("dropping");
  zone?.classList.add("dropping");
}

document.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.("[data-card]") ?? null;
  if (dragged) event.dataTransfer.setData("text/plain", dragged.dataset.card);
});
document.addEventListener("dragover", (event) => {
  const zone = dragged && event.target.closest?.("[data-zone]");
  if (zone) event.preventDefault();
  markZone(moveButton(event.target) ? zone : null);
});
document.addEventListener("drop", (event) => {
  const zone = dragged && event.target.closest?.("[data-zone]");
  if (!zone) return;
  event.preventDefault();
  const button = moveButton(zone);
  if (button) button.click();
  else if (!zone.contains(dragged)) showRefusal(zone.dataset.refusal);
});

function showRefusal(reason) {
  document.querySelector("p.toast")?.remove();
  const toast = Object.assign(document.createElement("p"), { className: "toast", role: "alert", textContent: reason });
  byId("episode").append(toast);
}
document.addEventListener("dragend", () => {
  dragged = null;
  markZone(null);
});

// Keys: an element with data-key is pressed or focused by that key.

function focusCard(direction) {
  const cards = all("[data-focus]");
  const at = cards.indexOf(document.activeElement);
  cards.at(at < 0 ? Math.min(0, direction) : (at + direction) % cards.length)?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "j" || event.key === "k") return focusCard(event.key === "j" ? 1 : -1);
  const scope = document.querySelector(".side:popover-open") ?? document;
  const target = all("[data-key]", scope).find((element) => element.dataset.key === event.key);
  if (!target || event.repeat) return;
  event.preventDefault();
  if (target.matches("input, textarea")) target.focus();
  else target.click();
});

// htmx overlooks a button that stands outside its form unless it has a type attribute.
document.addEventListener("htmx:configRequest", (event) => {
  const pressed = event.detail.triggeringEvent?.submitter;
  if (pressed?.name) event.detail.parameters[pressed.name] = pressed.value;
});

// The second click of a double click can arrive after the board has been redrawn.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#episode button")) event.preventDefault();
}, true);

// The planner can take a while, so its forms show that they are waiting.
document.addEventListener("submit", ({ target }) => target.matches("[data-slow]") && target.setAttribute("aria-busy", "true"));
window.addEventListener("pageshow", () => all("[aria-busy]").forEach((form) => form.removeAttribute("aria-busy")));

// The command line: completion and history.

let recalled = -1;
const listed = (text) => text.split("|").filter(Boolean);

function completions(input) {
  const words = input.value.split(" ");
  const options = words.length === 1 ? listed(input.dataset.verbs).map((usage) => usage.split(" ")[0]) : listed(input.dataset.words);
  const begun = words.at(-1).toLowerCase();
  return begun ? options.filter((option) => option.toLowerCase().startsWith(begun)) : [];
}

function suggest(input) {
  const verb = input.value.split(" ")[0].toUpperCase();
  const usage = listed(input.dataset.verbs).find((line) => line.split(" ")[0] === verb);
  const options = completions(input).filter((option) => option !== verb);
  byId("completions").textContent = [usage, options.slice(0, 12).join("  ")].filter(Boolean).join("  ·  ");
}

function complete(input) {
  const [first, ...others] = completions(input);
  if (!first) return false;
  let shared = first;
  while (!others.every((option) => option.toLowerCase().startsWith(shared.toLowerCase()))) shared = shared.slice(0, -1);
  const before = input.value;
  input.value = before.replace(/[^ ]*$/, () => (others.length ? shared : `${first} `));
  return input.value !== before;
}

document.addEventListener("input", (event) => event.target.id === "command" && suggest(event.target));
document.addEventListener("keydown", (event) => {
  const input = event.target;
  if (input.id !== "command") return;
  // With nothing to complete, Tab moves on as usual, so the keyboard is never trapped.
  if (event.key === "Tab" && !event.shiftKey && complete(input)) event.preventDefault();
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    const history = all("[data-typed]").map((entry) => entry.textContent);
    recalled = Math.max(-1, Math.min(history.length - 1, recalled + (event.key === "ArrowUp" ? 1 : -1)));
    input.value = history[recalled] ?? "";
    event.preventDefault();
  }
  suggest(input);
});

// A move redraws the whole episode. These carry the reader's place across.

let place = {};

document.addEventListener("htmx:beforeSwap", (event) => {
  const pressed = event.detail.requestConfig.triggeringEvent?.submitter;
  const panel = pressed?.closest("[popover]");
  place = {
    panel: pressed?.hasAttribute("data-stay") && panel?.id,
    opener: panel?.matches(":popover-open") && panel.id,
    scrolls: all("[data-keep-scroll]").map((box) => [box.id, box.scrollLeft, box.scrollTop]),
  };
});
document.addEventListener("htmx:afterSwap", (event) => {
  for (const [id, left, top] of place.scrolls ?? []) byId(id)?.scrollTo(left, top);
  if (event.target.id !== "episode") return;
  const opener = all("[popovertarget]").find((button) => button.getAttribute("popovertarget") === place.opener);
  opener?.focus({ preventScroll: true });
  if (place.panel) opener?.click();
  recalled = -1;
  byId("announcer").textContent = document.querySelector("#log pre, #said")?.textContent ?? "";
});

// A failed request. Sending it again is safe, because it names the step that it is for.

let retry = null;

function showFailure(event) {
  const { elt, xhr, requestConfig } = event.detail;
  let message = "The server did not answer.";
  try {
    message = JSON.parse(xhr.responseText).error.message;
  } catch {
    if (xhr.status) message = `The server answered ${xhr.status}. If this goes on, reload the page.`;
  }
  const submitter = requestConfig.triggeringEvent?.submitter;
  retry = () => (!elt.isConnected || requestConfig.verb === "get" ? location.reload() : elt.requestSubmit(submitter));
  byId("failure").firstElementChild.textContent = message;
  byId("failure").hidden = false;
}

for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) document.addEventListener(name, showFailure);
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) byId("failure").hidden = true;
});
document.addEventListener("click", (event) => event.target.closest("[data-retry]") && retry());
