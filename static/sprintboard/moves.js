// Sends moves one at a time. What is pressed or typed while one is on its way waits, and is then applied in order
// to the page as it then stands. A request that fails can be tried again. Builds on app.js.
"use strict";

(() => {
  // A press of one of these means "once more". Any other second press of one button is a slip.
  const REPEATABLE = "#episode [data-repeatable]";

  let inFlight = null; // { fields }, while #episode waits for an answer.
  const waiting = []; // Each has apply(), and a key or a form's fields.

  const takesTurns = (element) => element.closest("[hx-sync]")?.id === "episode";
  const asText = (fields) => String(new URLSearchParams(fields));

  // A form's own fields, without those that say which step it is for.
  function fieldsOf(form, submitter) {
    const fields = new FormData(form, submitter);
    for (const { name } of all("#turn input")) fields.delete(name);
    return fields;
  }

  // Every form in #episode posts to one address, so a move can be sent after its form has been redrawn.
  function send(fields, event) {
    htmx.ajax("POST", byId("move").getAttribute("hx-post"), { source: byId("episode"), values: fields, event });
  }

  function setCommand(text) {
    byId("command").value = text;
    byId("command").dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Queueing. These capture at the window, so that they come before every other listener.

  function enqueue(event, entry) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (entry) waiting.push(entry);
  }

  function pressLater({ id, textContent }) {
    return { apply: () => (byId(id) ? byId(id).click() : showRefusal(`“${textContent.trim()}” no longer applies.`)) };
  }

  // A command that asks first goes back through its box, where it stays if the answer is no.
  function typeLater(command) {
    return {
      apply() {
        setCommand(command);
        byId("command").form.requestSubmit();
      },
    };
  }

  function queueSubmission(event) {
    const { target: form, submitter } = event;
    if (!inFlight || !form.matches("[hx-post]") || !takesTurns(form)) return;
    if (submitter?.id && submitter.matches(`${REPEATABLE}, [data-confirm]`)) return enqueue(event, pressLater(submitter));
    const fields = fieldsOf(form, submitter);
    if (fields.has("typed")) setCommand("");
    if (fields.has("typed") && form.dataset.confirm) return enqueue(event, typeLater(fields.get("command")));
    const isSlip = !fields.has("typed") && (waiting.at(-1) ?? inFlight).fields === asText(fields);
    enqueue(event, isSlip ? null : { fields: asText(fields), apply: () => send(fields, event) });
  }

  function queueClick(event) {
    const button = event.target.closest?.("button[id]:is([hx-get], [hx-post])");
    if (inFlight && button && takesTurns(button) && event.detail < 2) enqueue(event, pressLater(button));
  }

  function queueKey(event) {
    const { key, shiftKey } = event;
    if (!inFlight || !event.isTrusted || event.ctrlKey || event.metaKey || event.altKey || byId("confirm")) return;
    const isShortcut = !isField(event.target) && (/^\S$/u.test(key) || (shiftKey && key.startsWith("Arrow")));
    // A key that waits may open a box or a list, so what is typed after it must wait too.
    const followsKey = waiting.some((entry) => entry.key) && /^(.|Enter|Escape|Backspace|Arrow\w+)$/u.test(key);
    if (isShortcut || followsKey) enqueue(event, event.repeat ? null : { key, apply: () => press(key, shiftKey) });
  }

  addEventListener("submit", queueSubmission, { capture: true });
  addEventListener("click", queueClick, { capture: true });
  addEventListener("keydown", queueKey, { capture: true });

  // A browser sends no click when its button was redrawn between the press and the release.
  let held = null;
  addEventListener("pointerdown", (event) => (held = event.button === 0 ? event.target.closest?.(REPEATABLE) : null));
  addEventListener("pointerup", (event) => {
    const released = event.target.closest?.(REPEATABLE);
    if (event.pointerType === "mouse" && held && !held.isConnected && released?.id === held.id) released.click();
  });

  // Applying what has waited.

  function press(key, shiftKey) {
    const target = document.activeElement;
    const event = new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true });
    if (target.dispatchEvent(event)) actAsBrowser(target, key);
  }

  // A browser does nothing of its own for a key that a script sends.
  function actAsBrowser(target, key) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (key === "Escape") {
      all(":popover-open").at(-1)?.hidePopover();
    } else if (target.matches("select") && step) {
      target.selectedIndex = Math.max(0, Math.min(target.length - 1, target.selectedIndex + step));
      target.dispatchEvent(new Event("change", { bubbles: true }));
    } else if (target.type === "radio" && step) {
      const radios = all("[type=radio]", target.form ?? document).filter(({ name }) => name === target.name);
      const next = radios.at((radios.indexOf(target) + step) % radios.length);
      next.focus();
      next.click();
    } else if (key === "Enter" && target.matches("input")) {
      [...(target.form?.elements ?? [])].find((element) => element.type === "submit")?.click();
    } else if (typeof target.selectionStart === "number") {
      type(target, key);
    } else if (key === "Enter" || key === " ") {
      target.closest("a, button, summary")?.click();
    }
  }

  function type(field, key) {
    const { selectionStart: start, selectionEnd: end } = field;
    if (key === "Backspace") field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
    else if (!key.startsWith("Arrow")) field.setRangeText(key === "Enter" ? "\n" : key, start, end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // The next move's answer would wipe a refusal off the page before it was read.
  let unreadRefusal = null;

  function keepRefusalInView() {
    const shown = document.querySelector("p.toast")?.textContent;
    if (unreadRefusal && !shown) showRefusal(`An earlier move was refused. ${unreadRefusal}`);
    unreadRefusal = waiting.length > 0 ? (shown ?? unreadRefusal) : null;
  }

  function applyWaiting() {
    while (waiting.length > 0 && !inFlight) {
      waiting.shift().apply();
      // What was typed before a question was asked is no answer to it.
      if (byId("confirm")) waiting.length = 0;
    }
  }

  document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
    if (!takesTurns(requestConfig.elt)) return;
    const { type: cause, target: form, submitter } = requestConfig.triggeringEvent ?? {};
    inFlight = { fields: cause === "submit" && form.isConnected ? asText(fieldsOf(form, submitter)) : null };
    // The box is free for the next command at once. A refused one comes back with the answer.
    if (requestConfig.elt.contains(byId("command")) && requestConfig.elt.matches("form")) setCommand("");
    xhr.addEventListener("loadend", () => {
      inFlight = null;
      if (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh")) waiting.length = 0;
      keepRefusalInView();
      applyWaiting();
    });
  });

  // A failed request. Sending it again is safe, because it names the same step and key as before.

  let retry = null;

  function failureMessage(xhr) {
    if (!xhr.status) return "The server did not answer.";
    if (xhr.getResponseHeader("Sign-In-At")) return "You are signed out. What you have written is kept.";
    try {
      return JSON.parse(xhr.responseText).error.message;
    } catch {
      return `The server answered ${xhr.status}. If this goes on, reload the page.`;
    }
  }

  function sendAgain({ formData: sent, triggeringEvent: event }) {
    const { target: form, submitter } = event;
    // A document may have been edited since. A command's box may hold the next command by now.
    const fields = form.isConnected && form.id !== "move" && !sent.has("typed") ? fieldsOf(form, submitter) : sent;
    for (const { name } of all("#turn input")) fields.set(name, sent.get(name));
    if (sent.has("typed") && byId("command").value === sent.get("command")) setCommand("");
    send(fields, event);
  }

  function showFailure({ detail: { xhr, requestConfig } }) {
    const { elt, formData, triggeringEvent } = requestConfig;
    const isMove = takesTurns(elt) && triggeringEvent?.type === "submit";
    if (isMove) retry = () => sendAgain(requestConfig);
    else retry = () => (elt.isConnected && elt.matches("button") ? elt.click() : location.reload());
    if (isMove && formData.has("typed") && !byId("command").value) setCommand(formData.get("command"));

    // What came after it was meant for a page on which it had worked.
    const dropped = takesTurns(elt) && waiting.splice(0).length > 0 ? " What you did after it was not sent." : "";
    const signInAddress = xhr.getResponseHeader("Sign-In-At");
    Object.assign(byId("failure-sign-in"), { href: signInAddress ?? "/", hidden: !signInAddress });
    byId("failure-message").textContent = failureMessage(xhr) + dropped;
    byId("failure").hidden = false;
  }

  for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    document.addEventListener(name, showFailure);
  }

  document.addEventListener("htmx:afterRequest", (event) => {
    if (event.detail.successful) byId("failure").hidden = true;
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-retry]") && !inFlight) retry();
  });
})();
