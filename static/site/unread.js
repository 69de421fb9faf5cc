// Shows how many lines of the chat are unread, and tells the site once they have been on the screen.

import { ask, fieldsOf } from "./requests.js";

const RETRY_MS = 3000;
const chat = document.getElementById("chat");
const badge = document.getElementById("unread-chat");
let isInView = false;
let told = null;

// Called after each redraw of the chat.
export async function noticeUnread() {
  const form = document.getElementById("chat-read");
  const line = form?.elements.line.value;
  const isSeen = isInView && !document.hidden;
  document.getElementById("unread-count").textContent = chat.dataset.unread;
  badge.hidden = !form || isSeen || line === told;
  if (!form || !isSeen || line === told) return;
  told = line;
  const request = { method: "POST", body: fieldsOf(form), headers: { Accept: "application/json" }, keepalive: true };
  if (await ask(form.action, request).catch(() => null)) return;
  told = null;
  setTimeout(noticeUnread, RETRY_MS);
}

// The latest lines are at the bottom of the box, so nearly all of it must show.
const NEARLY_ALL = 0.9;
const watcher = new IntersectionObserver(
  (entries) => {
    isInView = entries.at(-1).intersectionRatio >= NEARLY_ALL;
    noticeUnread();
  },
  { threshold: NEARLY_ALL },
);
const box = document.getElementById("chat-scroll");
if (box) watcher.observe(box);
document.addEventListener("visibilitychange", noticeUnread);
