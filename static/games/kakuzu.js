// Kakuzu's board: one tab stop with arrow keys, and the aids, a light on a cell's peers and pencil marks.
// An update wipes whatever is added here, so all of it is drawn again afterwards.

import { fetchMarks, followMarks, marksOn, rubOut, toggleMark } from "./kakuzu-marks.js";

const table = document.getElementById("table");
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0], Home: [0, -8], End: [0, 8] };
let current = 40;
let lit = null;
let isPencilling = false;

const byId = (name) => document.getElementById(`kakuzu-${name}`);
const cells = () => [...(byId("wood")?.querySelectorAll("button") ?? [])];
const cellAt = (element) => cells().indexOf(element.closest?.("button"));
const isCovered = (button) => !button.classList.contains("open");
const placeOf = (cell) => [Math.floor(cell / 9), cell % 9];
const housesOf = (cell) => [...placeOf(cell), Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3)];
const arePeers = (one, other) => housesOf(one).some((house, kind) => house === housesOf(other)[kind]);

function draw() {
  const [wood, pad] = [byId("wood"), byId("pad")];
  if (!wood) return;
  const hasAids = "aids" in wood.dataset;
  const sought = wood.dataset.sought || table.querySelector("[name='move.digit']:checked")?.value;
  isPencilling &&= Boolean(pad);
  document.body.dataset.pencil = isPencilling ? "on" : "off";
  byId("pencil")?.setAttribute("aria-pressed", isPencilling);
  cells().forEach((button, cell) => {
    button.tabIndex = cell === current ? 0 : -1;
    button.toggleAttribute("data-lit", hasAids && lit !== null && arePeers(cell, lit));
    button.toggleAttribute("data-picked", isPencilling && cell === current);
    button.toggleAttribute("data-clue", hasAids && !isCovered(button) && button.textContent === sought);
    if (pad && isCovered(button)) drawMarks(button, marksOn(pad.dataset.seat, cell), pad.dataset.says);
  });
  for (const key of pad?.querySelectorAll("button:not([value=''])") ?? []) {
    key.setAttribute("aria-pressed", marksOn(pad.dataset.seat, current).includes(key.value));
  }
}

function drawMarks(button, digits, label) {
  const shown = button.querySelector(".marks");
  if ((shown?.textContent ?? "") === digits) return;
  shown?.remove();
  button.removeAttribute("aria-description");
  if (!digits) return;
  const marks = Object.assign(document.createElement("span"), { className: "marks", textContent: digits });
  marks.dataset.count = digits.length;
  button.append(marks);
  button.setAttribute("aria-description", `${label} ${[...digits].join(", ")}`);
}

// No digit rubs the marks out.
function mark(digit) {
  const seat = byId("pad")?.dataset.seat;
  if (seat === undefined || !isCovered(cells()[current])) return;
  if (digit) toggleMark(seat, current, digit);
  else rubOut(seat, current);
}

function step([down, right]) {
  const within = (line) => Math.max(0, Math.min(8, line));
  const [row, column] = placeOf(current);
  cells()[within(row + down) * 9 + within(column + right)].focus();
}

function type(digit) {
  if (isPencilling || !table.querySelector("[name='move.digit']")) mark(digit);
  else table.querySelector(`[name='move.digit'][value='${digit}']`)?.click();
}

const lacksDigit = () => byId("no-digit") && !table.querySelector("[name='move.digit']:checked");

// The site would refuse the move in the same words, but only after asking to confirm it.
function askForDigit(click) {
  click.preventDefault();
  byId("no-digit").hidden = false;
}

table.addEventListener("change", () => byId("no-digit")?.setAttribute("hidden", ""));

table.addEventListener("keydown", (event) => {
  if (cellAt(event.target) < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in STEPS) step(STEPS[event.key]);
  else if (/^[1-9]$/.test(event.key)) type(event.key);
  else if (["Backspace", "Delete"].includes(event.key)) mark("");
  else return;
  event.preventDefault();
  draw();
});

table.addEventListener("click", (event) => {
  const [button, cell] = [event.target.closest("button"), cellAt(event.target)];
  if (cell >= 0) {
    lit = current = cell;
    // With the pencil in hand, a stone is only picked.
    if (isPencilling) event.preventDefault();
    else if (button.name === "move" && lacksDigit()) askForDigit(event);
  } else if (button && button === byId("pencil")) {
    isPencilling = !isPencilling;
    byId("no-digit")?.setAttribute("hidden", "");
    lit = isPencilling ? current : null;
    // A device that was left awake has not heard of the marks made on another.
    if (isPencilling) fetchMarks();
  } else if (button && byId("pad")?.contains(button)) {
    mark(button.value);
  }
  draw();
});

table.addEventListener("focusin", ({ target }) => {
  if (cellAt(target) < 0) return;
  current = cellAt(target);
  // After a tap the focus moves on by itself, and the light must not wander with it.
  if (target.matches(":focus-visible")) lit = current;
  draw();
});

table.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse" || isPencilling) return;
  lit = cellAt(target) < 0 ? null : cellAt(target);
  draw();
});

followMarks(draw);
new MutationObserver(draw).observe(table, { attributeFilter: ["data-version"] });
draw();
