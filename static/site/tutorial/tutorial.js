// A lesson: brings the focus to the way on, and looks again when the rules' timer rings.

import { post } from "../lone-board.js";

const table = document.getElementById("table");
let timer;

function settle() {
  const teacher = document.getElementById("teacher");
  teacher.querySelector("button")?.focus({ preventScroll: true });
  clearTimeout(timer);
  if ("wakesIn" in teacher.dataset) timer = setTimeout(() => post({}), Number(teacher.dataset.wakesIn));
}

table.addEventListener("drawn", settle);
settle();
