// Keyboard shortcuts. A key presses or focuses the element whose data-key lists it, if that is in view.
// Builds on app.js.
"use strict";

(() => {
  // The card that j, k or Tab led to. A redraw also gives a card the focus, but that is no sign of intent.
  let walkedTo = null;

  function focusNeighbouringCard(direction) {
    const cards = all("[data-focus]").filter(isDrawn);
    const current = cards.indexOf(document.activeElement);
    const firstOrLast = direction > 0 ? 0 : -1;
    const next = current < 0 ? firstOrLast : (current + direction) % cards.length;
    walkedTo = cards.at(next);
    walkedTo?.focus();
  }

  // While a panel is open no key reaches what is behind it, except the one that opened it and now closes it.
  function elementFor(key) {
    const panel = all(":popover-open").at(-1);
    const isInReach = (element) => !panel || panel.contains(element) || element.popoverTargetElement === panel;
    const hasKey = (element) => element.dataset.key.split(" ").includes(key);
    return all("[data-key]").find((element) => hasKey(element) && isInReach(element) && isDrawn(element));
  }

  function isOnScreen(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  // #current shows the item that the keys decide. They hold back when the eye is on something else.
  function mayDecide(item) {
    if (walkedTo === document.activeElement && !walkedTo.closest(".chosen")) {
      showRefusal("Nothing was changed. Press Enter to open this card, or Esc to go on with the next item.");
      return false;
    }
    if (isOnScreen(item)) return true;
    item.scrollIntoView({ block: "nearest" });
    showRefusal("Nothing was changed, since this item was out of view. Press the key again to decide it.");
    return false;
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("confirm")) return;
    const isPanelOpen = Boolean(document.querySelector(":popover-open"));
    if (event.key === "Escape" && (isField(event.target) || (event.target === walkedTo && !isPanelOpen))) {
      event.target.blur();
    }
    if (isField(event.target)) return;
    if ((event.key === "j" || event.key === "k") && !isPanelOpen) {
      focusNeighbouringCard(event.key === "j" ? 1 : -1);
      return;
    }
    const target = elementFor(event.key);
    if (!target || event.repeat) return;
    event.preventDefault();
    const item = target.closest("#current");
    if (item && !mayDecide(item)) return;
    if (isField(target)) target.focus();
    else target.click();
  });

  document.addEventListener("keyup", ({ key, target }) => {
    if (key === "Tab" && target.matches("[data-focus]")) walkedTo = target;
  });
})();
