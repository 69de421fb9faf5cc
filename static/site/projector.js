// The projector's page: keeps itself current, makes each list as large as fits, and turns the pages of a
// list that is too long even so.

import { drawClocks, setServerTime } from "./clock.js";
import { morph } from "./morph.js";

const POLL_MS = 2000;
const PATIENCE_MS = 10_000;
const PAGE_MS = 8000;
const SCALES = [0.9, 1, 1.1, 1.25, 1.45, 1.7, 2];
const screen = document.getElementById("screen");
let turns = 0;

async function poll() {
  if (!document.hidden) {
    const fresh = await freshScreen().catch(() => null);
    document.getElementById("offline").hidden = Boolean(fresh);
    if (fresh) {
      morph(screen, fresh);
      draw();
    }
  }
  setTimeout(poll, POLL_MS);
}

async function freshScreen() {
  // A site that hangs never answers, and the next request must still be sent.
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  const answer = await fetch(location.href, { redirect: "manual", signal: request.signal });
  // The viewer was logged out, or may no longer see the tournament. The site's own page says which.
  if (answer.type === "opaqueredirect" || answer.status === 404) location.reload();
  return new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("screen");
}

function draw() {
  setServerTime(Number(screen.dataset.now));
  fitLists();
}

function fitLists() {
  for (const list of screen.querySelectorAll(".pages")) {
    const count = fit(list);
    const page = turns % count;
    list.style.setProperty("--page", page);
    list.closest("section").querySelector(".page-number").textContent = count > 1 ? `${page + 1} / ${count}` : "";
  }
}

// Enlarges the list until it would take one more page, and gives its number of pages.
function fit(list) {
  let [best] = SCALES;
  list.style.setProperty("--scale", best);
  const count = countPages(list);
  for (const scale of SCALES.slice(1)) {
    list.style.setProperty("--scale", scale);
    if (countPages(list) !== count || isCramped(list)) break;
    best = scale;
  }
  list.style.setProperty("--scale", best);
  return count;
}

function countPages(list) {
  const gap = parseFloat(getComputedStyle(list).columnGap);
  // Widths are rounded, so a hundredth of a page does not count.
  return Math.max(1, Math.ceil((list.scrollWidth + gap) / (list.clientWidth + gap) - 0.01));
}

function isCramped(list) {
  return list.clientWidth < parseFloat(getComputedStyle(list).columnWidth);
}

document.body.classList.add("fitted");
addEventListener("resize", fitLists);
setInterval(drawClocks, 250);
setInterval(() => {
  turns += 1;
  fitLists();
}, PAGE_MS);
draw();
setTimeout(poll, POLL_MS);
