// One pair in full: its verdict, and one of its alignment groups.

const OUTCOMES = { right: "✓", wrong: "✗", unlabelled: "?" };
const TONES = { entailment: "positive", contradiction: "negative" }; // where no gold label says what is right

// The corpus's own columns, each under its name.
function columns({ meta }) {
  return Object.entries(meta).flatMap(([name, value]) => (value && name !== "decided by" ? [`${name}: ${value}`] : []));
}

function purpose(group) {
  return group.purpose ?? glossary[group.name] ?? "";
}

function verdict(pair, title) {
  const { gold, label, score, confidence } = pair.prediction;
  const { outcome } = pair;
  const facts = [`score ${figure(score)}`, `confidence ${confidence.toFixed(2)}`, ...columns(pair)];
  return html(
    "div",
    { class: "verdict" },
    html("h3", {}, title),
    html("span", { class: `badge ${gold ? outcome : (TONES[label] ?? "neutral")}` }, gold && `${OUTCOMES[outcome]} `, label),
    outcome === "wrong" && html("span", {}, `gold: ${gold}`),
    html("span", { class: "note" }, facts.join(" · ")),
  );
}

function groupTabs(detail, pair, chosen, choose) {
  const tabs = pair.groups.map((group) => {
    const click = () => {
      choose(group.name);
      detail.querySelector("[aria-pressed=true]").focus();
    };
    const attributes = { class: "tool", "aria-pressed": group === chosen, title: purpose(group), click };
    return html("button", attributes, `${group.name} ${figure(group.score, 2)}`);
  });
  const row = html("div", { class: "tabs", role: "group", "aria-label": "Alignment groups" }, tabs);
  return html("div", {}, row, chosen && html("p", { class: "note purpose" }, purpose(chosen)));
}

function section(title, items, kind, build) {
  return items.length ? [html("h4", {}, title), html("div", { class: kind }, build())] : [];
}

function groupPanels(pair, group, links) {
  const telling = links.filter((link) => link.kind !== "unmatched" || link.reason);
  const steps = untoldSteps(pair.account, group).map((step) => html("li", {}, html("b", {}, step.name), ` ${step.detail}`));
  return html(
    "div",
    { class: "panels" },
    html(
      "div",
      {},
      section("Links", telling, "scroll", () => linkTable(pair, telling)),
      section("Steps", steps, "", () => html("ol", { class: "steps", lang: pair.language }, steps)),
    ),
    html("div", {}, section("Grid", telling, "scroll", () => linkGrid(pair, links))),
  );
}

// Fills `detail`, an element of the class "pair".
function showPair(detail, pair, title, groupName, chooseGroup) {
  const named = (name) => pair.groups.find((each) => each.name === name);
  const group = named(groupName) ?? named(pair.account.group) ?? pair.groups[0];
  const links = (group?.links ?? []).map(readLink);
  const drawing = linkDrawing(pair, links);
  const save = html("button", { class: "tool", click: () => savePicture(pair, links) }, "Save as SVG");
  drawing.addEventListener("beforeprint", () => readyForPrint(drawing, pair, links));
  detail.replaceChildren(
    verdict(pair, title),
    decidedBy(pair.account),
    groupTabs(detail, pair, group, chooseGroup),
    drawing,
    html("p", { class: "note legend" }, legend(links), save),
    reasons(pair.account),
    groupPanels(pair, group, links),
    features(pair, detail.querySelector(".features")),
  );
  watchOverflow(detail);
}

window.addEventListener("beforeprint", () => {
  for (const drawing of document.querySelectorAll(".pair > .drawing")) drawing.dispatchEvent(new Event("beforeprint"));
});
