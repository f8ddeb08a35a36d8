// Shows the rows of beer_list.html, and reports which button was pressed.

// Each card has new buttons, so someone who answers by keyboard is given the one in the same place.
function followCard() {
  const pressed = window.nextPintTap;
  const action = pressed?.target.closest("[class*=st-key-answer-]")?.className.match(/st-key-answer-\w+-/);
  if (action && !pressed.detail && document.activeElement === document.body) {
    document.querySelector(`[class*=${action[0]}] button`)?.focus({ preventScroll: true });
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  setTimeout(followCard, 100);
  const root = parentElement.querySelector("div");
  if (root.shown !== data.html) {
    const focused = [...root.querySelectorAll("button")].indexOf(document.activeElement);
    root.innerHTML = root.shown = data.html;
    root.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }
  const reveal = () => {
    const section = root.closest(".st-key-suggestions, .st-key-tap-ranking");
    const top = section?.getBoundingClientRect().top;
    if (top < 0 || top > window.innerHeight / 2) section.scrollIntoView({ behavior: "smooth" });
  };
  // Again later, since what lies above the list may still be taking its place.
  if (data.reveal) [0, 600].forEach((delay) => setTimeout(reveal, delay));
  root.onclick = ({ target }) => {
    const button = target.closest("button");
    if (button) setTriggerValue("press", { action: button.name, beer: button.value });
  };
}
