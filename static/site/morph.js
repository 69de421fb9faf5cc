// Makes one element look like another while leaving alone whatever did not change, so that a tap
// in progress, the focus or a chosen digit survives a rival's move.

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !belongsToReader(old, name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !belongsToReader(old, name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function belongsToReader(element, attribute) {
  return ["aria-busy", "data-chosen", "data-travelling"].includes(attribute) || (attribute === "open" && element.localName === "details");
}

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map(idOf));
  // Children that are gone are removed first, so that the others need not move and lose the focus.
  for (const child of [...old.children]) {
    if (idOf(child) && !ids.has(idOf(child))) child.remove();
  }
  let next = old.firstChild;
  for (const node of wanted) {
    const twin = findTwin(next, node);
    if (!twin) {
      old.insertBefore(node, next);
      continue;
    }
    while (next !== twin && !idOf(next)) next = removed(next);
    if (next === twin) next = next.nextSibling;
    else old.insertBefore(twin, next);
    morph(twin, node);
  }
  while (next) next = removed(next);
}

function findTwin(from, node) {
  const same = (other) => other.nodeName === node.nodeName && idOf(other) === idOf(node);
  if (!idOf(node)) return from && same(from) ? from : null;
  for (let other = from; other; other = other.nextSibling) {
    if (same(other)) return other;
  }
  return null;
}

function idOf(node) {
  return node.getAttribute?.("id") ?? null;
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
