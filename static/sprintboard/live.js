// Shows teammates' changes without a reload (templates/boards/live.html). When the board's revision rises,
// the page is fetched again and each element marked data-live is replaced. That waits while someone is busy.

const POLL_MS = 2000;
const TIMEOUT_MS = 30000;
const NEWS_SHOWN_MS = 8000;

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const live = byId("live");

// The user's own moves redraw #episode, which carries its revision.
const revisionOf = (page) =>
  Number(page.getElementById("episode")?.dataset.step ?? page.getElementById("live").dataset.revision);

// Whether someone is busy. A browser cancels the pointer when a drag starts, so the two are kept apart.

let isPressing = false;
let isDragging = false;

addEventListener("pointerdown", (event) => (isPressing = event.button === 0));
for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => (isPressing = false));
addEventListener("dragstart", () => (isDragging = true));
// A drop redraws the board, and a card that has been replaced sends no dragend.
for (const name of ["drop", "dragend", "pointerdown"]) addEventListener(name, () => (isDragging = false));

function isSelectingLiveText() {
  const selection = getSelection();
  return !selection.isCollapsed && Boolean(selection.anchorNode?.parentElement?.closest("[data-live]"));
}

const isWaitingForServer = () => Boolean(document.querySelector(".htmx-request, [aria-busy]"));
const hasPanelOpen = () => Boolean(document.querySelector("[data-live] :popover-open, dialog[open]"));
const isBusy = () => isPressing || isDragging || hasPanelOpen() || isSelectingLiveText() || isWaitingForServer();

// Redrawing. Scroll positions, the focus, unfolded details and unsent input are carried across.

const inputKey = (input) => `${input.closest("[id]").id} ${input.name}`;
const summaryOf = (details) => details.querySelector("summary").textContent;

function replacePart(part, fresh) {
  const scrolled = all("[data-keep-scroll]", part).map((box) => [box.id, box.scrollLeft, box.scrollTop]);
  const unfolded = new Set(all("details[open]", part).map(summaryOf));
  const inputs = new Map(all("input:not([type=hidden])", part).map((input) => [inputKey(input), input]));
  const focusedId = part.contains(document.activeElement) ? document.activeElement.id : "";

  part.replaceWith(fresh);
  htmx.process(fresh);

  for (const details of all("details", fresh)) details.open = unfolded.has(summaryOf(details));
  for (const input of all("input:not([type=hidden])", fresh)) {
    const old = inputs.get(inputKey(input));
    if (old) Object.assign(input, { value: old.value, checked: old.checked });
  }
  for (const [id, left, top] of scrolled) byId(id)?.scrollTo(left, top);
  if (focusedId) byId(focusedId)?.focus({ preventScroll: true });
}

function redraw(page) {
  const revision = revisionOf(page);
  for (const part of all("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) replacePart(part, fresh);
    else part.remove();
  }
  live.dataset.revision = revision;
  byId("episode")?.setAttribute("data-step", revision);
  const command = byId("command");
  if (command) command.dataset.completions = page.getElementById("command")?.dataset.completions ?? "";
}

// Asking the server.

class AccessLost extends Error {}
class BoardBusy extends Error {}

async function get(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.redirected || [401, 403, 404].includes(response.status)) throw new AccessLost();
  if (response.status === 409) throw new BoardBusy();
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response;
}

let newsTimer;

function say(text, { isProblem = false } = {}) {
  clearTimeout(newsTimer);
  if (live.textContent !== text) live.textContent = text;
  live.classList.toggle("warn", isProblem);
  if (!isProblem) newsTimer = setTimeout(() => live.replaceChildren(), NEWS_SHOWN_MS);
}

async function catchUp() {
  const { revision, news } = await (await get(`${live.dataset.url}?seen=${revisionOf(document)}`)).json();
  if (live.classList.contains("warn")) say("");
  // A move that is on its way brings the whole board back with it.
  if (revision <= revisionOf(document) || isWaitingForServer()) return;
  if (isBusy()) {
    if (news) say(`${news} The board will show it when you are done.`);
    return;
  }
  const page = new DOMParser().parseFromString(await (await get(location.href)).text(), "text/html");
  if (isBusy() || revisionOf(page) <= revisionOf(document)) return;
  redraw(page);
  say(news);
}

async function poll() {
  try {
    if (!document.hidden) await catchUp();
  } catch (error) {
    if (error instanceof AccessLost) {
      say("This board is no longer open to you, or you are signed out. Reload the page.", { isProblem: true });
      return;
    }
    if (error instanceof BoardBusy) say("This board is being updated. The page will show the result.");
    else say("Teammates’ changes cannot be fetched, so this page may be out of date.", { isProblem: true });
  }
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
