// The table page: sends its buttons with htmx, and shows each newer table that arrives.

import "./chat.js";
import { announceNews } from "./announce.js";
import { noteTable, stopCatchingUp } from "./catching-up.js";
import { drawClocks, setServerTime } from "./clock.js";
import { checkChoice, holdForConfirmation } from "./confirm.js";
import "./copy.js";
import { noteFocus } from "./focus.js";
import { followTouches, sendInTurn } from "./halves.js";
import { morph } from "./morph.js";
import { noticeIdleTap, noticeRace, reactionTime, sayTooLate } from "./race.js";
import { noticeTurn } from "./returning.js";
import { noteSounds, sound } from "./sound.js";
import { pace } from "./steps.js";
import { follow } from "./stream.js";
import { notePieces } from "./travel.js";

const NOTICE_MS = 6000;
const OUTCOME_MS = 1500;
const form = document.getElementById("moves");
const table = document.getElementById("table");
const notice = document.getElementById("notice");
const failed = document.getElementById("failed");
let noticeTimer;

const steps = pace(table, (fresh, isPassed) => {
  stopCatchingUp();
  const [movePieces, keepFocus, makeSound] = [notePieces(table), noteFocus(table), noteSounds(table)];
  if (isPassed) quieten(fresh);
  morph(table, fresh);
  // A game's script draws again whenever the version is set, and a position passed has no new one.
  if (isPassed) table.setAttribute("data-version", table.dataset.version);
  const raceStarts = noticeRace();
  keepFocus();
  movePieces();
  makeSound({ hasNews: announceNews({ raceStarts }) || isPassed });
  drawClocks();
  checkChoice();
  placeNotices();
  if (!isPassed) noticeTurn();
});

// A position passed asks nothing of the player. Its status is for the eye: a screen reader keeps the last one.
function quieten(fresh) {
  const [spoken, seen] = [table, fresh].map((one) => one.querySelector("#status [role=status]"));
  seen.removeAttribute("role");
  seen.setAttribute("aria-hidden", "true");
  // A waiting room has no such status to keep.
  if (spoken) seen.before(Object.assign(spoken.cloneNode(true), { className: "unseen" }));
  seen.parentElement.classList.remove("yours");
  delete fresh.dataset.needsYou;
}

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content.querySelector("#table");
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const fresh = fragment.querySelector("#table");
    if (fresh) steps.add([], fresh, { jumps: true });
    return [];
  },
});

const { reconnect, isStreaming } = follow(form.dataset.events, {
  onChange(passed, html, { isFirst }) {
    const fresh = parse(html);
    const { version } = fresh.dataset;
    steps.add(passed.map(parse), fresh, { jumps: isFirst });
    noteTable(version);
  },
  onTime: setServerTime,
  onOffline: (offline) => (document.getElementById("offline").hidden = !offline),
  onCrowded: (sentence) =>
    Object.assign(document.getElementById("crowded"), { textContent: sentence, hidden: !sentence }),
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter) press(event.submitter, event.timeStamp);
});

followTouches(form, (button, at) => (button.type === "submit" ? press(button, at) : noticeIdleTap(button)));

function press(button, at) {
  if (button.hidden || button.hasAttribute("aria-busy") || holdForConfirmation(button)) return;
  if (button.name === "move") document.getElementById("since")?.remove();
  // On a phone these buttons are far below the place where their outcome shows.
  if (button.name === "wish" && !document.querySelector("[data-race]")) {
    document.getElementById("status").scrollIntoView({ block: "nearest" });
  }
  const values = { [button.name]: button.value };
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  const half = button.closest("[data-half]");
  // A move that waits its turn still belongs to the table that was tapped.
  if (half) values.version = table.dataset.version;
  const isOfRace = half?.hasAttribute("data-race");
  // A login in another tab replaces the token that this page came with.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) values.csrfmiddlewaretoken = token;
  const ms = button.hasAttribute("data-timed") ? reactionTime(at) : null;
  if (ms !== null) values["move.ms"] = ms;
  failed.hidden = true;
  button.setAttribute("aria-busy", "true");
  sound("tap");
  steps.noteTap();
  // A source for each request, so that the cards of a race do not queue. It cannot be the button:
  // the stream may remove that before the answer comes, and htmx finds the page through the source.
  const source = form.appendChild(document.createElement("span"));
  let version = 0;
  source.addEventListener("htmx:afterRequest", ({ detail }) => {
    version = Number(detail.xhr.getResponseHeader("Tablee-Table"));
    // The notice is upright for only one of the two players.
    if (isOfRace && detail.xhr.status === 409) sayTooLate(half);
  });
  const send = () =>
    htmx.ajax("POST", url, {
      source,
      target: table,
      swap: "morph",
      values,
      // The stream brings the table, so the answer need not.
      headers: isStreaming() ? { "Tablee-Streaming": "1" } : {},
    });
  // Against a rival elsewhere, a card that waited would lose time.
  (half && "onlyScreen" in table.dataset ? sendInTurn(send) : send())
    .then(() => awaitOutcome(version))
    .catch(showFailure)
    .finally(() => {
      source.remove();
      button.removeAttribute("aria-busy");
      clearNoticeLater();
    });
}

// A stream that does not bring what the answer names has died unnoticed.
async function awaitOutcome(version) {
  const doubt = setTimeout(reconnect, OUTCOME_MS);
  await steps.reach(version);
  clearTimeout(doubt);
}

// The second click of a double click may land on whatever the first one brought under the pointer.
let versionAtFirstClick;
form.addEventListener("click", (event) => {
  const idle = event.target.closest("button[aria-disabled]");
  if (idle) noticeIdleTap(idle);
  if (event.detail < 2) versionAtFirstClick = table.dataset.version;
  else if (versionAtFirstClick !== table.dataset.version && !event.target.closest("[data-timed]")) {
    event.preventDefault();
  }
});

// A refusal names the current table too. Any other answer is a failure, and is not swapped in.
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = detail.xhr.getResponseHeader("Tablee-Table") !== null;
  detail.isError = false;
  if (!detail.shouldSwap) showFailure();
});

function showFailure() {
  failed.hidden = false;
  reconnect();
}

// In a race, notices keep off the rule: they lie over the top bar, or at the bottom once that has scrolled away.
function placeNotices() {
  const notices = notice.parentElement;
  const isTight = "racing" in table.dataset || "facing" in table.dataset;
  notices.classList.toggle("tight", isTight);
  notices.classList.toggle("low", isTight && scrollY > 0);
}

function clearNoticeLater() {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

setServerTime(Number(form.dataset.now));
setInterval(drawClocks, 100);
addEventListener("scroll", placeNotices);
placeNotices();
clearNoticeLater();
