// Kakuzu's pencil marks. The site keeps them for the player's other devices: see `games/tables/views/pencil.py`.
// The browser keeps only the changes that the site has not taken yet. In a lent seat, that is all of them.

import { ask, fieldsOf } from "../site/requests.js";

const STORE = "kakuzu-marks";
const SHEETS_KEPT = 50;
const RETRY_MS = 5000;
const form = document.getElementById("moves");
const site = document.getElementById("pencil-marks")?.dataset;
// A lesson or a puzzle may show another grid at the same address, so its marks last as long as the page.
const isStored = !form.matches(".lone");
const seatsShown = new Set();
let saved = JSON.parse(site?.saved ?? "{}");
let unsent = load() ?? new Map();
let exchanges = Promise.resolve();
let retry;
let redraw;

function load() {
  try {
    return isStored ? new Map(JSON.parse(localStorage.getItem(STORE))) : null;
  } catch {
    return null;
  }
}

const nameOf = (seat) => `${location.pathname}${seat}`;

// `draw` is called whenever marks may have come from elsewhere.
export function followMarks(draw) {
  redraw = draw;
}

// The digits, in order, as a string.
export function marksOn(seat, cell) {
  if (!seatsShown.has(seat)) {
    seatsShown.add(seat);
    exchange();
  }
  return unsent.get(nameOf(seat))?.[cell] ?? saved[seat]?.[cell] ?? "";
}

export function toggleMark(seat, cell, digit) {
  const marks = marksOn(seat, cell);
  write(seat, cell, marks.includes(digit) ? marks.replace(digit, "") : [...marks, digit].sort().join(""));
}

export function rubOut(seat, cell) {
  write(seat, cell, "");
}

function write(seat, cell, marks) {
  keep(seat, { ...unsent.get(nameOf(seat)), [cell]: marks });
  exchange();
}

function keep(seat, sheet) {
  // The sheet in use goes last, so that it is the stalest that make room.
  unsent.delete(nameOf(seat));
  if (Object.keys(sheet).length) unsent = new Map([...unsent, [nameOf(seat), sheet]].slice(-SHEETS_KEPT));
  try {
    if (isStored) localStorage.setItem(STORE, JSON.stringify([...unsent]));
  } catch {
    // Where storage is refused, the changes last as long as the page.
  }
}

// One request at a time, so that an older change never arrives after a newer one.
function exchange(task = send) {
  if (!site || !seatsShown.size) return;
  exchanges = exchanges.then(task).catch(() => {
    clearTimeout(retry);
    retry = setTimeout(() => exchange(), RETRY_MS);
  });
}

async function send() {
  const sheets = [...seatsShown].map((seat) => [seat, unsent.get(nameOf(seat))]).filter(([, sheet]) => sheet);
  if (!sheets.length) return;
  const body = new URLSearchParams({
    csrfmiddlewaretoken: fieldsOf(form).get("csrfmiddlewaretoken"),
    marks: JSON.stringify(Object.fromEntries(sheets)),
  });
  if (!(await receive({ method: "POST", body, keepalive: true }))) return;
  for (const [seat, sent] of sheets) {
    const cells = Object.entries(unsent.get(nameOf(seat)) ?? {});
    keep(seat, Object.fromEntries(cells.filter(([cell, marks]) => marks !== sent[cell])));
  }
}

// False if the site refuses. It throws if a later try may do better.
async function receive(options) {
  const answer = await ask(site.url, options);
  if (answer.status >= 429) throw new Error(answer.statusText);
  if (!answer.ok) return false;
  saved = await answer.json();
  redraw();
  return true;
}

export function fetchMarks() {
  if (document.hidden) return;
  exchange();
  exchange(() => receive());
}

addEventListener("storage", ({ key }) => {
  if (key !== STORE) return;
  unsent = load() ?? unsent;
  redraw();
  // The other tab sends its own changes.
  if (!document.hidden) exchange(() => receive());
});
addEventListener("online", fetchMarks);
document.addEventListener("visibilitychange", fetchMarks);
