// The page of `rte serve`: it asks each system about the pair that the address holds.

const form = byId("question");
const cards = [...byId("verdicts").children];
let asking = new AbortController();

async function explanation(system, { text, hypothesis }, signal) {
  const body = JSON.stringify({ system, pairs: [{ text, hypothesis }] });
  const headers = { "Content-Type": "application/json" };
  try {
    const answer = await (await fetch("explain", { method: "POST", headers, body, signal })).json();
    return { pair: answer.pairs?.[0], error: answer.error };
  } catch {
    return { error: "The server does not answer. Is rte serve still running?" };
  }
}

function showVerdict(card, pair, group) {
  showPair(card, pair, card.dataset.system, group, (chosen) => showVerdict(card, pair, chosen));
}

// One line with every system's label, since on a phone the cards stand below each other.
function sumUp() {
  const answered = cards.filter((card) => !card.hidden && card.ariaBusy === "false" && card.querySelector(".badge"));
  const items = answered.map((card) => html("span", {}, card.dataset.system, card.querySelector(".badge").cloneNode(true)));
  byId("summary").replaceChildren(...items);
}

async function ask(card, view, signal) {
  const title = () => html("h3", {}, card.dataset.system);
  if (!card.firstChild) card.append(title(), html("p", { class: "note" }, "Deciding…"));
  card.ariaBusy = "true";
  const { pair, error } = await explanation(card.dataset.system, view, signal);
  if (signal.aborted) return; // a later pair has taken its place
  if (pair) showVerdict(card, pair);
  else card.replaceChildren(title(), html("p", { class: "caution", role: "alert" }, error));
  card.ariaBusy = "false";
  sumUp();
}

function show(view) {
  for (const side of SIDES) form.elements[side].value = view[side] ?? "";
  asking.abort();
  asking = new AbortController();
  for (const card of cards) {
    card.hidden = !(view.text && view.hypothesis);
    if (!card.hidden) ask(card, view, asking.signal);
  }
  sumUp();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const view = Object.fromEntries(SIDES.map((side) => [side, form.elements[side].value]));
  writeAddress(view);
  show(view);
});

// Enter decides, except where it breaks a line of the text or confirms a word of an input method.
form.addEventListener("keydown", (event) => {
  const decides = event.ctrlKey || event.metaKey || (event.target.name === "hypothesis" && !event.shiftKey);
  if (event.key !== "Enter" || event.isComposing || !decides) return;
  event.preventDefault();
  form.requestSubmit();
});

followAddress(show);
