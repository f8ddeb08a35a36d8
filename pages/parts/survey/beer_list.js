// A list of beers with answer buttons, as one element: thirty Streamlit buttons would be slow to redraw.
// Every name is set as textContent, never as markup.
const BUTTONS = {
  like: ["👍", "Like"],
  dislike: ["👎", "Dislike"],
  remove: ["✕", "Remove your answer to"],
};

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function item(beer, position, actions, send) {
  const glass = element("span", "pint");
  glass.style.setProperty("--beer", beer.colour);
  const buttons = actions.map((action) => {
    const [sign, words] = BUTTONS[action];
    const button = element("button", "", sign);
    button.title = button.ariaLabel = `${words} ${beer.name}`;
    button.dataset.place = `${position}-${action}`;
    if (action !== "remove") button.ariaPressed = String(beer.answer === action);
    button.onclick = () => send({ id: beer.id, action: beer.answer === action && !beer.rated ? "remove" : action });
    return button;
  });
  const about = element(
    "div",
    "beer-about",
    element("div", "", element("span", "beer-name", beer.name), " ", beer.badge && element("mark", "", beer.badge)),
    beer.brewery && element("div", "beer-brewery", beer.brewery),
    element("div", "beer-facts", beer.facts),
    beer.reason && element("div", "beer-reason", beer.reason),
  );
  const chance = beer.chance && element("div", "beer-chance", beer.chance, element("small", "", " chance"));
  return element("li", "", glass, about, element("div", "beer-side", chance, element("div", "beer-buttons", ...buttons)));
}

export default function ({ data, parentElement, setTriggerValue }) {
  const list = parentElement.querySelector("ol");
  const drawn = JSON.stringify(data);
  if (list.drawn === drawn) return;
  const focused = list.contains(document.activeElement) && document.activeElement.dataset.place;
  list.drawn = drawn;
  list.ariaLabel = data.label;
  const send = (answer) => setTriggerValue("answer", answer);
  list.replaceChildren(...data.beers.map((beer, position) => item(beer, position, data.actions, send)));
  if (focused) list.querySelector(`[data-place="${focused}"]`)?.focus({ preventScroll: true });
}
