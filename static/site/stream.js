// Follows a table's event stream. Every connection starts with the current table, so whenever
// there is a doubt, the cure is to connect again.

const SILENCE_MS = 25_000; // the server's heartbeat comes every 10 s
const CHECK_MS = 500;
const ASLEEP_MS = 3000;
const OFFLINE_AFTER_MS = 3000;
const RETRY_MS = 1000;
// Nudges: each becomes an event of the same name on the body, for whatever must be fetched anew.
const TOPICS = ["chat", "messages"];

export function follow(url, { onTable, onTime, onOffline, onCrowded }) {
  let source = null;
  let heardAt = 0;
  let brokenAt = null;
  let checkedAt = Date.now();

  function connect() {
    source?.close();
    source = null;
    // A browser allows six connections to a host, so a hidden tab gives up its own.
    if (document.hidden) return;
    heardAt = Date.now();
    source = new EventSource(url);
    source.addEventListener("message", heard(onTable));
    source.addEventListener("time", heard((time) => onTime(Number(time))));
    for (const topic of TOPICS) {
      source.addEventListener(topic, heard((detail) => document.body.dispatchEvent(new CustomEvent(topic, { detail }))));
    }
    source.addEventListener("error", ({ target }) => {
      brokenAt ??= Date.now();
      if (target.readyState === EventSource.CLOSED) setTimeout(recover, RETRY_MS);
    });
  }

  function heard(handle) {
    return ({ data }) => {
      heardAt = Date.now();
      brokenAt = null;
      onCrowded("");
      handle(data);
    };
  }

  // The stream was refused. If that is for want of a login or a seat, the page itself says so.
  async function recover() {
    const answer = await fetch(location.href, { redirect: "manual" }).catch(() => null);
    if (answer?.type === "opaqueredirect" || [403, 404].includes(answer?.status)) location.reload();
    else setTimeout(connect, answer?.ok ? await waitForRoom() : 0);
  }

  // An EventSource does not tell its status, so this asks again. It gives the milliseconds to wait.
  async function waitForRoom() {
    const answer = await fetch(url).catch(() => null);
    if (answer?.status !== 429) {
      answer?.body.cancel();
      return 0;
    }
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    onCrowded(page.querySelector("[role=alert]").textContent);
    return 1000 * Number(answer.headers.get("Retry-After"));
  }

  setInterval(() => {
    const now = Date.now();
    const slept = Math.abs(now - checkedAt) > ASLEEP_MS;
    checkedAt = now;
    if (source && now - heardAt > SILENCE_MS && !slept) brokenAt ??= heardAt;
    if (source && (slept || now - heardAt > SILENCE_MS)) connect();
    onOffline(!document.hidden && brokenAt !== null && now - brokenAt > OFFLINE_AFTER_MS);
  }, CHECK_MS);

  document.addEventListener("visibilitychange", connect);
  document.addEventListener("resume", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", () => source?.close());
  connect();
  return connect;
}
