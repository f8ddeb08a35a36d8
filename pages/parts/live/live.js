// The browser's half of view.py: sends what named controls do, and patches the HTML that comes back into the page.
const UNREACHABLE = "The app cannot be reached. What you typed will be sent once it can; a button must be pressed again.";
const RESTARTED = "The app had restarted, so that was not taken. Please do it again.";
const FAILED = "Something went wrong, and that was not taken. If it happens again, reload the page.";
const RETRY_MS = 2000;
const DOUBLE_CLICK_MS = 400;
const LONGEST_PRESS_MS = 1000;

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

// Resolves once the press has become a click, or has been given up.
const endOfPress = () =>
  new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });

async function post(token, events) {
  try {
    const response = await fetch("live-view", {
      method: "POST",
      headers: { "View-Token": token, "Content-Type": "application/json" },
      body: JSON.stringify(events.map(({ name, value }) => [name, value])),
    });
    if (response.ok) return { frame: await response.json() };
    // Above 500, it is a proxy that answered.
    return { failure: response.status === 404 ? RESTARTED : response.status > 500 ? UNREACHABLE : FAILED };
  } catch {
    return { failure: UNREACHABLE };
  }
}

class LiveView {
  // Events stay here until they are answered. One request is out at a time, so they arrive in order.
  waiting = [];
  sent = 0;
  halfTyped = null;
  failure = "";

  constructor(root) {
    [this.problem, this.body] = root.children;
    const isInstant = (control) => ["range", "search"].includes(control.type);
    root.addEventListener("input", ({ target }) => (isInstant(target) ? this.report(target) : (this.halfTyped = target)));
    root.addEventListener("change", ({ target }) => isInstant(target) || this.report(target));
    root.addEventListener("focusout", () => (this.halfTyped = null));
    // Pressing a button ends an edit, and the answer to that must not move the button from under the pointer.
    root.addEventListener("pointerdown", ({ target }) => target.closest("button, summary") && (this.press = endOfPress()));
    root.addEventListener("click", (event) => this.click(event));
    root.addEventListener("keydown", ({ target, key }) => {
      if (target.role !== "tab") return;
      const neighbour = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
      neighbour?.focus();
      neighbour?.click();
    });
  }

  // The answer comes between the two halves of a double click, and puts another beer or row under the second.
  click({ target, detail, timeStamp }) {
    const button = target.closest("button");
    if (!button || (detail > 1 && timeStamp - this.clickedAt < DOUBLE_CLICK_MS && button.name !== "undo")) return;
    this.clickedAt = timeStamp;
    this.report(button);
  }

  report(control) {
    const { name, type } = control;
    if (control === this.halfTyped) this.halfTyped = null;
    if (["range", "search"].includes(type) && this.waiting.slice(this.sent).at(-1)?.name === name) this.waiting.pop();
    const value = type === "checkbox" && !control.checked ? "" : control.value;
    this.waiting.push({ name, value, isPress: control.tagName === "BUTTON" });
    if ("clears" in control.dataset) control.value = "";
    this.send();
  }

  async send() {
    if (this.sent || !this.waiting.length) return;
    const { token } = this;
    this.sent = this.waiting.length;
    this.body.ariaBusy = "true";
    const { frame, failure = "" } = await post(token, this.waiting);
    await this.press;
    // A field's value can safely be sent twice, and a press cannot.
    if (failure === UNREACHABLE) this.waiting = this.waiting.filter(({ isPress }) => !isPress);
    else this.waiting.splice(0, this.sent);
    Object.assign(this, { sent: 0, failure });
    this.body.ariaBusy = String(this.waiting.length > 0);
    if (frame) this.carryOut(frame.effects);
    if (frame && token === this.token) this.draw(frame);
    if (failure || frame.problem) this.settle(frame?.problem);
    if (failure === RESTARTED) this.rerun();
    if (failure !== UNREACHABLE) this.send();
    else if (this.body.isConnected) setTimeout(() => this.send(), RETRY_MS);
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
    this.problem.textContent = problem || this.failure;
    this.problem.hidden = !this.problem.textContent;
    for (const control of this.body.querySelectorAll("input, select")) {
      if (control === this.halfTyped || this.waiting.some(({ name }) => name === control.name)) continue;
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
