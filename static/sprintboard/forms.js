// What every form shares when it is sent. Builds on app.js.
"use strict";

document.addEventListener("htmx:configRequest", ({ detail: { elt, parameters, triggeringEvent } }) => {
  // htmx learns which button was pressed from its click, which a confirmed form does not have.
  const pressed = triggeringEvent?.submitter;
  if (pressed?.name && elt.matches("form")) parameters[pressed.name] = pressed.value;
  // Signing in, in another tab, changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token && parameters.csrfmiddlewaretoken) parameters.csrfmiddlewaretoken = token;
});

// The second click of a double click can arrive after a redraw, and press whatever is there now. On a plain form it
// would abandon the first answer, which may show a secret.
function ignoreSecondClick(event) {
  const button = event.target.closest?.("#episode button, form button[type=submit], button[form]");
  if (event.detail > 1 && button && !button.matches("#episode [data-repeatable]")) event.preventDefault();
}
document.addEventListener("click", ignoreSecondClick, { capture: true });

document.addEventListener("keydown", (event) => {
  const isCtrlEnter = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  if (isCtrlEnter && event.target.matches("[data-submit-on-ctrl-enter]")) event.target.form.requestSubmit();
});

// So would a second press that is too slow to count as a double click.
const WAIT_FOR_ANSWER_MS = 5000;
const lastSent = new Map();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.elements.idempotency_key) return;
  if (event.timeStamp - lastSent.get(form) < WAIT_FOR_ANSWER_MS) event.preventDefault();
  else lastSent.set(form, event.timeStamp);
});

document.addEventListener("submit", ({ target: form }) => {
  // The planner can take a while, so a form marked data-slow shows that it is waiting.
  if (form.matches("[data-slow]")) form.setAttribute("aria-busy", "true");
  // The Back button may fetch this page anew, with new keys. The server must still know a form that is sent again.
  const key = form.matches("[hx-post]") ? null : form.querySelector("[name=idempotency_key]");
  if (key) history.replaceState({ sentForm: { action: form.getAttribute("action"), key: key.value } }, "");
});

window.addEventListener("pageshow", () => {
  lastSent.clear();
  for (const form of all("[aria-busy]")) form.removeAttribute("aria-busy");
  const sent = history.state?.sentForm;
  if (!sent || performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  for (const key of all("form:not([hx-post]) [name=idempotency_key]")) {
    if (key.form.getAttribute("action") === sent.action) key.value = sent.key;
  }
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

// A page that shows a new token or invitation answers a POST. A reload then only fetches it.
if (document.querySelector("[data-copy]")) history.replaceState(null, "", location.href);

// A form that came back with an error from another address takes its own again, under which its drafts are kept.
const returnedForm = document.querySelector("form[data-address]");
if (returnedForm) history.replaceState(null, "", returnedForm.dataset.address);

// While a box marked data-replaces holds text, the fields that it names are switched off and #replacement says why.
function showReplacement() {
  const box = document.querySelector("[data-replaces]");
  if (!box) return;
  const isFilled = box.value !== "";
  const names = box.dataset.replaces.split(" ");
  for (const field of box.form.elements) if (names.includes(field.name)) field.disabled = isFilled;
  byId("replacement").hidden = !isFilled;
}
document.addEventListener("input", ({ target }) => target.matches("[data-replaces]") && showReplacement());
window.addEventListener("pageshow", showReplacement);
