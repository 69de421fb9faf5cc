// A pupil's page says that they are here, and goes to their table when the teacher deals.

const POLL_MS = 2000;
const { url, key, token } = document.getElementById("pupil").dataset;

// Once for each deal, so that a pupil can leave their table to read the rules.
function goTo(table) {
  if (localStorage.getItem(key) === table) return;
  localStorage.setItem(key, table);
  if (location.pathname !== table) location.assign(table);
}

function isPlayingInClass() {
  return location.pathname === localStorage.getItem(key) && document.querySelector("#table[data-status=playing]");
}

async function poll() {
  if (!document.hidden && !isPlayingInClass()) {
    const request = { method: "POST", headers: { "X-CSRFToken": token }, redirect: "manual" };
    const answer = await fetch(url, request).catch(() => null);
    const news = answer?.ok && (await answer.json().catch(() => null));
    if (news?.table) goTo(news.table);
  }
  setTimeout(poll, POLL_MS);
}

poll();
