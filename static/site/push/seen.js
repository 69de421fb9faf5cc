// Keeps the home screen's badge true, and takes away the notifications of the page that is being looked at.

const icon = document.querySelector("link[rel=icon]");
const isLoggedIn = Boolean(document.querySelector(".masthead .me"));

function count(matches) {
  navigator.setAppBadge?.(matches.length).catch(() => {});
}

async function clear() {
  if (document.hidden) return;
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const shown of (await worker?.getNotifications?.()) ?? []) {
    if (!isLoggedIn || shown.data?.path === location.pathname) shown.close();
  }
}

count(icon.dataset.matches.split(" ").filter(Boolean));
clear();
document.addEventListener("visibilitychange", clear);
document.addEventListener("waiting", (event) => {
  count(event.detail);
  clear();
});
