// Makes the page's nodes match fresh ones, changing no more than it must.
const keyOf = (node) => node.dataset?.key;

// Patching keeps the focus, a slider's drag and open <details>. Nodes pair up in order, or by data-key.
function patchChildren(parent, wanted) {
  let old = parent.firstChild;
  for (const fresh of [...wanted.childNodes]) {
    let twin = old;
    if (keyOf(fresh)) while (twin && keyOf(twin) !== keyOf(fresh)) twin = twin.nextSibling;
    if (twin?.nodeName !== fresh.nodeName || keyOf(twin) !== keyOf(fresh)) {
      parent.insertBefore(fresh, old);
      continue;
    }
    removeBetween(old, twin);
    old = twin.nextSibling;
    if (!twin.isEqualNode(fresh)) patch(twin, fresh);
  }
  removeBetween(old, null);
}

function removeBetween(first, end) {
  while (first !== end) {
    const next = first.nextSibling;
    first.remove();
    first = next;
  }
}

function patch(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = fresh.data;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, fresh);
}
