// Follows a table's event stream. Every connection starts with the current table, so whenever
// there is a doubt, the cure is to connect again.
//
// Some proxies hold an answer back until it ends. So a stream must prove itself with its second
// heartbeat, and if that is late, the page polls: it asks for answers that end at the first news.

import { newReader } from "./parts.js";

const SILENCE_MS = 25_000; // the server's heartbeat comes every 10 s
const CHECK_MS = 500;
const ASLEEP_MS = 3000;
const OFFLINE_AFTER_MS = 3000;
const RETRY_MS = 1000;
const PROOF_MS = 2000; // the second heartbeat leaves 0.5 s after the first
const APART_MS = 200;
const GIVE_UP_MS = 10_000;
const CATCH_UP_MS = 2000;
// Nudges: each becomes an event of the same name on the body, for whatever must be fetched anew.
const TOPICS = ["chat", "messages"];
// Remembered, so that the tab's next table loses no time finding it out.
const HELD = "stream-held";

export function follow(url, { onChange, onTime, onOffline, onCrowded }) {
  let stream = null;
  let poll = null;
  let onTrialSince = null;
  let polledAt = 0;
  let catchingUp = null;
  let heardAt = 0;
  let brokenAt = null;
  let checkedAt = Date.now();

  function disconnect() {
    stream?.close();
    poll?.close();
    stream = poll = onTrialSince = null;
  }

  function connect() {
    disconnect();
    // A browser allows six connections to a host, so a hidden tab gives up its own.
    if (document.hidden) return;
    heardAt = Date.now();
    openStream();
    if (sessionStorage.getItem(HELD)) openPoll("");
  }

  function openStream() {
    const beats = [];
    onTrialSince = Date.now();
    stream = listen(url, (time) => {
      // Two that come together were held together, unless everything is slow and no poll did better.
      const overtaken = polledAt >= onTrialSince;
      if (beats.push(Date.now()) === 2 && (!overtaken || beats[1] - beats[0] > APART_MS)) trustStream();
      if (!poll) onTime(time);
    });
    stream.addEventListener("error", (event) => {
      if (poll) return giveUpStream();
      onTrialSince = null;
      noteFailure(event);
    });
    // The browser connects again by itself, and a proxy may hold that one back.
    stream.addEventListener("open", () => {
      beats.length = 0;
      onTrialSince ??= Date.now();
    });
  }

  function trustStream() {
    poll?.close();
    clearTimeout(catchingUp);
    poll = onTrialSince = catchingUp = null;
    sessionStorage.removeItem(HELD);
  }

  function giveUpStream() {
    stream.close();
    stream = onTrialSince = null;
  }

  // The answer waits for a table other than this version, for a nudge, or for a heartbeat.
  function openPoll(version) {
    poll?.close();
    poll = listen(`${url}?poll=${version}`, (time) => {
      // The heartbeat is an answer's last event.
      openPoll(version);
      polledAt = Date.now();
      catchUpSoon();
      sessionStorage.setItem(HELD, "yes");
      onTime(time);
    });
    poll.addEventListener("message", ({ lastEventId }) => (version = lastEventId));
    poll.addEventListener("error", noteFailure);
  }

  function listen(address, onBeat) {
    const source = new EventSource(address);
    let read, passed, isFirst;
    source.addEventListener("open", () => ([read, passed, isFirst] = [newReader(), [], true]));
    source.addEventListener("passing", heard((data) => passed.push(read(data))));
    source.addEventListener("message", heard((data) => onChange(passed.splice(0), read(data), { isFirst })));
    source.addEventListener("message", () => (isFirst = false));
    source.addEventListener("time", heard((time) => onBeat(Number(time))));
    for (const topic of TOPICS) source.addEventListener(topic, heard((detail) => nudge(topic, detail)));
    return source;
  }

  function heard(handle) {
    return ({ data }) => {
      heardAt = Date.now();
      brokenAt = null;
      onCrowded("");
      handle(data);
    };
  }

  function noteFailure({ target }) {
    brokenAt ??= Date.now();
    if (target.readyState === EventSource.CLOSED) setTimeout(recover, RETRY_MS);
  }

  // The stream was refused. If that is for want of a login or a seat, the page itself says so.
  async function recover() {
    const answer = await fetch(location.href, { redirect: "manual" }).catch(() => null);
    if (answer?.type === "opaqueredirect" || [403, 404].includes(answer?.status)) location.reload();
    else setTimeout(connect, answer?.ok ? await waitForRoom() : 0);
  }

  // An EventSource does not tell its status, so this asks again. It gives the milliseconds to wait.
  async function waitForRoom() {
    const answer = await fetch(`${url}?poll=`).catch(() => null);
    if (answer?.status !== 429) {
      answer?.body.cancel();
      return 0;
    }
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    onCrowded(page.querySelector("[role=alert]").textContent);
    return 1000 * Number(answer.headers.get("Retry-After"));
  }

  function judgeStream(now) {
    if (onTrialSince === null) return;
    if (!poll && now - onTrialSince > PROOF_MS) openPoll("");
    if (now - onTrialSince > GIVE_UP_MS) giveUpStream();
  }

  // A nudge that falls between two polls is lost, so everything is fetched once the next is in place.
  function catchUpSoon() {
    catchingUp ??= setTimeout(() => {
      catchingUp = null;
      for (const topic of TOPICS) nudge(topic, "");
      if (Date.now() - polledAt < CATCH_UP_MS / 2) catchUpSoon();
    }, CATCH_UP_MS);
  }

  setInterval(() => {
    const now = Date.now();
    const slept = Math.abs(now - checkedAt) > ASLEEP_MS;
    const silent = now - heardAt > SILENCE_MS;
    checkedAt = now;
    if (stream || poll) {
      if (silent && !slept) brokenAt ??= heardAt;
      if (silent || slept) connect();
    }
    judgeStream(Date.now());
    onOffline(!document.hidden && brokenAt !== null && now - brokenAt > OFFLINE_AFTER_MS);
  }, CHECK_MS);

  document.addEventListener("visibilitychange", connect);
  document.addEventListener("resume", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", disconnect);
  connect();
  const isStreaming = () => stream?.readyState === EventSource.OPEN && onTrialSince === null;
  return { reconnect: connect, isStreaming };
}

function nudge(topic, detail) {
  document.body.dispatchEvent(new CustomEvent(topic, { detail }));
}
