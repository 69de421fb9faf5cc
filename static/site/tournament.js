// Keeps a tournament's page current. It polls, since a browser has too few connections for a stream
// from each table.

import { drawClocks, setServerTime } from "./clock.js";
import { morph } from "./morph.js";

const now = document.getElementById("now");
let next;

function wait() {
  setServerTime(Number(now.dataset.now));
  pollLater();
}

function pollLater() {
  clearTimeout(next);
  if (Number(now.dataset.poll)) next = setTimeout(poll, Number(now.dataset.poll));
}

async function poll() {
  if (document.hidden) return;
  const answer = await fetch(now.dataset.url, { redirect: "manual" }).catch(() => null);
  const html = answer?.ok && (await answer.text().catch(() => null));
  document.getElementById("offline").hidden = Boolean(html);
  if (!html) return pollLater();
  morph(now, new DOMParser().parseFromString(html, "text/html").getElementById("now"));
  wait();
}

document.addEventListener("visibilitychange", poll);
setInterval(drawClocks, 250);
wait();
