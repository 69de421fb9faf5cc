// Shows each push, and opens its page when it is tapped. The worker answers no request, and caches nothing.

self.addEventListener("install", () => self.skipWaiting());

// Safari ends a subscription whose push shows nothing, so each one is shown, even over its own table.
self.addEventListener("push", (event) => event.waitUntil(show(read(event))));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data?.path ?? "/"));
});

function read(event) {
  try {
    return event.data.json() ?? {};
  } catch {
    return {};
  }
}

async function show({ title = location.host, body, lang, tag, url = "/", waiting }) {
  // This device may know the site by another address than the one in the push.
  const data = { path: new URL(url, location.origin).pathname };
  const icon = "/static/site/home-screen/192.png";
  // Safari shows two notifications with the same tag side by side.
  for (const earlier of tag ? await self.registration.getNotifications({ tag }) : []) earlier.close();
  await self.registration.showNotification(title, { body, lang, tag, icon, data });
  if (waiting >= 0) await navigator.setAppBadge?.(waiting).catch(() => {});
}

async function goTo(path) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => new URL(page.url).pathname === path);
  await (open ? open.focus() : self.clients.openWindow(location.origin + path));
}
