import { element, withoutPin } from "./elements.js";
import { LABELS } from "./labels.js";
import { showParse } from "./panel.js";

const log = document.querySelector("#log");
const input = document.querySelector("#message");
// Kept in memory only, so closing or reloading the page signs the user out.
const conversation = crypto.randomUUID();
let language = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in LABELS) ?? "es";
let queue = Promise.resolve();

function relabel(asksForPin) {
  const labels = LABELS[language];
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-label]")) node.textContent = labels[node.dataset.label];
  for (const node of document.querySelectorAll("[data-name]")) node.ariaLabel = labels[node.dataset.name];
  for (const node of document.querySelectorAll("[data-language]")) node.ariaPressed = node.lang === language;
  input.placeholder = input.ariaLabel = asksForPin ? labels.pin : labels.message;
  input.type = asksForPin ? "password" : "text";
}

function addBubble(speaker, ...content) {
  const name = element("span", { className: "speaker" }, `${LABELS[language][speaker]}: `);
  log.append(element("div", { className: `bubble ${speaker}`, lang: language }, name, ...content));
  log.scrollTop = log.scrollHeight;
}

function showReplies(replies) {
  const choice = ({ title, payload }) => element("button", { onclick: () => send(payload, title) }, title);
  const parts = replies.flatMap(({ text, buttons }) => [
    element("p", {}, text),
    ...(buttons.length ? [element("div", { className: "choices" }, ...buttons.map(choice))] : []),
  ]);
  addBubble("bot", ...parts);
}

async function exchange(text) {
  log.ariaBusy = true;
  try {
    const response = await fetch("/chat/messages", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ conversation, text }),
    });
    const answer = await response.json();
    if (!answer.replies?.length) throw new Error(answer.error ?? "The bot sent no reply.");
    language = answer.language in LABELS ? answer.language : "es";
    relabel(answer.asks_for_pin);
    dropChoices();
    showReplies(answer.replies);
    if (!text.startsWith("/")) showParse(answer.parse, LABELS[language].unsure);
  } catch (error) {
    console.error(error);
    addBubble("bot", element("p", { className: "failure" }, LABELS[language].failed));
  } finally {
    log.ariaBusy = false;
  }
}

// An old "yes" button must not answer a newer question.
function dropChoices() {
  if (log.contains(document.activeElement) && matchMedia("(hover: hover)").matches) input.focus();
  for (const choices of log.querySelectorAll(".choices")) choices.remove();
}

function send(text, shown) {
  dropChoices();
  if (shown) addBubble("you", element("p", {}, shown));
  queue = queue.then(() => exchange(text));
}

document.querySelector("#composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value.trim();
  input.value = "";
  if (text) send(text, withoutPin(text));
});

for (const button of document.querySelectorAll("[data-language]")) {
  const payload = `/change_language${JSON.stringify({ requested_language: button.lang })}`;
  button.addEventListener("click", () => send(payload, button.textContent));
}

document.querySelector("#show-panel").addEventListener("click", ({ target }) => {
  target.ariaExpanded = document.body.classList.toggle("panel-shown");
});

relabel(false);
send(`/greet${JSON.stringify({ language })}`);
