// Plays a replay's steps one after another, in place, so that a board can animate between them.
"use strict";

let isWatching = false;
let pace = null;
let timer = null;

function showStep(address) {
  history.replaceState(null, "", address);
  htmx.ajax("GET", address, { target: "#replay", select: "#replay", swap: "outerHTML" });
}

function centreCurrentMove() {
  const move = document.querySelector(".log [aria-current]");
  const list = move?.closest(".log");
  list?.scrollBy(0, move.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2);
}

function setWatching(wanted) {
  clearTimeout(timer);
  const next = byId("next-step");
  isWatching = wanted && Boolean(next);
  byId("watch").textContent = isWatching ? "Pause" : "Watch";
  if (isWatching) timer = setTimeout(() => showStep(next.href), Number(byId("pace").value));
}

document.addEventListener("click", (event) => {
  if (event.target.id !== "watch") return;
  if (isWatching || byId("next-step")) {
    setWatching(!isWatching);
  } else {
    isWatching = true;
    showStep("?step=0");
  }
});

document.addEventListener("change", (event) => {
  if (event.target.id === "pace") pace = event.target.value;
});

// A redraw would close a sheet that someone is reading, so the replay waits for them.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.target.id !== "replay" || !document.querySelector("#replay :popover-open")) return;
  event.detail.shouldSwap = false;
  if (isWatching) setWatching(true);
});

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id !== "replay" || !byId("watch")) return;
  if (pace) byId("pace").value = pace;
  centreCurrentMove();
  setWatching(isWatching);
});

centreCurrentMove();
