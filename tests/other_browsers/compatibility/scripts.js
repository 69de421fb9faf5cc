// Lists the features that a script may use. It has no types, so a member is known by its name alone.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { data } from "./data.js";

// The oldest browsers have all the syntax of this edition, but for lookbehind in a regular expression.
const EDITION = 2021;
const { api, javascript } = data;
const classes = { ...api, ...javascript.builtins };
// MDN gives an argument that came late an entry of its own, but does not say its place.
const LATE_ARGUMENTS = { FormData: [1, api.FormData.FormData.submitter] };

const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);
const membersNamed = (name) => Object.values(classes).flatMap((members) => own(members, name) ?? []);

export function featuresOfScript(source) {
  let tree;
  try {
    tree = parse(source, { ecmaVersion: EDITION, sourceType: "module", locations: true });
  } catch ({ loc, message }) {
    return [{ line: loc.line, name: `syntax: ${message}`, meanings: [{ __compat: { support: {} } }] }];
  }
  const declared = namesDeclaredIn(tree);
  const keys = keysWrittenIn(tree);
  const features = [];
  full(tree, (node) => {
    for (const [name, ...meanings] of usesOf(node, declared)) features.push({ line: node.loc.start.line, name, meanings });
  });
  return features.filter(({ name }) => !keys.has(name));
}

// A member that the script gives to an object of its own is taken for that one.
function keysWrittenIn(tree) {
  const keys = new Set();
  full(tree, (node) => {
    const written = node.type === "ObjectExpression" ? node : node.init?.property?.name === "dataset" && node.id;
    for (const { key } of written?.properties ?? []) keys.add(`.${key?.name}`);
  });
  return keys;
}

function namesDeclaredIn(tree) {
  const names = new Set();
  full(tree, (node, _, type) => {
    if (type === "VariablePattern") names.add(node.name);
    for (const { local } of node.specifiers ?? []) names.add(local.name);
  });
  return names;
}

function* usesOf(node, declared) {
  if (node.type === "Identifier" && !declared.has(node.name)) {
    yield [node.name, own(classes, node.name), own(api.Window, node.name)];
  } else if (node.type === "MemberExpression" && !node.computed) {
    yield* usesOfMember(node.object, node.property.name, declared);
  } else if (node.type === "ObjectPattern") {
    for (const { key } of node.properties) if (key?.name) yield [`.${key.name}`, ...membersNamed(key.name)];
  } else if (node.type === "NewExpression" && own(LATE_ARGUMENTS, node.callee.name)) {
    const [place, feature] = LATE_ARGUMENTS[node.callee.name];
    if (node.arguments[place]) yield [`argument ${place + 1} of ${node.callee.name}`, feature];
  } else if (node.type === "CallExpression") {
    yield* usesOfCall(node.callee.property?.name ?? node.callee.name, node.arguments);
  } else if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) {
    yield ["lookbehind", javascript.regular_expressions.lookbehind_assertion];
  }
}

function* usesOfMember(object, name, declared) {
  if (object.property?.name === "dataset") return;
  const global = declared.has(object.name) ? undefined : object.name;
  // `document` is a Document, and `navigator` a Navigator.
  const owner = global && own(classes, global[0].toUpperCase() + global.slice(1));
  const exact = own(owner, `${name}_static`) ?? own(owner, name);
  yield exact ? [`${global}.${name}`, exact] : [`.${name}`, ...membersNamed(name)];
}

function* usesOfCall(method, given) {
  if (method === "addEventListener") yield [`${given[0]?.value} event`, ...membersNamed(`${given[0]?.value}_event`)];
  for (const { key } of given.flatMap((argument) => argument.properties ?? [])) {
    const options = membersNamed(method).map((feature) => feature[`options_${key?.name}_parameter`]);
    yield [`${key?.name} option of ${method}`, ...options];
  }
}
