// What the page shows and the browser holds, as the fields of checks.Seen.
async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const link = window.nextPintStorage;
  await link?.queue;
  const store = (await link?.database)?.transaction("entries").objectStore("entries");
  const [names, texts] = store ? await Promise.all([done(store.getAllKeys()), done(store.getAll())]) : [[], []];

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const shownBy = (control) =>
    all("input, textarea, [aria-checked=true], [aria-pressed=true], [data-tag]", control)
      .filter((each) => each.type !== "file" && (!["radio", "checkbox"].includes(each.type) || each.checked))
      .map((each) => (each.closest("[data-testid=stRadioOption]") ?? each).innerText || each.value);
  // A search, or a form or choice of columns that is not sent yet, is nobody's work.
  // An ingredient's row is numbered anew in each session.
  const UNKEPT = "[data-testid=stForm], [class*=st-key-columns-], [class*=st-key-ingredient-]";
  const controls = all("[data-testid=stElementContainer][class*=st-key-]")
    .filter((each) => each.checkVisibility() && !each.closest(UNKEPT))
    .filter((each) => !each.querySelector("[type=search], .beer-list"))
    .map((each) => [each.className.match(/st-key-(\S+)/)[1].replace(/-\d+$/, ""), shownBy(each)]);
  const results = all("[data-testid=stMain] :is([data-testid=stHtml], h2, h3, .beer-list, .gtitle)");
  return {
    address: location.href,
    has_crashed: Boolean(document.querySelector("[data-testid=stException]")),
    has_unfinished_upload: Boolean(document.querySelector("[data-testid^=stFileChip], [data-testid=stAlertContentError]")),
    stored: Object.fromEntries(names.map((name, at) => [name, texts[at]])),
    controls: Object.fromEntries(controls),
    results: results.map((each) => each.textContent.replace(/\s+/g, " ").trim()),
  };
}
