// The replay's links and slider work by themselves. This spares them the reload, and adds the arrow keys.

import { morph } from "./morph.js";
import { notePieces } from "./travel.js";

const AUTOPLAY_MS = 1300;
const part = (id) => document.getElementById(id);
const [moment, slider, autoplay, chart] = ["moment", "slider", "autoplay", "chart"].map(part);
// A match that is running grows meanwhile. It has no chart, and no choice of seat.
const last = () => Number(slider.max);
const shown = () => ({ move: Number(moment.dataset.move), seat: moment.dataset.seat });
const queryOf = ({ move, seat }) => `?${new URLSearchParams(seat ? { move, seat } : { move })}`;

let wanted = shown();
let isLoading = false;
let isPlaying = false;
let timer;

// One request at a time, always for the latest wish, so that a held key builds no queue.
async function go(move, seat = wanted.seat) {
  wanted = { move: Math.min(last(), Math.max(0, move)), seat };
  slider.value = wanted.move;
  if (isLoading) return;
  isLoading = true;
  try {
    while (queryOf(wanted) !== queryOf(shown())) show(await load(wanted));
    part("failed").hidden = true;
  } catch {
    part("failed").hidden = false;
    wanted = shown();
    slider.value = wanted.move;
    isPlaying = false;
  }
  isLoading = false;
  setPlaying(isPlaying && wanted.move < last());
  // Safari throws if this comes too often, and then the next move catches up.
  try {
    history.replaceState(null, "", queryOf(wanted));
  } catch {}
}

async function load(place) {
  const answer = await fetch(moment.dataset.url + queryOf(place), { redirect: "error" });
  if (!answer.ok) throw new Error(answer.statusText);
  const template = Object.assign(document.createElement("template"), { innerHTML: await answer.text() });
  return template.content.getElementById("moment");
}

function show(fresh) {
  const isNext = Number(fresh.dataset.move) === shown().move + 1;
  const movePieces = isNext ? notePieces(moment) : null;
  fresh.querySelector("#autoplay").toggleAttribute("data-playing", isPlaying);
  morph(moment, fresh);
  movePieces?.();
  part("cursor")?.setAttribute("transform", `translate(${moment.dataset.cursor})`);
}

function setPlaying(playing) {
  clearTimeout(timer);
  isPlaying = playing;
  autoplay.toggleAttribute("data-playing", playing);
  if (playing) timer = setTimeout(() => go(wanted.move + 1), AUTOPLAY_MS);
}

function stopAt(move) {
  setPlaying(false);
  go(move);
}

const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("click", (event) => {
  const link = event.target.closest("#controls a, #viewpoints a, a[data-keeps-seat]");
  if (!link || hasModifier(event)) return;
  event.preventDefault();
  const asked = new URL(link.href).searchParams;
  if (link === autoplay) {
    setPlaying(!isPlaying);
    if (isPlaying) go(wanted.move === last() ? 0 : wanted.move + 1);
  } else if (link.closest("#viewpoints")) {
    go(wanted.move, asked.get("seat"));
  } else {
    // A link is stale until the page has caught up with a quick finger.
    const by = { previous: -1, next: 1 }[link.id];
    stopAt(by ? wanted.move + by : Number(asked.get("move")));
  }
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || hasModifier(event) || event.target.matches("input, [tabindex='0']")) return;
  event.preventDefault();
  stopAt(wanted.move + by);
});

slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
part("seek").addEventListener("submit", (event) => event.preventDefault());

chart?.addEventListener("click", (event) => {
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse());
  const [left, right] = [chart.dataset.left, chart.dataset.right].map(Number);
  stopAt(Math.round((last() * (x - left)) / (right - left)));
});

moment.querySelector("[data-advised]")?.scrollIntoView({ block: "nearest" });
setPlaying(autoplay.hasAttribute("data-playing"));
