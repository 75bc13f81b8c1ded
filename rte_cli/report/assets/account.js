// Why a pair was decided as it was, in the sentences that `rte explain` prints, and its features.

const FEW_FEATURES = 20;
const glossary = JSON.parse(byId("glossary")?.textContent ?? "{}");

function decidedBy({ decided_by: decider, reason, score }) {
  const cause = [decider && `Decided by ${decider}`, reason].filter(Boolean).join(": ");
  return html("p", { class: "note cause" }, cause, cause && score && html("br"), score);
}

// A reason's weight is drawn as a bar too, on the scale of the pair's weightiest.
function reasons({ sections }) {
  const heaviest = Math.max(...sections.flatMap((section) => section.reasons.map((each) => each.weight ?? 0)));
  const item = ({ text, weight, features }) => {
    if (!weight) return html("li", {}, html("span", {}, text));
    const attributes = { style: `--share: ${(100 * weight) / heaviest}%`, title: `The weight of ${features.join(" + ")}` };
    return html("li", { class: "weighed" }, html("b", attributes, weight.toFixed(2)), html("span", {}, text));
  };
  const parts = sections.map((each) => html("section", {}, html("h4", {}, each.title), html("ul", {}, each.reasons.map(item))));
  return html("div", { class: "reasons" }, parts);
}

// A group's steps, or none if the reasons have told them all.
function untoldSteps({ sections }, group) {
  return !group || sections.some((section) => section.steps_of === group.name) ? [] : group.steps;
}

// A long table starts folded. Once it is opened or closed, it stays so from pair to pair.
function features(pair, before) {
  const rows = pair.features.map(([name, value, meaning = glossary[name]]) =>
    html("tr", {}, html("td", {}, name), html("td", { class: "number" }, figure(value)), html("td", {}, meaning)),
  );
  const title = html("summary", {}, `Features (${rows.length})`);
  const panel = html("details", { class: "features" }, title, table("", ["Feature", "Value", "Meaning"], "Value", rows));
  panel.open = before?.open ?? rows.length <= FEW_FEATURES;
  return panel;
}
