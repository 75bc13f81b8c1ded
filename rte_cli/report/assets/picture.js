// The drawing of a pair as an SVG that stands alone, to be saved or printed. It is traced from the
// browser's own layout, in plain shapes and text with no style sheet, which any editor can open.

const TALLEST_PRINTED = 900; // pixels
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });
const tenth = (value) => Math.round(10 * value) / 10;
const validXml = (text) => text.replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");

// The stretches of a text node that stand on one line each, with their boxes.
function lines(node) {
  const found = [];
  for (const { segment, index } of graphemes.segment(node.data)) {
    if (!segment.trim()) continue;
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const { top } = range.getBoundingClientRect();
    if (found.at(-1)?.top === top) found.at(-1).range.setEnd(node, range.endOffset);
    else found.push({ top, range });
  }
  return found.map(({ range }) => ({ content: String(range), box: range.getBoundingClientRect() }));
}

// Each stretch is held to its width, so that the wires meet their words in another font too.
function traceText(node) {
  const style = getComputedStyle(node.parentElement);
  const look = { fill: style.color, "font-size": style.fontSize, "font-weight": style.fontWeight };
  return lines(node).map(({ content, box }) => {
    const place = {
      x: tenth(style.direction === "rtl" ? box.right : box.left),
      y: tenth(box.top + 0.8 * box.height),
      textLength: tenth(box.width),
      lengthAdjust: "spacingAndGlyphs",
      direction: style.direction,
    };
    const shown = style.textTransform === "uppercase" ? content.toUpperCase() : content;
    return svg("text", { ...place, ...look }, validXml(shown));
  });
}

function traceMark(mark) {
  const style = getComputedStyle(mark);
  const [tone, caution] = ["--tone", "--caution"].map((name) => style.getPropertyValue(name));
  const dashes = { dashed: "5 3", dotted: "2 2" }[style.borderBottomStyle] ?? "none";
  const shapes = [...mark.getClientRects()].map(({ left, top, bottom, width, height }) => {
    const box = { x: tenth(left), y: tenth(top), width: tenth(width), height: tenth(height) };
    const start = `M${box.x} ${tenth(bottom - 1)}`;
    const wave = `${start}q1.5 -3 3 0${"t3 0".repeat(Math.max(1, width / 3 - 1))}`;
    return [
      tone && svg("rect", { ...box, rx: 2, fill: tone, "fill-opacity": 0.14 }),
      mark.matches(".unmatched")
        ? svg("path", { d: wave, fill: "none", stroke: caution, "stroke-width": 1.5 })
        : svg("path", { d: `${start}h${box.width}`, stroke: tone, "stroke-width": 2, "stroke-dasharray": dashes }),
    ];
  });
  const sign = mark.dataset.monotonicity;
  if (!sign) return shapes;
  const { left, top } = mark.getClientRects()[0];
  const look = { fill: style.color, "font-size": "18px", "font-weight": 700 };
  return [shapes, svg("text", { x: tenth(left - 2), y: tenth(top - 2), ...look }, sign)];
}

function traceWire(path) {
  const style = getComputedStyle(path);
  const names = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity"];
  const look = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")]));
  return svg("path", { d: path.getAttribute("d"), ...look });
}

function trace(drawing, pair) {
  const { width, height } = drawing.getBoundingClientRect();
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const all = (selector) => [...drawing.querySelectorAll(selector)];
  const texts = all("p, mark").flatMap((each) => [...each.childNodes].filter((node) => node instanceof Text));
  texts.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  const font = { "font-family": "Helvetica, Arial, sans-serif", lang: pair.language };
  return svg(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, role: "img", ...font },
    svg("title", {}, validXml(`Pair ${pair.id}`)),
    svg("desc", {}, validXml(`Text: ${pair.text}\nHypothesis: ${pair.hypothesis}`)),
    svg("rect", { ...size, fill: "#fff" }),
    all(".wire").map(traceWire),
    all("mark").map(traceMark),
    texts.map(traceText),
  );
}

// Laid out afresh in the window's corner, so that it is the same at any width and in dark mode.
function picture(pair, links, tallest = Infinity) {
  const drawing = markedTexts(pair, links);
  drawing.classList.add("paper");
  document.body.append(drawing);
  drawWires(drawing, links);
  const traced = drawing.offsetHeight <= tallest ? trace(drawing, pair) : null;
  drawing.remove();
  return traced;
}

function savePicture(pair, links) {
  const file = new Blob([new XMLSerializer().serializeToString(picture(pair, links))], { type: "image/svg+xml" });
  html("a", { href: URL.createObjectURL(file), download: `pair-${pair.id}.svg` }).click();
}

// No script sees where lines break on paper, so the picture is printed in the drawing's place.
// A text that is too long for one sheet keeps its marks, and is printed without wires.
function readyForPrint(drawing, pair, links) {
  if (drawing.matches(".unwired")) return;
  drawing.classList.add("unwired");
  const traced = picture(pair, links, TALLEST_PRINTED);
  if (traced) drawing.after(fill(traced, { class: "printed" }, []));
}
