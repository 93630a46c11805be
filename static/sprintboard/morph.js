// The htmx swap style "morph", which changes an element in place until it matches the response.
// What stays the same is not touched, so it keeps its scroll position, focus and selection, and stays open.
"use strict";

(() => {
  // Kept between swaps, so that details which one step lacks are still unfolded when they come back.
  const elementsById = new Map();

  const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
  const kindOf = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.card}`;

  // The node that is to become `fresh`: the one with its id, or else the first spare one of its kind.
  function counterpart(fresh, parent, spare, taken) {
    let old;
    if (fresh.id) {
      old = elementsById.get(fresh.id);
      if (old?.nodeName !== fresh.nodeName || taken.has(old) || old.contains(parent)) old = null;
    } else {
      old = spare.get(kindOf(fresh))?.shift();
    }
    const node = old ?? fresh.cloneNode(false);
    taken.add(node);
    return node;
  }

  function morphAttributes(old, fresh) {
    const isReadersChoice = (name) => name === "open";
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && !isReadersChoice(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value && !isReadersChoice(name)) old.setAttribute(name, value);
    }
  }

  function morphChildren(parent, freshParent, taken) {
    const unnamed = [...parent.childNodes].filter((child) => !child.id);
    const spare = Map.groupBy(unnamed, kindOf);
    const pairs = [...freshParent.childNodes].map((fresh) => [counterpart(fresh, parent, spare, taken), fresh]);
    const wanted = new Set(pairs.map(([node]) => node));
    for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
    // Moving an element would close it and reset its scrolling, so only those that are out of order are moved.
    let next = parent.firstChild;
    for (const [node] of pairs) {
      // The text between elements gives way to them.
      while (next && next !== node && isElement(node) && !isElement(next)) next = next.nextSibling;
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
    }
    for (const [node, fresh] of pairs) morph(node, fresh, taken);
  }

  function morph(old, fresh, taken) {
    if (old.isEqualNode(fresh)) return;
    if (!isElement(old)) {
      old.nodeValue = fresh.nodeValue;
      return;
    }
    morphAttributes(old, fresh);
    morphChildren(old, fresh, taken);
  }

  // A card that changes lanes has to be moved, and takes its open panel and the focus with it.
  function morphKeepingPlace(root, fresh) {
    const focused = document.activeElement;
    const panels = [...root.querySelectorAll(":popover-open")].map((panel) => [panel, panel.scrollTop]);
    for (const element of root.querySelectorAll("[id]")) elementsById.set(element.id, element);

    morph(root, fresh, new Set());

    for (const [panel, top] of panels) {
      if (!panel.isConnected || panel.matches(":popover-open")) continue;
      panel.showPopover();
      panel.scrollTop = top;
    }
    if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  htmx.defineExtension("morph", {
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      // Another page came back, such as the sign-in form.
      if (!fragment.firstElementChild) location.reload();
      else morphKeepingPlace(target, fragment.firstElementChild);
      return [target];
    },
  });
})();
