// Plays a replay's steps one after another. Each is drawn over the last by morph.js, so a reader keeps their place.
"use strict";

(() => {
  const POLL_MS = 1000;

  const replay = document.getElementById("replay");
  const [playButton, pace, seek] = ["watch", "pace", "seek"].map((id) => document.getElementById(id));

  const shownStep = () => Number(replay.dataset.step);
  const stepCount = () => Number(replay.dataset.stepCount);
  const isLive = () => "unfinished" in replay.dataset;

  let isPlaying = "autoplay" in replay.dataset;
  // Ahead of the step on screen while that is being fetched, so that quick presses add up.
  let wantedStep = shownStep();
  let isFetching = false;
  let timer = null;

  const isOver = () => !isLive() && wantedStep >= stepCount();

  // Fetching steps.

  let lastStatus = 0;
  replay.addEventListener("htmx:afterRequest", (event) => (lastStatus = event.detail.xhr.status));

  let lastDrawn = "";
  replay.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html").getElementById("replay");
    if (!fresh) return;
    // A game's own stylesheet and script come with the page, and only once its episode has begun.
    const hasJustBegun = fresh.querySelector("#moves") && !replay.querySelector("#moves");
    if (hasJustBegun) location.reload();
    // Drawing the same step again would repeat its animation.
    if (hasJustBegun || fresh.outerHTML === lastDrawn) detail.shouldSwap = false;
    lastDrawn = fresh.outerHTML;
  });

  async function fetchStep(step) {
    const swap = { source: replay, target: replay, select: "#replay", swap: "morph" };
    // app.js reports a request that fails.
    await htmx.ajax("GET", `${location.pathname}?step=${step}`, swap).catch(() => {});
    return lastStatus === 200;
  }

  async function show(step) {
    clearTimeout(timer);
    wantedStep = step;
    if (isFetching) return;
    isFetching = true;
    const stepBefore = shownStep();
    let asked, hasArrived;
    do {
      asked = wantedStep;
      hasArrived = await fetchStep(asked);
    } while (hasArrived && asked !== wantedStep);
    isFetching = false;
    wantedStep = shownStep();
    if (shownStep() !== stepBefore) {
      history.replaceState(null, "", `?step=${shownStep()}`);
      centreCurrentMove();
    }
    // A live replay outlasts a restart of the server, but asking again does not mend a refusal.
    const isRefused = lastStatus >= 400 && lastStatus < 500;
    if (!hasArrived && (isRefused || !isLive())) isPlaying = false;
    if (isRefused) drawControls();
    else carryOn();
  }

  function carryOn() {
    clearTimeout(timer);
    if (isOver()) isPlaying = false;
    drawControls();
    if (isFetching) return;
    if (isPlaying && wantedStep < stepCount()) showLater(wantedStep + 1, Number(pace.value));
    else if (isLive()) showLater(wantedStep, POLL_MS);
  }

  function showLater(step, delay) {
    timer = setTimeout(() => (document.hidden ? showLater(step, POLL_MS) : show(step)), delay);
  }

  function drawControls() {
    const label = isPlaying ? "Pause" : isOver() && stepCount() ? "Play again" : "Play";
    if (playButton.textContent !== label) playButton.textContent = label;
    seek.value = wantedStep;
  }

  function centreCurrentMove() {
    const list = document.getElementById("moves");
    const move = list?.querySelector("[aria-current]") ?? list?.firstElementChild;
    if (!move) return;
    list.scrollBy(0, move.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2);
  }

  // The controls.

  function playOrPause() {
    isPlaying = !isPlaying;
    if (isPlaying) show(isOver() ? 0 : Math.min(wantedStep + 1, stepCount()));
    drawControls();
    if (!isPlaying) carryOn();
  }

  function pauseAt(step) {
    isPlaying = false;
    show(Math.max(0, Math.min(step, stepCount())));
    drawControls();
  }

  // The end of a live replay moves on, and the page goes with it.
  function goToEnd() {
    isPlaying = isLive();
    show(stepCount());
    drawControls();
  }

  function changePace(by) {
    pace.selectedIndex = Math.max(0, Math.min(pace.selectedIndex + by, pace.length - 1));
    carryOn();
  }

  const BUTTONS = {
    watch: playOrPause,
    "first-step": () => pauseAt(0),
    "previous-step": () => pauseAt(wantedStep - 1),
    "next-step": () => pauseAt(wantedStep + 1),
    "last-step": goToEnd,
  };
  const KEYS = {
    p: playOrPause,
    s: BUTTONS["first-step"],
    ArrowLeft: BUTTONS["previous-step"],
    ArrowRight: BUTTONS["next-step"],
    e: goToEnd,
    "-": () => changePace(-1),
    "+": () => changePace(1),
  };

  const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

  replay.addEventListener("click", (event) => {
    const control = event.target.closest("#playback :is(a, button), #moves a");
    if (!control || hasModifier(event) || event.shiftKey) return;
    event.preventDefault();
    if (control.id) BUTTONS[control.id]();
    else pauseAt(Number(new URL(control.href).searchParams.get("step")));
  });

  document.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(KEYS, event.key) || hasModifier(event)) return;
    if (event.target.matches("textarea, input:not([type=range], [type=radio])")) return;
    const isArrow = event.key.startsWith("Arrow");
    // A field has its own use for the arrows, and so has a sheet that can be leafed through.
    if (isArrow && (event.target.matches("input, select") || replay.querySelector(":popover-open [data-leaf]"))) return;
    event.preventDefault();
    if (isArrow || !event.repeat) KEYS[event.key]();
  });

  pace.addEventListener("change", carryOn);
  seek.addEventListener("input", () => pauseAt(Number(seek.value)));
  // The server does not know whether the page is playing, so its answer always says "Play".
  replay.addEventListener("htmx:afterSwap", drawControls);

  centreCurrentMove();
  carryOn();
})();
