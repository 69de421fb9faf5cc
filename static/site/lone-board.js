// A board with no match: posts its form, and draws the table of the page that comes back.
// A button with `data-leaves` loads its answer as a new page. After each drawing, the table fires `drawn`.

import { drawClocks, setServerTime } from "./clock.js";
import { noteFocus } from "./focus.js";
import { morph } from "./morph.js";
import { noticeRace, reactionTime } from "./race.js";
import { noteSounds, sound } from "./sound.js";
import { notePieces } from "./travel.js";

const PATIENCE_MS = 10_000;
const form = document.getElementById("moves");
const table = document.getElementById("table");
const failed = document.getElementById("failed");
let queue = Promise.resolve();

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!button || button.hidden || button.hasAttribute("data-leaves")) return;
  event.preventDefault();
  // The cards of a race wait their turn, since each is posted with the fields that the last one brought.
  const isTimed = button.hasAttribute("data-timed");
  if (button.hasAttribute("aria-busy") || (!isTimed && table.querySelector("button[aria-busy]"))) return;
  const values = button.name ? { [button.name]: button.value } : {};
  const ms = isTimed ? reactionTime(event.timeStamp) : null;
  if (ms !== null) values["move.ms"] = ms;
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  button.setAttribute("aria-busy", "true");
  sound("tap");
  post(values, url).then(() => button.removeAttribute("aria-busy"));
});

// The second click of a double click may land on whatever the first one brought under the pointer.
let versionAtFirstClick;
form.addEventListener("click", (event) => {
  if (event.detail < 2) versionAtFirstClick = table.dataset.version;
  else if (versionAtFirstClick !== table.dataset.version && !event.target.closest("[data-timed]")) {
    event.preventDefault();
  }
});

// Posts the form with these values, once every earlier post has been answered.
export function post(values, url = form.getAttribute("action")) {
  queue = queue.then(() => send(values, url)).catch(() => (failed.hidden = false));
  return queue;
}

async function send(values, url) {
  failed.hidden = true;
  const body = new URLSearchParams([...new FormData(form), ...Object.entries(values)]);
  // A login in another tab replaces the token that this page came with.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) body.set("csrfmiddlewaretoken", token);
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const answer = await fetch(url, { method: "POST", body, signal: patience.signal });
  const page = Object.assign(document.createElement("template"), { innerHTML: await answer.text() }).content;
  const fresh = page.querySelector(".lone #table");
  if (!fresh && answer.redirected) return location.assign(answer.url);
  if (!fresh) throw new Error(answer.statusText);
  if (answer.redirected) history.replaceState(null, "", answer.url);
  form.setAttribute("action", fresh.closest("form").getAttribute("action"));
  draw(fresh);
}

function draw(fresh) {
  const [movePieces, keepFocus, makeSound] = [notePieces(table), noteFocus(table), noteSounds(table)];
  // A game's script draws again whenever the version is set.
  fresh.dataset.version = Number(table.dataset.version) + 1;
  morph(table, fresh);
  noticeRace();
  keepFocus();
  movePieces();
  makeSound({ hasNews: true });
  setServerTime(Number(table.dataset.now));
  table.dispatchEvent(new Event("drawn"));
}

setServerTime(Number(table.dataset.now));
setInterval(drawClocks, 100);
