// The browser of pairs: it keeps the filters, the list and the chosen pair in step with the view.

const detail = byId("detail");
const filters = byId("filters");
const controls = [...filters.querySelectorAll("input, select")];
const selects = [...filters.querySelectorAll("select")];
const pairs = JSON.parse(byId("data").textContent);
const total = Number(byId("pairs").dataset.total);
const sampled = pairs.length < total;
const labelled = pairs.some((pair) => pair.prediction.gold);
let view = {};
let filtered = null; // the values of the controls that the list was made for

for (const pair of pairs) {
  const { gold, label } = pair.prediction;
  pair.outcome = !gold ? "unlabelled" : gold === label ? "right" : "wrong";
  pair.fields = { ...pair.parts, gold: [gold], predicted: [label], outcome: [labelled ? pair.outcome : null] };
}

// An address may name a value that no pair here has, such as that of an empty cell of the matrix.
function offer(select, values) {
  const offered = new Set([...select.options].map((option) => option.value));
  const fresh = [...new Set(values)].filter((value) => value && !offered.has(value)).sort();
  fill(select, {}, fresh.map((value) => html("option", { value }, `${select.ariaLabel}: ${value}`)));
  select.hidden = select.length === 1;
}

function filterList() {
  for (const select of selects) offer(select, [view[select.name]]);
  for (const control of controls) {
    const value = view[control.name] ?? "";
    if (control.value !== value) control.value = value;
  }
  const active = selects.filter((select) => select.value);
  const passes = (pair) => active.every((select) => pair.fields[select.name].includes(select.value));
  setList(search(pairs, view.search ?? "").filter(passes));
  const among = sampled ? `sampled pairs (the run has ${total})` : "pairs";
  byId("count").textContent = `${listed.length} of ${pairs.length} ${among}`;
  byId("clear").disabled = controls.every((control) => !control.value);
}

function absence() {
  if (!view.pair) return sampled ? "No pair of the sample matches." : "No pair matches.";
  return `${sampled ? "The sample" : "This run"} has no pair ${view.pair}.`;
}

function show(next) {
  view = next;
  const values = JSON.stringify(controls.map((control) => view[control.name] ?? ""));
  if (values !== filtered) filterList();
  filtered = values;
  const pair = view.pair ? pairs.find((each) => each.id === view.pair) : listed[0];
  markInList(pair);
  if (pair) showPair(detail, pair, `Pair ${pair.id}`, view.group, (group) => go({ ...view, pair: pair.id, group }));
  else detail.replaceChildren(html("p", { class: "note" }, absence()));
}

function go(next, change) {
  show(next);
  writeAddress(view, change);
}

function keepVerdictInView() {
  const boxes = [detail.firstChild, document.activeElement].map((each) => each.getBoundingClientRect());
  if (boxes.some((box) => box.top < 0 || box.bottom > innerHeight)) byId("browser").scrollIntoView();
}

filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("input", (event) => {
  const values = Object.fromEntries(controls.map((control) => [control.name, control.value]));
  go({ ...values, group: view.group }, event.target.type === "search" && "search");
});
byId("clear").addEventListener("click", () => {
  go({ group: view.group });
  byId("search").focus();
});

list.addEventListener("click", (event) => {
  const item = event.target.closest("button");
  if (!item) return;
  go({ ...view, pair: item.value });
  focusList();
  keepVerdictInView();
});
list.addEventListener("keydown", (event) => {
  const pair = steppedTo(event);
  if (!pair) return;
  event.preventDefault();
  show({ ...view, pair: pair.id });
  // Browsers ignore a flood of new addresses, so a key that is held writes when it is let go.
  if (!event.repeat) writeAddress(view, "step");
  focusList();
  keepVerdictInView();
});
list.addEventListener("keyup", () => writeAddress(view, "step"));

// A cell of the matrix, or anywhere in a row of a breakdown.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']") ?? event.target.closest("tr")?.querySelector(".name > [href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go({ ...readView(link.hash), group: view.group });
  byId("pairs").scrollIntoView();
  focusList();
});

for (const select of selects) offer(select, pairs.flatMap((pair) => pair.fields[select.name]));
followAddress(show);
if (location.hash.includes("=")) byId("pairs").scrollIntoView();
