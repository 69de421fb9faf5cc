// What helps somebody who comes back to a match: the next match, and local deadlines.

import { setWaiting } from "./waiting.js";

const table = document.getElementById("table");
const next = document.getElementById("next");
const timeZone = document.getElementById("moves").dataset.zone || Intl.DateTimeFormat().resolvedOptions().timeZone;

export function noticeTurn() {
  drawDeadlines();
  setWaiting(next.dataset.match, "needsYou" in table.dataset);
}

function isFree() {
  const { pace, status, needsYou } = table.dataset;
  return needsYou === undefined && (pace === "correspondence" || status === "finished");
}

function drawDeadlines() {
  const language = document.documentElement.lang;
  // Day before month, a 24-hour clock and the zone's place, as in the mail.
  const place = timeZone.split("/").at(-1).replaceAll("_", " ");
  const locale = language === "en" ? "en-GB" : language;
  for (const time of table.querySelectorAll("time[datetime]")) {
    const say = (options) => new Date(time.dateTime).toLocaleString(locale, { timeZone, ...options });
    const day = `${say({ weekday: "long" })} ${say({ day: "numeric", month: "long" })}`;
    time.textContent = `${day}, ${say({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" })} (${place})`;
  }
}

document.addEventListener("waiting", ({ detail: matches }) => {
  next.hidden = !(isFree() && matches.some((match) => match !== next.dataset.match));
});

noticeTurn();
