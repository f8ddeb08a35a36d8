// The browser's half of view.py: sends what named controls do, and patches the HTML that comes back into the page.
const UNREACHABLE = "That did not reach the app. Check the connection and try again, or reload the page.";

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

function showServersValue(control) {
  if (control.type === "checkbox") control.checked = control.defaultChecked;
  else if (control.options) control.value = (control.querySelector("[selected]") ?? control.options[0])?.value;
  else if (control.value !== control.defaultValue) control.value = control.defaultValue;
}

function keepInAddress(control) {
  const address = new URL(location);
  if (control.value === control.dataset.inAddressUnless) address.searchParams.delete(control.name);
  else address.searchParams.set(control.name, control.value);
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

function save({ name, text }) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

class LiveView {
  // Events stay here until they are answered. One request is out at a time, so they arrive in order.
  waiting = [];
  sent = 0;
  halfTyped = null;

  constructor(root) {
    [this.problem, this.body] = root.children;
    const isInstant = (control) => ["range", "search"].includes(control.type);
    root.addEventListener("input", ({ target }) => (isInstant(target) ? this.report(target) : (this.halfTyped = target)));
    root.addEventListener("change", ({ target }) => isInstant(target) || this.report(target));
    root.addEventListener("focusout", () => (this.halfTyped = null));
    root.addEventListener("click", ({ target }) => this.report(target.closest("button")));
    root.addEventListener("keydown", ({ target, key }) => {
      if (target.role !== "tab") return;
      const neighbour = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
      neighbour?.focus();
      neighbour?.click();
    });
  }

  report(control) {
    if (!control?.name) return;
    if (control === this.halfTyped) this.halfTyped = null;
    const overtakes = control.tagName === "INPUT" && this.waiting.slice(this.sent).at(-1)?.[0] === control.name;
    if (overtakes && control.type !== "text") this.waiting.pop();
    this.waiting.push([control.name, control.type === "checkbox" && !control.checked ? "" : control.value]);
    if (!this.sent) this.send();
  }

  async send() {
    const { token } = this;
    this.sent = this.waiting.length;
    this.body.ariaBusy = "true";
    const frame = await fetch("live-view", {
      method: "POST",
      headers: { "View-Token": token, "Content-Type": "application/json" },
      body: JSON.stringify(this.waiting),
    })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    this.waiting.splice(0, this.sent);
    this.sent = 0;
    if (frame) this.carryOut(frame.effects);
    if (frame && token === this.token) this.draw(frame);
    if (!frame || frame.problem) this.settle(frame?.problem ?? UNREACHABLE);
    if (this.waiting.length) this.send();
    else this.body.ariaBusy = "false";
  }

  carryOut({ download, rerun, ...others }) {
    for (const [name, detail] of Object.entries(others)) dispatchEvent(new CustomEvent(`live-${name}`, { detail }));
    if (download) save(download);
    if (rerun) this.rerun();
  }

  draw({ token, number, html, problem }) {
    if (token === this.token && number <= this.number) return;
    Object.assign(this, { token, number });
    patchChildren(this.body, Object.assign(document.createElement("template"), { innerHTML: html }).content);
    this.settle(problem);
  }

  // Controls show what the server holds, except where the visitor is ahead of it.
  settle(problem) {
    this.problem.textContent = problem;
    this.problem.hidden = !problem;
    for (const control of this.body.querySelectorAll("input, select")) {
      if (control === this.halfTyped || this.waiting.some(([name]) => name === control.name)) continue;
      showServersValue(control);
      if ("inAddressUnless" in control.dataset) keepInAddress(control);
    }
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".live");
  root.view ??= new LiveView(root);
  root.view.rerun = () => setTriggerValue("rerun", true);
  root.view.draw(data);
}
