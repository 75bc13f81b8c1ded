// The links of a group: the words that they cover, and the table of their reasons.

const SIDES = ["text", "hypothesis"];
const SYMBOLS = { positive: "■", negative: "✕", neutral: "□", unmatched: "" };

function readLink([text, hypothesis, score, reason, monotonicity = []], index) {
  const joined = text.length > 0 && hypothesis.length > 0;
  const kind = score < 0 ? "negative" : score > 0 ? "positive" : joined ? "neutral" : "unmatched";
  return { index, text, hypothesis, score, reason, monotonicity, joined, kind };
}

// A text cut wherever a link starts or ends. Offsets count code points, as Array.from does.
function cut(content, links, side) {
  const characters = Array.from(content);
  const bounds = new Set([0, characters.length, ...links.flatMap((link) => link[side].flat())]);
  const sorted = [...bounds].sort((a, b) => a - b);
  return sorted.slice(1).map((end, i) => ({
    start: sorted[i],
    content: characters.slice(sorted[i], end).join(""),
    links: links.filter((link) => link[side].some(([from, to]) => from <= sorted[i] && end <= to)),
  }));
}

// The words of a link's end. Pieces with other words between them are parted by an ellipsis.
function quote(characters, spans) {
  let [words, reached] = ["", null];
  for (const [start, end] of [...spans].sort((a, b) => a[0] - b[0])) {
    const gap = characters.slice(reached ?? start, start).join("");
    words += (gap.trim() ? " … " : gap) + characters.slice(Math.max(start, reached), end).join("");
    reached = Math.max(end, reached);
  }
  return words || "(nothing)";
}

function describe(link) {
  const score = `${link.score > 0 ? "+" : ""}${link.score.toFixed(2)}`;
  return link.kind === "unmatched" ? "no link" : `${SYMBOLS[link.kind]} ${score}`;
}

function tooltip(links) {
  return links.map((link) => `${describe(link)} ${link.reason}`).join("\n");
}

// Attributes that light up all pictures of these links when any one is pointed at.
function standsFor(links) {
  const light = (on) => (event) => {
    for (const { index } of links) {
      for (const node of event.target.closest(".pair").querySelectorAll(`[data-links~="${index}"]`)) {
        node.classList.toggle("lit", on);
      }
    }
  };
  const indices = links.map((link) => link.index).join(" ");
  return { "data-links": indices, pointerenter: light(true), pointerleave: light(false) };
}

function linkTable(pair, links) {
  const characters = SIDES.map((side) => Array.from(pair[side]));
  const rows = links.map((link) =>
    html(
      "tr",
      { class: link.kind, ...standsFor([link]) },
      SIDES.map((side, at) => html("td", { lang: pair.language }, quote(characters[at], link[side]))),
      html("td", { class: "number" }, describe(link)),
      html("td", { lang: pair.language }, link.reason),
    ),
  );
  return table("links", ["Text", "Hypothesis", "Score", "Reason"], "Score", rows);
}
