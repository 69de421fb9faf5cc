// Puts a table together from the parts that a stream sends. `games/live/edits.py` is the other end.

const OFFERS_MOVES = 'name="move"';
const NOTHING = { html: "", latest: [], other: [] };

// Each connection needs its own reader, which takes an event's data and gives the whole table's HTML.
export function newReader() {
  const parts = new Map();

  function read(line) {
    const [, name, edit] = line.match(/^(\w+) ?(.*)$/s);
    const old = parts.get(name) ?? NOTHING;
    const known = [...old.latest, ...old.other];
    const html = edit.replace(/<=(\d+)-(\d+)>/g, (_, start, end) => `<${known.slice(start, end).join("<")}`);
    const isSameKind = html.includes(OFFERS_MOVES) === old.html.includes(OFFERS_MOVES);
    parts.set(name, { html, latest: html.split("<"), other: isSameKind ? old.other : old.latest });
  }

  return (data) => {
    data.split("\n").forEach(read);
    return parts.get("frame").html.replace(/<\?(\w+)>/g, (_, name) => parts.get(name).html);
  };
}
