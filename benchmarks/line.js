// The page's connection, as `window.line`. What the server sends arrives `window.lag` milliseconds late, in order.
window.WebSocket = class extends WebSocket {
  #last = Promise.resolve();
  #askedAt = null;
  #held = 0;

  constructor(...all) {
    window.line = super(...all);
  }

  // Streamlit marks a page as running only once the server says so. A few requests are never answered.
  get isBusy() {
    return this.#held > 0 || (this.#askedAt !== null && performance.now() - this.#askedAt < 10_000);
  }

  send(message) {
    this.#askedAt = performance.now();
    super.send(message);
  }

  addEventListener(type, listener) {
    super.addEventListener(type, (event) => {
      const due = window.lag && new Promise((resolve) => setTimeout(resolve, window.lag));
      this.#askedAt = null;
      this.#held += 1;
      this.#last = Promise.all([this.#last, due]).then(() => {
        this.#held -= 1;
        listener(event);
      });
    });
  }
};
