// Turns push on or off for this device. Where that cannot work, it shows the sentence that says why.

const DECLINED = "push declined";
const panel = document.getElementById("push");
const status = panel.querySelector("[role=status]");
const isOffer = panel.classList.contains("offer");
let isBusy = false;

class Refusal extends Error {}

function obstacle() {
  if (!isSecureContext) return "insecure";
  if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window) {
    return Notification.permission === "denied" ? "blocked" : null;
  }
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  if (!isApple) return "unsupported";
  return matchMedia("(display-mode: standalone)").matches ? "old-ios" : "not-installed";
}

function draw(state) {
  for (const part of panel.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
}

function say(sentence, isError = false) {
  const line = Object.assign(document.createElement("p"), { textContent: sentence });
  line.className = isError ? "message error" : "message";
  status.replaceChildren(...(sentence ? [line] : []));
}

async function post(url, fields = {}) {
  const csrfmiddlewaretoken = panel.querySelector("[name=csrfmiddlewaretoken]").value;
  const answer = await fetch(url, { method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken, ...fields }) });
  // Only the switch's own answers are plain text. A page means that the login has ended or the site is away.
  if (!answer.headers.get("Content-Type")?.startsWith("text/plain")) throw new Refusal(panel.dataset.failed);
  if (answer.status === 410) draw("off");
  if (!answer.ok) throw new Refusal(await answer.text());
  return answer.text();
}

async function subscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

async function subscribe() {
  await navigator.serviceWorker.register(panel.dataset.worker);
  const [key, worker] = await Promise.all([post(panel.dataset.key), navigator.serviceWorker.ready]);
  // An earlier subscription may be somebody else's, or one that its service has dropped.
  await (await subscription())?.unsubscribe();
  const made = await worker.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }).catch(() => {
    throw new Refusal(panel.dataset.noService);
  });
  await tellSite(made);
}

function tellSite(made) {
  return post(panel.dataset.on, { subscription: JSON.stringify(made) });
}

const actions = {
  async turnOn() {
    // Safari asks only during the tap, so nothing may be awaited before this.
    const permission = await Notification.requestPermission();
    if (permission === "denied") return isOffer ? actions.decline() : draw("blocked");
    if (permission !== "granted") throw new Refusal(panel.dataset.unanswered);
    await subscribe();
    draw("on");
  },
  async turnOff() {
    await post(panel.dataset.off);
    localStorage.setItem(DECLINED, "yes");
    draw("off");
    await (await subscription())?.unsubscribe().catch(() => {});
  },
  async turnOthersOff() {
    say(await post(panel.dataset.others));
    panel.querySelector(".others").hidden = true;
  },
  async test() {
    say(await post(panel.dataset.test));
  },
  decline() {
    localStorage.setItem(DECLINED, "yes");
    panel.hidden = true;
    document.querySelector("#main a[href]")?.focus();
  },
};

panel.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-do]");
  if (!button || isBusy) return;
  isBusy = true;
  button.setAttribute("aria-disabled", "true");
  say("");
  try {
    await actions[button.dataset.do]();
  } catch (error) {
    say(error instanceof Refusal ? error.message : panel.dataset.failed, true);
  }
  isBusy = false;
  button.removeAttribute("aria-disabled");
  if (button.closest("[hidden]")) (panel.querySelector("[data-when][data-do]:not([hidden])") ?? status).focus();
});

// A browser may replace or lose its subscription at any time, and the site must then be told of the new one.
async function isOn() {
  if (!panel.dataset.endpoint || Notification.permission !== "granted") return false;
  const current = await subscription();
  if (!current) await subscribe();
  else if (current.endpoint !== panel.dataset.endpoint || "stale" in panel.dataset) await tellSite(current);
  return true;
}

async function start() {
  const state = obstacle() ?? ((await isOn().catch(() => false)) ? "on" : "off");
  draw(state);
  if (isOffer) panel.hidden = !["off", "not-installed"].includes(state) || localStorage.getItem(DECLINED) !== null;
}

if (panel.querySelector("[data-when]")) start();
