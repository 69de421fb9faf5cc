// The practice throw. It steps in before the first press that would start a sealed race.

import { sound } from "../site/sound.js";
import { notePieces } from "../site/travel.js";

const dialog = document.getElementById("practice");
const board = document.getElementById("practice-board");
const says = document.getElementById("practice-says");
const untouched = board.cloneNode(true);
const windowMs = dialog.dataset.seconds * 1000;
let isDone = false;
let timer;

function enter(stage, sentence, focusOn) {
  clearInterval(timer);
  board.dataset.stage = stage;
  for (const part of dialog.querySelectorAll("[data-during]")) part.hidden = !part.dataset.during.includes(stage);
  for (const card of board.querySelectorAll(".kz-hand button")) card.disabled = stage !== "race";
  say(sentence);
  dialog.querySelector(focusOn).focus();
}

function say(sentence) {
  dialog.dataset.said = sentence;
  says.textContent = says.dataset[sentence];
}

function deal() {
  board.replaceChildren(...untouched.cloneNode(true).children);
  enter("open", "ready", "[value=open]");
}

function open() {
  enter("race", "go", ".kz-hand button");
  const [bar, endsAt] = [board.querySelector("progress"), performance.now() + windowMs];
  bar.value = 1;
  timer = setInterval(() => {
    bar.value = (endsAt - performance.now()) / windowMs;
    if (!bar.value) end("late");
  }, 100);
}

function play(card) {
  const movePieces = notePieces(board);
  const slot = board.querySelector(".kz-row .kz-gap");
  slot.classList.remove("kz-gap");
  slot.append(...card.children);
  const fits = card.value === "fits";
  card.replaceWith(Object.assign(document.createElement("span"), { className: "kz-card kz-gap" }));
  movePieces();
  sound(fits ? "tap" : "oops");
  if (!fits) return end("wrong");
  say("fits");
  board.querySelector(".kz-hand button").focus();
}

const end = (sentence) => enter("done", sentence, ".button.primary");
const pass = () => end(board.querySelector("[value=fits]") ? "missed" : "won");
const ACTIONS = { open, pass, fits: play, wrong: play, again: deal };

dialog.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  ACTIONS[button?.value]?.(button);
});

dialog.addEventListener("submit", () => {
  isDone = true;
  dialog.close();
});
dialog.addEventListener("close", () => clearInterval(timer));

document.getElementById("moves").addEventListener("click", (event) => {
  if (isDone || !event.target.closest("[data-starts-race][name=move]")) return;
  event.preventDefault();
  dialog.showModal();
  deal();
});
