// The two texts with their words marked, and a wire for each link.

// A character under several links looks like the first of these that it has.
const KINDS = ["negative", "positive", "neutral", "unmatched"];
const MONOTONICITY = { upward: "↑", downward: "↓", "non-monotone": "=" };

// The sign over a piece, if a link's end that begins there has one.
function monotonicitySign(piece, side) {
  const beginning = piece.links.filter((link) => link[side][0][0] === piece.start);
  return beginning.map((link) => MONOTONICITY[link.monotonicity[SIDES.indexOf(side)]]).find(Boolean);
}

function passage(pair, links, side) {
  const pieces = cut(pair[side], links, side).map((piece) => {
    if (!piece.links.length) return piece.content;
    const kinds = new Set([KINDS.find((kind) => piece.links.some((link) => link.kind === kind))]);
    if (!piece.links.some((link) => link.joined)) kinds.add("unmatched");
    const attributes = { class: [...kinds].join(" "), title: tooltip(piece.links), "data-start": piece.start };
    const sign = monotonicitySign(piece, side);
    if (sign) attributes["data-monotonicity"] = sign;
    return html("mark", { ...attributes, ...standsFor(piece.links) }, piece.content);
  });
  return html("p", { class: `passage ${side}`, lang: pair.language, dir: "auto" }, pieces);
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

// The drawing must be on the page, since the wires go where its lines happen to break.
function drawWires(drawing, links) {
  drawing.querySelector("svg").replaceChildren(...links.map((link) => wire(drawing, link)).filter(Boolean));
}

function markedTexts(pair, links) {
  return html(
    "div",
    { class: "drawing" },
    svg("svg", { "aria-hidden": true }),
    html("p", { class: "side" }, "Text"),
    SIDES.map((side) => passage(pair, links, side)),
    html("p", { class: "side" }, "Hypothesis"),
  );
}

function linkDrawing(pair, links) {
  const drawing = markedTexts(pair, links);
  new ResizeObserver((_, observer) => {
    if (drawing.isConnected) drawWires(drawing, links);
    else observer.disconnect();
  }).observe(drawing);
  return drawing;
}

function legend(links) {
  const keys = { positive: "■ positive link", negative: "✕ negative link", unmatched: "no link in this group" };
  const signs = links.some((link) => link.monotonicity.length)
    ? ["↑ upward: a broader word may replace it", "↓ downward: a narrower one may", "= non-monotone: neither"]
    : [];
  return [
    Object.entries(keys).map(([kind, name]) => html("mark", { class: kind }, name)),
    signs.map((sign) => html("span", {}, sign)),
  ];
}
