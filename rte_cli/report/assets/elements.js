// Elements are built, never parsed from strings, so that corpus text stays text.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function table(kind, titles, numeric, rows) {
  const head = titles.map((title) => html("th", title === numeric ? { class: "number" } : {}, title));
  return html("table", { class: kind }, html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows));
}

function figure(value, digits = 4) {
  return value === null ? "–" : String(Number(value.toPrecision(digits)));
}
