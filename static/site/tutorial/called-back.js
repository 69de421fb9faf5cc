// Tells a learner when the table that they came from needs them.

import { refresh } from "../waiting.js";

const LOOK_MS = 5000;
const banner = document.getElementById("called-back");

document.addEventListener("waiting", ({ detail: matches }) => {
  banner.hidden = !matches.includes(banner.dataset.match);
});
setInterval(() => document.hidden || refresh(), LOOK_MS);
