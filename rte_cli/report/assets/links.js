// The two texts with their links drawn, and the table of the links' reasons.

const SIDES = ["text", "hypothesis"];
const SYMBOLS = { positive: "■", negative: "✕", neutral: "□", unmatched: "" };
// A character under several links looks like the first of these that it has.
const KINDS = ["negative", "positive", "neutral", "unmatched"];

function readLink([text, hypothesis, score, reason], index) {
  const joined = text.length > 0 && hypothesis.length > 0;
  const kind = score < 0 ? "negative" : score > 0 ? "positive" : joined ? "neutral" : "unmatched";
  return { index, text, hypothesis, score, reason, joined, kind };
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
function quote(content, link, side) {
  const pieces = cut(content, [link], side);
  const inside = pieces.map((piece) => piece.links.length > 0);
  const words = pieces
    .slice(inside.indexOf(true), inside.lastIndexOf(true) + 1)
    .map((piece) => (piece.links.length || !piece.content.trim() ? piece.content : " … "));
  return words.join("") || "(nothing)";
}

function describe(link) {
  const score = `${link.score > 0 ? "+" : ""}${link.score.toFixed(2)}`;
  return link.kind === "unmatched" ? "unmatched" : `${SYMBOLS[link.kind]} ${score}`;
}

function tooltip(links) {
  return links.map((link) => `${describe(link)} ${link.reason}`).join("\n");
}

// Attributes that light up all pictures of these links when any one is pointed at.
function standsFor(links) {
  const light = (on) => () => {
    for (const { index } of links) {
      for (const node of document.querySelectorAll(`[data-links~="${index}"]`)) {
        node.classList.toggle("lit", on);
      }
    }
  };
  const indices = links.map((link) => link.index).join(" ");
  return { "data-links": indices, pointerenter: light(true), pointerleave: light(false) };
}

function passage(pair, links, side) {
  const pieces = cut(pair[side], links, side).map((piece) => {
    if (!piece.links.length) return piece.content;
    const kinds = new Set([KINDS.find((kind) => piece.links.some((link) => link.kind === kind))]);
    if (!piece.links.some((link) => link.joined)) kinds.add("unmatched");
    const attributes = { class: [...kinds].join(" "), title: tooltip(piece.links), "data-start": piece.start };
    return html("mark", { ...attributes, ...standsFor(piece.links) }, piece.content);
  });
  return html("p", { class: `passage ${side}`, lang: language, dir: "auto" }, pieces);
}

// Where each span of a link's end begins on the page.
function anchors(drawing, link, side) {
  const marks = link[side].map(([start]) => drawing.querySelector(`.${side} [data-start="${start}"]`));
  return marks.map((mark) => mark?.getClientRects()[0]).filter(Boolean);
}

// Each span gets a wire, and those of one link meet at its first spans. Wires bend only in the
// gap between the texts, so that each can be followed straight up or down to its words.
function wire(drawing, link) {
  const frame = drawing.getBoundingClientRect();
  const [above, below] = SIDES.map((side) => anchors(drawing, link, side));
  if (!above.length || !below.length) return null;
  const top = drawing.querySelector(".text").getBoundingClientRect().bottom - frame.top;
  const bottom = drawing.querySelector(".hypothesis").getBoundingClientRect().top - frame.top;
  const bend = (top + bottom) / 2;
  const curve = (from, to) => {
    const [x1, x2] = [from, to].map((box) => box.left + box.width / 2 - frame.left);
    const [y1, y2] = [from.bottom - frame.top, to.top - frame.top];
    return `M${x1} ${y1}V${top}C${x1} ${bend} ${x2} ${bend} ${x2} ${bottom}V${y2}`;
  };
  const curves = [...above.map((from) => curve(from, below[0])), ...below.slice(1).map((to) => curve(above[0], to))];
  return svg("path", { class: `wire ${link.kind}`, d: curves.join(""), "data-links": link.index });
}

function linkDrawing(pair, links) {
  const wires = svg("svg", { "aria-hidden": true });
  const drawing = html(
    "div",
    { class: "drawing" },
    wires,
    html("p", { class: "side" }, "Text"),
    SIDES.map((side) => passage(pair, links, side)),
    html("p", { class: "side" }, "Hypothesis"),
  );
  new ResizeObserver((_, observer) => {
    if (!drawing.isConnected) return observer.disconnect();
    wires.replaceChildren(...links.map((link) => wire(drawing, link)).filter(Boolean));
  }).observe(drawing);
  return drawing;
}

function legend() {
  const keys = { positive: "■ positive link", negative: "✕ negative link", unmatched: "unmatched" };
  const marks = Object.entries(keys).map(([kind, name]) => html("mark", { class: kind }, name));
  return html("p", { class: "note legend" }, marks);
}

function linkTable(pair, links) {
  const rows = links.map((link) =>
    html(
      "tr",
      { class: link.kind, ...standsFor([link]) },
      SIDES.map((side) => html("td", { lang: language }, quote(pair[side], link, side))),
      html("td", { class: "number" }, describe(link)),
      html("td", { lang: language }, link.reason),
    ),
  );
  return table("links", ["Text", "Hypothesis", "Score", "Reason"], "Score", rows);
}
