// An organiser's page: keeps the tables and the roll current. It polls, since a browser has too few
// connections for a stream from each table.

import { morph } from "./morph.js";

const POLL_MS = 1500;
const room = document.getElementById("room");
const roll = document.getElementById("roll");
const boxes = [...roll.querySelectorAll("input")];
const setByHand = new Set();

async function poll() {
  if (!document.hidden) {
    const answer = await fetch(room.dataset.url, { redirect: "manual" }).catch(() => null);
    const html = answer?.ok && (await answer.text().catch(() => null));
    document.getElementById("offline").hidden = Boolean(html);
    if (html) {
      const news = new DOMParser().parseFromString(html, "text/html");
      morph(room, news.getElementById("room"));
      addNewcomers(news);
      drawRoll();
    }
  }
  setTimeout(poll, POLL_MS);
}

// The roll is not morphed, since that would undo the organiser's own ticks.
function addNewcomers(news) {
  for (const box of news.querySelectorAll(".roll input")) {
    if (boxes.some(({ value }) => value === box.value)) continue;
    roll.querySelector(".roll").append(box.closest("label"));
    boxes.push(box);
  }
  document.getElementById("nobody").hidden = boxes.length > 0;
}

function drawRoll() {
  const [present, busy] = [room.dataset.present.split(" "), room.dataset.busy.split(" ")];
  for (const box of boxes) {
    box.disabled = busy.includes(box.value);
    if (box.disabled || !setByHand.has(box)) box.checked = present.includes(box.value);
  }
  drawCount();
}

function drawCount() {
  document.getElementById("count").textContent = `${boxes.filter((box) => box.checked).length} / ${boxes.length}`;
}

roll.addEventListener("change", ({ target }) => {
  setByHand.add(target);
  drawCount();
});
// A refused form comes back with the organiser's own ticks.
if (document.querySelector(".errorlist")) boxes.forEach((box) => setByHand.add(box));
drawCount();
poll();
