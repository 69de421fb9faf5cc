// Plays out what has happened since the player's last move, as pictures that lie over the seats and the board.
//
// The table under them is always the present one. Its moves show through and can be made at once, and
// any other tap or key takes the pictures away.

import { morph } from "./morph.js";
import { notePieces, stillness } from "./travel.js";

const STEP_MS = 1400;
const BRISK_MS = 500;
const WHOLE_MS = 9000;
const part = (id) => document.getElementById(id);
const [table, screen, caption, frame, skip] = ["table", "catching-up", "caption", "picture", "skip-news"].map(part);
const seenKey = `seen ${location.pathname}`;

let pictures = [];
let picturedVersion = null;
let awayAt = table.dataset.version;
let building = null;
let stage = null;
let timer = null;
let interruptions = 0;

// Call it with each table that the stream brings. The first one since the player looked away may hold news.
export async function noteTable(version) {
  const [isNews, isBack] = [remember(version) !== version, awayAt !== null];
  const isToldAlready = version === awayAt && (version === picturedVersion || !part("since"));
  awayAt = null;
  if (!screen || !isBack || isToldAlready || !part("board")) return;
  if (table.dataset.pace !== "correspondence" || "racing" in table.dataset) return;
  const before = interruptions;
  await load();
  const isBusy = interruptions !== before || document.querySelector("dialog[open], #status button, [data-chosen]");
  if (isNews && !isBusy && !stillness.matches) play();
}

export function stopCatchingUp() {
  interruptions += 1;
  if (timer === null) return;
  clearTimeout(timer);
  timer = null;
  if (document.activeElement === skip) part("board").focus({ preventScroll: true });
  screen.hidden = true;
}

// Gives the version that this tab saw before. A browser that refuses storage sees the news at each load.
function remember(version) {
  try {
    const before = sessionStorage.getItem(seenKey);
    sessionStorage.setItem(seenKey, version);
    return before;
  } catch {
    return picturedVersion;
  }
}

async function load() {
  const html = await fetch(screen.dataset.url, { redirect: "error" })
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const [all, since] = ["pictures", "since"].map((id) => content.getElementById(id));
  if (all?.dataset.version !== table.dataset.version) return;
  [pictures, picturedVersion] = [[...all.children], all.dataset.version];
  if (!since) return part("since")?.remove();
  since.querySelector("#see-again").hidden = !pictures.length;
  if (part("since")) morph(part("since"), since);
  else part("talk").prepend(since);
  if (pictures.length) stage = await (building ??= buildStage());
}

// The pictures have the board's own ids, so they need a tree of their own, with its styles and sprites.
async function buildStage() {
  const root = frame.attachShadow({ mode: "closed" });
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")].map((link) => link.cloneNode());
  const loaded = sheets.map((link) => new Promise((resolve) => (link.onload = link.onerror = resolve)));
  const empty = document.createElement("div");
  root.append(...sheets, document.querySelector(".sprites").cloneNode(true), empty);
  await Promise.all(loaded);
  return empty;
}

function play() {
  if (!stage || !pictures.length || picturedVersion !== table.dataset.version || document.hidden) return;
  clearTimeout(timer);
  screen.hidden = false;
  stage.replaceChildren();
  show(0);
}

function show(number) {
  if (number === pictures.length) return stopCatchingUp();
  const [position, told] = pictures[number].cloneNode(true).children;
  // The keyboard belongs to the table itself.
  for (const control of position.querySelectorAll("a, button, input, summary, [tabindex]")) control.tabIndex = -1;
  const movePieces = notePieces(stage);
  morph(stage, position);
  place();
  movePieces();
  const words = caption.querySelector("p");
  if (!number) words.textContent = words.dataset.opening;
  else if (told.textContent.trim()) words.replaceChildren(...told.childNodes);
  timer = setTimeout(show, Math.max(BRISK_MS, Math.min(STEP_MS, WHOLE_MS / pictures.length)), number + 1);
}

function place() {
  if (screen.hidden) return;
  const [status, seats, board] = ["status", "seats", "board"].map((id) => part(id).getBoundingClientRect());
  cover(caption, status, status);
  cover(frame, seats, board);
  // A button that holds pieces, such as a row of cards, would hide the very thing that is being shown.
  const moves = [...part("board").querySelectorAll("[name=move]")].filter((one) => !one.querySelector("[data-from]"));
  const holes = moves.map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return `M${x - seats.x} ${y - seats.y}v${height}h${width}v${-height}z`;
  });
  frame.style.clipPath = `path("M0 0H${seats.width}V${board.bottom - seats.y}H0z${holes.join("")}")`;
}

function cover(element, first, last) {
  const room = screen.parentElement.getBoundingClientRect();
  const box = { left: first.x - room.x, top: first.y - room.y, width: first.width, height: last.bottom - first.y };
  for (const [side, pixels] of Object.entries(box)) element.style[side] = `${pixels}px`;
}

if (screen) {
  // A click and not a touch, so that scrolling skips nothing, and a tap cannot land on what was hidden.
  document.addEventListener("click", ({ target }) => {
    stopCatchingUp();
    if (!target.closest("#see-again")) return;
    part("status").scrollIntoView({ block: "nearest" });
    seeAgain();
  });
  document.addEventListener("keydown", ({ target, key }) => {
    const pressesSkip = target === skip && ["Enter", " "].includes(key);
    if (!pressesSkip) stopCatchingUp();
  });
  document.addEventListener("visibilitychange", () => {
    stopCatchingUp();
    if (document.hidden) awayAt ??= table.dataset.version;
  });
  addEventListener("resize", place);
}

async function seeAgain() {
  if (picturedVersion !== table.dataset.version) await load();
  play();
  skip.focus({ preventScroll: true });
}
