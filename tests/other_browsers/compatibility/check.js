// Prints, as JSON, what the named scripts and styles use that one of the oldest supported browsers lacks.

import { readFileSync } from "node:fs";
import { lacking } from "./data.js";
import { featuresOfScript } from "./scripts.js";
import { featuresOfStyles } from "./styles.js";

const findings = process.argv.slice(2).flatMap((file) => {
  const featuresOf = file.endsWith(".css") ? featuresOfStyles : featuresOfScript;
  return featuresOf(readFileSync(file, "utf8")).flatMap(({ line, name, meanings }) => {
    const browsers = lacking(meanings);
    return browsers.length ? [{ file, line, name, browsers }] : [];
  });
});
console.log(JSON.stringify(findings));
