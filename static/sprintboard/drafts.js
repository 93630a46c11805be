// Keeps unsent writing in the browser, for its user and its page alone. That is every <textarea> and [data-draft] in
// a form, unless the form is marked data-own-draft and uses `drafts` itself. Builds on app.js.
"use strict";

const drafts = (() => {
  const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
  const GUEST = "draft guest ";
  const own = `draft ${document.body.dataset.user || "guest"} `;
  // What the browser would not store, because its storage is full or switched off. It lasts as long as the page.
  const unstored = new Map();
  const keyOf = (name, path = location.pathname) => `${own}${path} ${name}`;

  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  }

  function save(name, content, path) {
    const isStored = withStorage((storage) => {
      storage.setItem(keyOf(name, path), JSON.stringify({ content, saved: Date.now() }));
      return true;
    });
    if (isStored) unstored.delete(name);
    else if (!path) unstored.set(name, content);
  }

  function load(name, path) {
    return unstored.get(name) ?? withStorage((storage) => JSON.parse(storage.getItem(keyOf(name, path)))?.content);
  }

  function discard(name, path) {
    unstored.delete(name);
    withStorage((storage) => storage.removeItem(keyOf(name, path)));
  }

  // Old drafts go. A guest's go to whoever signs in, as the guest's games do.
  withStorage((storage) => {
    for (const key of Object.keys(storage).filter((each) => each.startsWith("draft "))) {
      const stored = storage.getItem(key);
      const isOld = JSON.parse(stored).saved < Date.now() - KEPT_MS;
      const isAdopted = key.startsWith(GUEST) && own !== GUEST;
      if (isOld || isAdopted) storage.removeItem(key);
      if (isAdopted && !isOld) storage.setItem(own + key.slice(GUEST.length), stored);
    }
  });

  addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());

  // Says that a draft was put back, and offers to drop it.
  function announce(before, text, drop) {
    const notice = Object.assign(document.createElement("p"), { className: "notice draft", role: "status" });
    const button = Object.assign(document.createElement("button"), { type: "button", className: "link" });
    button.textContent = "Discard the draft";
    button.dataset.confirm = "Discard the draft? What you wrote in it cannot be brought back.";
    button.addEventListener("click", () => {
      notice.remove();
      drop();
    });
    notice.append(`${text} `, button);
    before.before(notice);
  }

  return { save, load, discard, announce };
})();

// Single fields.
(() => {
  const FIELD = "form:not([data-own-draft]) :is(textarea, [data-draft])";
  const ANY_PAGE = "*";
  const fieldsIn = (root) => all(FIELD, root);
  const nameOf = (field) => `${field.closest("[id]")?.id} ${field.name}`;

  function fill(field, text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target: field }) => {
    if (!field.matches(FIELD)) return;
    const name = nameOf(field);
    if (field.value === "" || field.value === field.defaultValue) drafts.discard(name);
    else drafts.save(name, { text: field.value, base: drafts.load(name)?.base ?? field.defaultValue });
  });

  function restore({ isAnnounced }) {
    for (const field of fieldsIn(document)) {
      const draft = drafts.load(nameOf(field));
      if (!draft || draft.text === field.defaultValue) continue;
      if (field.value !== draft.text) fill(field, draft.text);
      if (!isAnnounced || field.matches("[data-draft]")) continue;
      const warning = draft.base === field.defaultValue ? "" : " The saved text has changed since you began it.";
      const place = field.closest("label") ?? field;
      drafts.announce(place, `Your unsent draft is back.${warning}`, () => fill(field, field.defaultValue));
    }
  }

  // A move's draft goes once the move is accepted, unless more has been written meanwhile.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { triggeringEvent, formData } = detail.requestConfig;
    if (triggeringEvent?.type !== "submit" || detail.isError || detail.xhr.getResponseHeader("Move-Refused")) return;
    for (const field of fieldsIn(triggeringEvent.target)) {
      const text = drafts.load(nameOf(field))?.text;
      if (formData.getAll(field.name).includes(text)) drafts.discard(nameOf(field));
    }
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "episode" && restore({ isAnnounced: false }));

  // A plain form's drafts go once it has led to another page: by a redirect, with no error, for the same user.
  document.addEventListener("submit", ({ target: form }) => {
    if (form.matches("[hx-post]") || fieldsIn(form).length === 0) return;
    drafts.save("sent", { path: location.pathname, names: fieldsIn(form).map(nameOf) }, ANY_PAGE);
  });

  const sent = drafts.load("sent", ANY_PAGE);
  const wasRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  if (sent && wasRedirected && !document.querySelector(".notice.error")) {
    for (const name of sent.names) drafts.discard(name, sent.path);
  }
  drafts.discard("sent", ANY_PAGE);

  restore({ isAnnounced: true });
})();
