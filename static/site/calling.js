// Takes the screen of a pupil, or of a player at a live tournament, to their table when it is laid.
// Asking also tells the teacher that a pupil is here.

const POLL_MS = 2000;
const RESULT_SHOWN_MS = 8000;
const { url, key, token } = document.getElementById("calling").dataset;
let sawMatchUnfinished = false;

// Once for each table, so that a player can leave it to read the rules.
function goTo(table) {
  if (localStorage.getItem(key) === table) return;
  localStorage.setItem(key, table);
  if (location.pathname !== table) location.assign(table);
}

function isPlayingWhereCalled() {
  return location.pathname === localStorage.getItem(key) && document.querySelector("#table[data-status=playing]");
}

// Somebody who touches a key or the screen is reading the result, and stays.
function goToStandingsAfterMatch() {
  const link = document.getElementById("to-standings");
  if (link && sawMatchUnfinished) {
    const leaving = setTimeout(() => location.assign(link.href), RESULT_SHOWN_MS);
    for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, () => clearTimeout(leaving), { once: true });
  }
  sawMatchUnfinished = !link;
}

async function poll() {
  goToStandingsAfterMatch();
  if (!document.hidden && !isPlayingWhereCalled()) {
    const request = { method: "POST", headers: { "X-CSRFToken": token }, redirect: "manual" };
    const answer = await fetch(url, request).catch(() => null);
    const news = answer?.ok && (await answer.json().catch(() => null));
    if (news?.table) goTo(news.table);
  }
  setTimeout(poll, POLL_MS);
}

poll();
