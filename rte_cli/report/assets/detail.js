// One pair in full: its verdict, and one of its alignment groups.

const OUTCOMES = { right: "✓", wrong: "✗", unlabelled: "?" };
const detail = byId("detail");

function verdict(pair) {
  const { gold, label, score, confidence } = pair.prediction;
  const { outcome } = pair;
  const facts = [`score ${figure(score)}`, `confidence ${confidence.toFixed(2)}`, ...Object.values(pair.meta)];
  return html(
    "div",
    { class: "verdict" },
    html("h3", {}, `Pair ${pair.id}`),
    html("span", { class: `badge ${outcome}` }, `${OUTCOMES[outcome]} ${label}`),
    outcome === "wrong" && html("span", {}, `gold: ${gold}`),
    html("span", { class: "note" }, facts.join(" · ")),
  );
}

function groupTabs(pair, chosen, choose) {
  const tabs = pair.groups.map((group) => {
    const click = () => {
      choose(group.name);
      detail.querySelector("[aria-pressed=true]").focus();
    };
    const attributes = { class: "tool", "aria-pressed": group === chosen, click };
    return html("button", attributes, `${group.name} ${figure(group.score)}`);
  });
  return html("div", { class: "tabs", role: "group", "aria-label": "Alignment groups" }, tabs);
}

function section(title, items, kind, build) {
  return items.length ? [html("h4", {}, title), html("div", { class: kind }, build())] : [];
}

function groupPanels(pair, group, links) {
  const telling = links.filter((link) => link.kind !== "unmatched" || link.reason);
  const steps = untoldSteps(pair.account, group?.steps ?? []).map((step) => html("li", {}, html("b", {}, step.name), ` ${step.detail}`));
  return html(
    "div",
    { class: "panels" },
    html(
      "div",
      {},
      section("Links", telling, "scroll", () => linkTable(pair, telling)),
      section("Steps", steps, "", () => html("ol", { class: "steps", lang: language }, steps)),
    ),
    html("div", {}, section("Grid", telling, "scroll", () => linkGrid(pair, links))),
  );
}

function showPair(pair, groupName, chooseGroup) {
  const group = pair.groups.find((each) => each.name === groupName) ?? pair.groups[0];
  const links = (group?.links ?? []).map(readLink);
  const drawing = linkDrawing(pair, links);
  const save = html("button", { class: "tool", click: () => savePicture(pair, links) }, "Save as SVG");
  detail.replaceChildren(
    verdict(pair),
    decidedBy(pair.account),
    groupTabs(pair, group, chooseGroup),
    drawing,
    html("p", { class: "note legend" }, legend(links), save),
    reasons(pair.account),
    groupPanels(pair, group, links),
    features(pair),
  );
  watchOverflow(detail);
  window.onbeforeprint = () => readyForPrint(drawing, pair, links);
}

function showNoPair(message) {
  detail.replaceChildren(html("p", { class: "note" }, message));
  window.onbeforeprint = null;
}
