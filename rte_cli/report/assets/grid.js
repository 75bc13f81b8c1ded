// The grid: the text runs down and the hypothesis across. Squares are positive links, crosses negative.

const CELL = 19;
const MOST_LINKS = 300;
const LONGEST_LABEL = 18;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;

// The words of one side. A long stretch that no link divides keeps only its ends.
function gridWords(pair, links, side, longest) {
  const words = cut(pair[side], links, side).flatMap((piece) => {
    const segments = [...segmenter.segment(piece.content)].filter((each) =>
      piece.links.length ? each.segment.trim() : each.isWordLike,
    );
    // A short linked piece is a word as the annotator cut it, whatever the browser thinks.
    const whole = piece.links.length && /^\S{1,6}$/u.test(piece.content);
    const labels = whole ? [piece.content] : segments.map((each) => shorten(each.segment));
    const kept = labels.length > longest ? [labels[0], "…", labels.at(-1)] : labels;
    return kept.map((label) => ({ label, links: piece.links }));
  });
  const loose = links.filter((link) => !link[side].length && link.kind !== "unmatched");
  return loose.length ? [...words, { label: "(nothing)", links: loose }] : words;
}

function shorten(word) {
  const characters = Array.from(word);
  return characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL).join("")}…` : word;
}

function gridCell(link, x, y) {
  const side = CELL - 8;
  const square = `M${x + 4} ${y + 4}h${side}v${side}h${-side}z`;
  const cross = `M${x + 4} ${y + 4}l${side} ${side}m0 ${-side}l${-side} ${side}`;
  const attributes = { class: `cell ${link.kind}`, d: link.kind === "negative" ? cross : square };
  return svg("path", { ...attributes, ...standsFor([link]) }, svg("title", {}, tooltip([link])));
}

function gridLabel(word, attributes) {
  const linked = word.links.some((link) => link.kind !== "unmatched");
  return svg("text", { class: linked ? "linked" : "", ...attributes }, word.label);
}

function linkGrid(pair, links) {
  if (links.length > MOST_LINKS) return html("p", { class: "note" }, "There are too many links for a grid.");
  const rows = gridWords(pair, links, "text", 6);
  const columns = gridWords(pair, links, "hypothesis", 12);
  const room = (words) => 12 + Math.max(0, ...words.map((word) => ruler.measureText(word.label).width));
  const [left, top] = [Math.ceil(room(rows)) + 0.5, Math.ceil(room(columns)) + 0.5];
  const x = (column) => left + CELL * column;
  const y = (row) => top + CELL * row;
  const [right, bottom] = [x(columns.length), y(rows.length)];
  const rules = [
    ...[...rows, null].map((_, row) => `M${left} ${y(row)}H${right}`),
    ...[...columns, null].map((_, column) => `M${x(column)} ${top}V${bottom}`),
  ];
  // Chinese and Japanese stand upright in a column; other scripts slant.
  const heading = /^(zh|ja)/.test(pair.language)
    ? (column) => ({ x: x(column) + CELL / 2, y: top - 6, "writing-mode": "tb", "text-anchor": "end" })
    : (column) => ({ transform: `translate(${x(column) + 12} ${top - 5}) rotate(-60)` });
  const [width, height] = [right + top / 2, bottom + 1];
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  return svg(
    "svg",
    { class: "grid", lang: pair.language, role: "img", "aria-label": "The links as a grid", ...size },
    svg("path", { class: "rule", d: rules.join("") }),
    rows.map((word, row) => gridLabel(word, { x: left - 6, y: y(row) + 14, "text-anchor": "end" })),
    columns.map((word, column) => gridLabel(word, heading(column))),
    rows.flatMap((above, row) =>
      columns.flatMap((beside, column) =>
        above.links.filter((link) => beside.links.includes(link)).map((link) => gridCell(link, x(column), y(row))),
      ),
    ),
  );
}
