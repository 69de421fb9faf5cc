// Lists the features that a style sheet needs. What is inside `@supports`, or has a fallback, is not needed.

import { generate, parse, walk } from "css-tree";
import { data } from "./data.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
// MDN has one entry for each of these families of units.
const UNITS = {
  container_query_length_units: /^cq(w|h|i|b|min|max)$/,
  viewport_percentage_units_dynamic: /^dv(w|h|i|b|min|max)$/,
  viewport_percentage_units_large: /^lv(w|h|i|b|min|max)$/,
  viewport_percentage_units_small: /^sv(w|h|i|b|min|max)$/,
};

export function featuresOfStyles(source) {
  const features = [];
  // What cannot be parsed cannot be checked, so it stops the check.
  const onParseError = (error) => {
    throw error;
  };
  walk(parse(source, { positions: true, parseCustomProperty: true, onParseError }), function (node, item) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Declaration" && hasFallback(node, item?.prev?.data)) return walk.skip;
    for (const [name, ...meanings] of usesOf(node, this)) features.push({ line: node.loc.start.line, name, meanings });
  });
  return features;
}

// A browser cannot tell that a value with `var()` is beyond it until it has dropped the one before.
function hasFallback({ property, value }, before) {
  const isCheckedLate = property.startsWith("--") || generate(value).includes("var(");
  return !isCheckedLate && [property, `-webkit-${property}`].includes(before?.property);
}

function* usesOf(node, { declaration, rule, atrule }) {
  const { type, name, property, unit } = node;
  if (type === "Atrule") yield [`@${name}`, atRules[name]];
  if (type === "Feature") yield [`@${atrule.name} (${name})`, atRules[atrule.name]?.[name.replace(/^(min|max)-/, "")]];
  if (type === "FeatureRange") yield ["a range in a query", atRules.media.range_syntax];
  if (["Rule", "Atrule"].includes(type) && rule) yield ["nesting", selectors.nesting];
  if (type === "PseudoClassSelector") yield [`:${name}`, selectors[name]];
  if (type === "PseudoElementSelector") yield [`::${name}`, selectors[name]];
  if (type === "Declaration") yield [property, properties[property]];
  if (type === "Identifier" && declaration) {
    yield [`${declaration.property}: ${name}`, properties[declaration.property]?.[name]];
  }
  if (type === "Function") yield [`${name}()`, types[name], ...Object.values(types).map((family) => family[name])];
  if (type === "Dimension") {
    yield [unit, types.length[Object.keys(UNITS).find((family) => UNITS[family].test(unit)) ?? unit]];
  }
}
