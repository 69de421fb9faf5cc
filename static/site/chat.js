// The chat beside a table: sends its forms, and fetches it anew when it may have changed.

import { morph } from "./morph.js";
import { announce } from "./peek.js";
import { ask, fieldsOf } from "./requests.js";
import { noticeUnread } from "./unread.js";

const RETRY_MS = 3000;
const table = document.getElementById("table");
const chat = document.getElementById("chat");
const refusal = document.getElementById("chat-refusal");
let fetching = false;
let stale = false;
let sending = Promise.resolve();

const lines = () => [...chat.querySelectorAll("#chat-lines > li")];
const numberOf = (line) => Number(line?.id.replace("line-", "") ?? 0);

// One request at a time, so that an older answer never replaces a newer one.
async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  while (stale) {
    stale = false;
    try {
      const answer = await ask(chat.dataset.url);
      if (answer.status >= 429) throw new Error(answer.statusText);
      if (answer.ok) draw(await answer.text());
    } catch {
      stale = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  fetching = false;
}

function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("chat");
  fresh.querySelector("#chat-refusal").textContent = refusal.textContent;
  const last = numberOf(lines().at(-1));
  morph(chat, fresh);
  noticeUnread();
  announce(lines().findLast((line) => numberOf(line) > last && !line.matches(".yours")));
}

chat.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const body = fieldsOf(form, event.submitter);
  const field = form.elements.text;
  if (field && !field.value.trim()) return;
  // At once, so that the next line can be begun. A refusal puts it back.
  if (field) field.value = "";
  sending = sending.then(async () => {
    refusal.textContent = await send(form.action, body);
    if (refusal.textContent) {
      if (field) field.value = `${body.get("text")} ${field.value}`.trimEnd();
      return;
    }
    document.getElementById("chat-scroll")?.scrollTo(0, 0);
    refresh();
  });
});

// Gives the sentence of a refusal, or none.
async function send(url, body) {
  try {
    const answer = await ask(url, { method: "POST", body, headers: { Accept: "application/json" } });
    return answer.ok ? "" : ((await answer.json()).message ?? refusal.dataset.failed);
  } catch {
    return refusal.dataset.failed;
  }
}

// Each connection of the stream starts with the chat's stamp. A nudge has none.
document.body.addEventListener("chat", ({ detail: stamp }) => {
  if (fetching || stamp !== chat.dataset.stamp) refresh();
});

// Who is at the table decides who is listed, and who may write.
new MutationObserver(refresh).observe(table, { attributeFilter: ["data-company"] });
