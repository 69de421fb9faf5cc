// MDN's browser-compatibility data, and the browsers that it is held against.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
export const data = require("@mdn/browser-compat-data");
const OLDEST = require("./oldest.json");

// The browsers that have none of the things that a name could mean. A name that MDN does not know is ours.
export function lacking(meanings) {
  const known = meanings.filter((meaning) => meaning?.__compat);
  if (!known.length) return [];
  return Object.keys(OLDEST).filter((browser) => !known.some((meaning) => has(browser, meaning)));
}

function has(browser, feature) {
  const isReached = (version) => Boolean(version) && compare(version.replace("≤", ""), OLDEST[browser]) <= 0;
  return [feature.__compat.support[browser] ?? []].flat().some((span) => {
    const isPlain = !span.prefix && !span.alternative_name && !span.flags;
    return isPlain && isReached(span.version_added) && !isReached(span.version_removed);
  });
}

const compare = new Intl.Collator("en", { numeric: true }).compare;
