// The command line: completion with Tab, history with the arrow keys, and a question before a command that cannot be
// taken back. Builds on app.js.
"use strict";

const MAX_COMPLETIONS_SHOWN = 12;
const NOT_IN_HISTORY = -1;
let historyIndex = NOT_IN_HISTORY;

const splitList = (text) => text.split("|").filter(Boolean);
const firstWord = (text) => text.split(" ")[0];
const lastLine = (input) => input.value.split("\n").at(-1);
const startsWithIgnoringCase = (text, prefix) => text.toLowerCase().startsWith(prefix.toLowerCase());

function completionsFor(input) {
  const words = lastLine(input).split(" ");
  const partialWord = words.at(-1);
  if (!partialWord) return [];
  const verbs = splitList(input.dataset.usages).map(firstWord);
  const candidates = words.length === 1 ? verbs : splitList(input.dataset.completions);
  return candidates.filter((candidate) => startsWithIgnoringCase(candidate, partialWord));
}

function commonPrefix(words) {
  let prefix = words[0];
  while (!words.every((word) => startsWithIgnoringCase(word, prefix))) prefix = prefix.slice(0, -1);
  return prefix;
}

function showCompletions(input) {
  const verb = firstWord(lastLine(input)).toUpperCase();
  const usage = splitList(input.dataset.usages).find((line) => firstWord(line) === verb);
  const completions = completionsFor(input).filter((completion) => completion !== verb);
  const listed = completions.slice(0, MAX_COMPLETIONS_SHOWN).join("  ");
  byId("completions").textContent = [usage, listed].filter(Boolean).join("  ·  ");
}

// Returns whether the text changed.
function completeLastWord(input) {
  const completions = completionsFor(input);
  if (completions.length === 0) return false;
  const completed = completions.length === 1 ? `${completions[0]} ` : commonPrefix(completions);
  const before = input.value;
  input.value = before.slice(0, -lastLine(input).split(" ").at(-1).length) + completed;
  return input.value !== before;
}

function recallCommand(input, stepsBack) {
  const commands = all("[data-typed]").map((entry) => entry.textContent);
  historyIndex = Math.max(NOT_IN_HISTORY, Math.min(commands.length - 1, historyIndex + stepsBack));
  input.value = commands[historyIndex] ?? "";
}

// The page lists its questions with components/typed_question.html.
function questionAbout(commands) {
  const verbs = commands.split("\n").map((line) => line.trim().split(/\s/)[0].toUpperCase());
  const applies = ({ asksBefore }) => splitList(asksBefore).some((verb) => verbs.includes(verb));
  return all("[data-asks-before]").map((element) => element.dataset).find(applies);
}

// This captures at the window, so that moves.js and confirm.js find the question on the form.
function attachQuestion({ target: form }) {
  if (!form.contains(byId("command"))) return;
  const { question = "", label = "" } = questionAbout(byId("command").value) ?? {};
  Object.assign(form.dataset, { confirm: question, confirmLabel: label });
}
addEventListener("submit", attachQuestion, { capture: true });

document.addEventListener("input", (event) => {
  if (event.target.id === "command") showCompletions(event.target);
});

document.addEventListener("keydown", (event) => {
  const input = event.target;
  if (input.id !== "command") return;
  // With nothing to complete, Tab moves on as usual, so the keyboard is never trapped.
  if (event.key === "Tab" && !event.shiftKey && completeLastWord(input)) event.preventDefault();
  // In a box of several lines, the arrows move between them.
  if ((event.key === "ArrowUp" || event.key === "ArrowDown") && !input.value.includes("\n")) {
    recallCommand(input, event.key === "ArrowUp" ? 1 : -1);
    event.preventDefault();
  }
  showCompletions(input);
});

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id === "episode") historyIndex = NOT_IN_HISTORY;
});
