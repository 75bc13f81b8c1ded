// The list of pairs. It grows at either end as it is scrolled, and is one stop for the Tab key.

const BATCH = 100;
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity };
const list = byId("list");
let listed = [];
let first = 0; // the position among them of the list's first item

function listItem(pair) {
  const { outcome } = pair;
  return html(
    "button",
    { class: outcome, tabindex: -1, value: pair.id },
    html("b", { title: outcome }, OUTCOMES[outcome]),
    html("span", { lang: pair.language }, pair.hypothesis),
    html("small", {}, [pair.id, pair.meta.task, pair.prediction.label].filter(Boolean).join(" · ")),
  );
}

function growDown() {
  const end = first + list.children.length;
  list.append(...listed.slice(end, end + BATCH).map(listItem));
}

function growUp() {
  const [start, below] = [Math.max(0, first - BATCH), list.scrollHeight - list.scrollTop];
  list.prepend(...listed.slice(start, first).map(listItem));
  list.scrollTop = list.scrollHeight - below;
  first = start;
}

function setList(pairs, start = 0) {
  [listed, first] = [pairs, start];
  list.replaceChildren();
  list.scrollTop = 0;
  growDown();
}

// Marks a pair, or none, and scrolls the list alone until it is in sight.
function markInList(pair) {
  const index = listed.indexOf(pair);
  if (index >= 0 && !list.children[index - first]) setList(listed, Math.max(0, index - BATCH / 2));
  for (const old of list.querySelectorAll("[tabindex='0']")) {
    old.tabIndex = -1;
    old.removeAttribute("aria-current");
  }
  const item = list.children[Math.max(index - first, 0)];
  if (!item) return;
  item.tabIndex = 0;
  if (index >= 0) item.setAttribute("aria-current", "true");
  const least = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), item.offsetTop);
}

function focusList() {
  list.querySelector("[tabindex='0']")?.focus({ preventScroll: true });
}

// The pair that a key leads to from the one that has the focus, if the key is one of the list's.
function steppedTo(event) {
  if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  const index = listed.findIndex((pair) => pair.id === event.target.value) + STEPS[event.key];
  return listed[Math.min(Math.max(index, 0), listed.length - 1)];
}

list.addEventListener("scroll", () => {
  if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) growDown();
  if (first && list.scrollTop < list.clientHeight) growUp();
});
