// Keeps the tab's title and icon showing how many matches wait for the player.

const REFRESH_MS = 60_000;
const icon = document.querySelector("link[rel=icon]");
const icons = icon.dataset.icons.split(" ");
let waiting = new Set(icon.dataset.matches.split(" ").filter(Boolean));

export function setWaiting(match, waits) {
  if (waits) waiting.add(match);
  else waiting.delete(match);
  draw();
}

export async function refresh() {
  const answer = await fetch(icon.dataset.url, { redirect: "manual" }).catch(() => null);
  if (!answer?.ok) return;
  waiting = new Set((await answer.json()).matches);
  draw();
}

function draw() {
  document.title = (waiting.size ? `(${waiting.size}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  const wanted = icons[waiting.size] ?? icons.at(-1);
  if (icon.getAttribute("href") !== wanted) icon.href = wanted;
  document.dispatchEvent(new CustomEvent("waiting", { detail: [...waiting] }));
}

// Somebody who is looking at a table is not looking at the tab, and that table has its stream.
setInterval(() => (document.hidden || !document.getElementById("table")) && refresh(), REFRESH_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
