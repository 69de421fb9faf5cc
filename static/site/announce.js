// Reads the log's new lines to screen readers: all of them, in order, however many one update brings.

const KEPT_LINES = 20;
const announcer = document.getElementById("announcer");
const readLog = () => [...document.querySelectorAll("#story li")].map((line) => line.textContent);
let known = readLog();

// True if the log has new lines.
export function announceNews({ raceStarts }) {
  const log = readLog();
  // The latest line comes first, so the news ends where the known log starts.
  const end = log.findIndex((_, start) => log.slice(start).every((line, place) => line === known[place]));
  const news = end < 0 ? log : log.slice(0, end);
  known = log;
  // The status line gives a race's rule, and nothing may queue in front of it.
  if (raceStarts) announcer.replaceChildren();
  else announcer.append(...news.reverse().map(paragraph));
  while (announcer.children.length > KEPT_LINES) announcer.firstChild.remove();
  return news.length > 0;
}

const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });
