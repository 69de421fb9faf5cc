// The private note saves itself after a pause in the typing, and when the page is left.
// `games/tables/views/notes.py` is the other end, and says what `known` is for.

import { ask, fieldsOf } from "./requests.js";

const PAUSE_MS = 800;
const form = document.querySelector("#note form");
const field = form.elements.note;
const outcome = document.getElementById("note-status");
// A reload can fetch the page before the last save arrives, so the tab keeps what is not known to be saved.
const { draftKey } = form.dataset;
// The first is the text that the field's present one was made from. A second was sent and not answered.
let known = [form.elements.known.value];
let saving = Promise.resolve();
let pause;

const isSaved = () => known.every((text) => text === field.value);

function keepDraft() {
  if (isSaved()) sessionStorage.removeItem(draftKey);
  else sessionStorage.setItem(draftKey, JSON.stringify([field.value, ...known]));
}

function prepareSave() {
  const fields = fieldsOf(form);
  fields.set("scripted", "");
  fields.delete("known");
  for (const text of known) fields.append("known", text);
  known = [known[0], field.value];
  keepDraft();
  return fields;
}

async function send() {
  const sent = field.value;
  const answer = await ask(form.action, { method: "POST", body: prepareSave() }).catch(() => null);
  const { note, message } = (await answer?.json().catch(() => null)) ?? {};
  const isCurrent = field.value === sent;
  if (note !== undefined) {
    if (isCurrent && note !== sent.trim()) field.value = note;
    known = [isCurrent ? field.value : sent];
    keepDraft();
  }
  if (isCurrent) outcome.textContent = message ?? outcome.dataset.failed;
}

// One request at a time, so that an older text never arrives after a newer one.
function save({ evenIfSaved = false } = {}) {
  clearTimeout(pause);
  saving = saving.then(() => (evenIfSaved || !isSaved()) && send());
}

// Unlike a fetch, a beacon outlives its page in every browser.
function saveOnLeaving() {
  if (!isSaved()) navigator.sendBeacon(form.action, prepareSave());
}

form.addEventListener("input", () => {
  outcome.replaceChildren();
  keepDraft();
  clearTimeout(pause);
  pause = setTimeout(() => save({ evenIfSaved: true }), PAUSE_MS);
});
form.addEventListener("change", () => save({ evenIfSaved: true }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save({ evenIfSaved: true });
});
addEventListener("pagehide", saveOnLeaving);
addEventListener("online", () => save());
document.addEventListener("visibilitychange", () => (document.hidden ? saveOnLeaving() : save()));

// On Back, the browser would put this page's text over a newer note.
field.autocomplete = "off";
const draft = JSON.parse(sessionStorage.getItem(draftKey));
if (draft) {
  [field.value, ...known] = draft;
  form.closest("details").open = true;
  save();
}
