// Keeps the home page's matches current. It polls, since a browser has too few connections for a stream
// from each table, and the site answers with no content while nothing has changed.

import { morph } from "./morph.js";
import { ask } from "./requests.js";
import { setWaiting } from "./waiting.js";

const POLL_MS = 4000;
const inbox = document.getElementById("inbox");
let isAsking = false;

const waiting = () => inbox.dataset.waiting.split(" ").filter(Boolean);

async function poll() {
  if (document.hidden || isAsking) return;
  isAsking = true;
  const answer = await ask(inbox.dataset.url).catch(() => null);
  // The login has ended, so these matches are no longer the reader's.
  if (answer?.type === "opaqueredirect") return location.reload();
  const html = answer?.ok ? await answer.text().catch(() => null) : null;
  isAsking = false;
  document.getElementById("stale").hidden = html !== null;
  if (html) draw(new DOMParser().parseFromString(html, "text/html"));
}

function draw(news) {
  const [focused, waited] = [document.activeElement, waiting()];
  for (const id of ["inbox", "lately"]) morph(document.getElementById(id), news.getElementById(id));
  // A card that moves up the list loses the focus.
  if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
  const waits = new Set(waiting());
  for (const match of new Set([...waited, ...waits])) setWaiting(match, waits.has(match));
}

setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("pageshow", ({ persisted }) => persisted && poll());
