import { element, withoutPin } from "./elements.js";
import { LABELS } from "./labels.js";
import { showParse } from "./panel.js";

const LONGEST_TEXT = 1000;
const SECOND_TAP_MS = 700; // New buttons sleep this long, or a double tap would press the one that appears under it.
const TIMEOUT_MS = 60_000;

const [log, input, notice, cardBox] = ["#log", "#message", "#notice", "#card"].map((id) => document.querySelector(id));
// The tab keeps this over a reload. It never holds a PIN: a new card's is asked of the server again.
const state = restored() ?? {
  conversation: crypto.randomUUID(),
  language: navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in LABELS) ?? "es",
  bubbles: [],
  after: null, // the id of the last message whose answer arrived
  unanswered: null,
  asksForPin: false,
  card: null,
};
let queue = Promise.resolve();

function restored() {
  try {
    return JSON.parse(sessionStorage.getItem("chat"));
  } catch {
    return null; // Storage is turned off.
  }
}

function save() {
  try {
    sessionStorage.setItem("chat", JSON.stringify(state));
  } catch (error) {
    console.warn(error);
  }
}

function relabel() {
  const labels = LABELS[state.language];
  document.documentElement.lang = state.language;
  for (const node of document.querySelectorAll("[data-label]")) node.textContent = labels[node.dataset.label];
  for (const node of document.querySelectorAll("[data-name]")) node.ariaLabel = labels[node.dataset.name];
  for (const node of document.querySelectorAll("[data-language]")) node.ariaPressed = node.lang === state.language;
  input.placeholder = input.ariaLabel = state.asksForPin ? labels.pin : labels.message;
  input.type = state.asksForPin ? "password" : "text";
}

function choices(buttons, press) {
  const made = buttons.map((each) => element("button", { disabled: true, onclick: () => press(each) }, each.title));
  setTimeout(() => made.forEach((button) => (button.disabled = false)), SECOND_TAP_MS);
  return element("div", { className: "choices" }, ...made);
}

// An old "yes" button must not answer a newer question.
function dropChoices() {
  if (log.contains(document.activeElement) && matchMedia("(hover: hover)").matches) input.focus();
  for (const old of log.querySelectorAll(".choices, .failure")) old.remove();
}

function show({ speaker, language, replies }, press = ({ payload, title }) => send(payload, title)) {
  const name = element("span", { className: "speaker" }, `${LABELS[language][speaker]}: `);
  const parts = replies.flatMap(({ text, buttons }) => [
    element("p", {}, text),
    ...(buttons?.length ? [choices(buttons, press)] : []),
  ]);
  const bubble = element("div", { className: `bubble ${speaker}`, lang: language }, name, ...parts);
  dropChoices();
  log.append(bubble);
  log.scrollTop = bubble.offsetTop - 8; // to the end, unless that would hide the start of a long reply
  return bubble;
}

function addBubble(speaker, replies, pin) {
  const kept = replies.map((reply) => ({ ...reply, text: pin ? reply.text.replace(` ${pin}`, " ••••••") : reply.text }));
  state.bubbles.push({ speaker, language: state.language, replies: kept });
  show({ speaker, language: state.language, replies });
  save();
}

function showCard(pin) {
  cardBox.hidden = !state.card;
  document.querySelector("#card-number").textContent = state.card?.number ?? "";
  document.querySelector("#card-pin").textContent = pin;
}

async function post(message) {
  const response = await fetch("/chat/messages", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ conversation: state.conversation, ...message }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const answer = await response.json();
  if (!answer.replies) throw new Error(answer.error);
  return answer;
}

function receive(answer) {
  state.language = answer.language in LABELS ? answer.language : "es";
  Object.assign(state, { after: answer.id, unanswered: null, asksForPin: answer.asks_for_pin });
  if (answer.card) {
    state.card = { number: answer.card.number, id: answer.id };
    showCard(answer.card.pin);
  }
  relabel();
  addBubble("bot", answer.replies, answer.card?.pin);
}

// The server does a message once for its id. If an earlier answer was lost, it sends that one and does nothing.
async function exchange(message, shown) {
  const isPayload = message.text.startsWith("/");
  log.ariaBusy = true;
  state.unanswered = message.id;
  save();
  try {
    const answer = await post({ ...message, after: state.after });
    if (!answer.replies.length) throw new Error("The bot sent no reply.");
    receive(answer);
    if (answer.id !== message.id) notice.textContent = LABELS[state.language].missed;
    if (answer.id !== message.id && message.text === shown) input.value ||= shown;
    if (answer.id === message.id && !isPayload) showParse(answer.parse, shown, LABELS[state.language].unsure);
  } catch (error) {
    console.warn(error);
    offerRetry(() => exchange(message, shown));
  } finally {
    log.ariaBusy = false;
  }
}

function offerRetry(retry) {
  const { failed, retry: title } = LABELS[state.language];
  const replies = [{ text: failed, buttons: [{ title }] }];
  const bubble = show({ speaker: "bot", language: state.language, replies }, () => {
    dropChoices();
    queue = queue.then(retry);
  });
  bubble.classList.add("failure");
}

function send(text, shown) {
  notice.textContent = "";
  if (shown) addBubble("you", [{ text: shown }]);
  queue = queue.then(() => exchange({ id: crypto.randomUUID(), text }, shown));
}

// After a reload: fetch the PIN that was not noted yet, and the answer that was on its way.
async function catchUp() {
  try {
    if (state.card) showCard((await post({ id: state.card.id, text: "" })).card?.pin ?? LABELS[state.language].pinLost);
    if (!state.unanswered) return;
    const answer = await post({ id: state.unanswered, text: "" });
    if (answer.replies.length) receive(answer);
    else notice.textContent = LABELS[state.language].failed;
  } catch (error) {
    console.warn(error);
    offerRetry(catchUp);
  }
}

document.querySelector("#composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value.trim();
  const length = [...text].length;
  if (length > LONGEST_TEXT) {
    notice.textContent = `${LABELS[state.language].tooLong} ${length} / ${LONGEST_TEXT}`;
    return;
  }
  input.value = "";
  if (text) send(text, withoutPin(text, state.asksForPin));
});

for (const button of document.querySelectorAll("[data-language]")) {
  const payload = `/change_language${JSON.stringify({ requested_language: button.lang })}`;
  button.addEventListener("click", () => send(payload, button.textContent));
}

cardBox.querySelector("button").addEventListener("click", () => {
  state.card = null;
  showCard("");
  save();
});

document.querySelector("#show-panel").addEventListener("click", ({ target }) => {
  target.ariaExpanded = document.body.classList.toggle("panel-shown");
});

relabel();
showCard("…");
state.bubbles.forEach((bubble) => show(bubble));
if (state.bubbles.length) queue = catchUp();
else send(`/greet${JSON.stringify({ language: state.language })}`);
