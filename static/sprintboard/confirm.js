// Asks before whatever cannot be taken back. Put data-confirm="The question?" on a form or a button, plain or htmx.
// The dialog's own button repeats the pressed button's words, or data-confirm-label.
"use strict";

(() => {
  let isConfirmed = false;

  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // A page that refreshes itself may have replaced the button while the question was open.
  const asItIsNow = (element) => (element?.isConnected === false && document.getElementById(element.id)) || element;

  function ask(source, pressed, proceed) {
    const label = source.dataset.confirmLabel ?? (pressed?.innerText || pressed?.value || "Yes");
    const question = create("p", { id: "confirm-question", textContent: source.dataset.confirm });
    // Cancel has the focus, so that the rest of a word typed by mistake confirms nothing.
    const cancel = create("button", { type: "button", textContent: "Cancel", autofocus: true });
    const accept = create("button", { type: "button", className: "primary", textContent: label.trim() });
    const buttons = create("p", { className: "row" });
    const dialog = create("dialog", { id: "confirm", className: "sheet" });
    dialog.setAttribute("role", "alertdialog");
    dialog.setAttribute("aria-labelledby", question.id);
    buttons.append(cancel, accept);
    dialog.append(question, buttons);

    function close() {
      dialog.close();
      dialog.remove();
    }
    dialog.addEventListener("close", () => dialog.remove());
    // The second half of a double click answers nothing.
    cancel.addEventListener("click", (event) => event.detail < 2 && close());
    accept.addEventListener("click", (event) => {
      if (event.detail > 1) return;
      close();
      isConfirmed = true;
      try {
        proceed();
      } finally {
        isConfirmed = false;
      }
    });
    // A modal dialog closes every popover that does not contain it.
    (source.closest(":popover-open") ?? document.body).append(dialog);
    dialog.showModal();
  }

  function intercept(event, source, pressed, proceed) {
    if (!source || isConfirmed || event.defaultPrevented) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!document.getElementById("confirm")) ask(source, pressed, proceed);
  }

  // Both capture, so that they come before htmx. A form is asked about only once its fields are valid.
  document.addEventListener(
    "submit",
    (event) => {
      const { target: form, submitter } = event;
      const source = [submitter, form].find((element) => element?.dataset.confirm);
      intercept(event, source, submitter, () => {
        const pressed = asItIsNow(submitter);
        (pressed?.form ?? asItIsNow(form)).requestSubmit(pressed);
      });
    },
    { capture: true },
  );
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest?.(":is(a, button[type=button])[data-confirm]");
      intercept(event, button, button, () => asItIsNow(button).click());
    },
    { capture: true },
  );
})();
