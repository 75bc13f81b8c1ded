// Why a pair was decided as it was, in the sentences that `rte explain` prints, and its features.

const FEW_FEATURES = 20;
const glossary = JSON.parse(byId("glossary")?.textContent ?? "{}");

function decidedBy({ decided_by: decider, reason, score }) {
  const cause = [decider && `Decided by ${decider}`, reason].filter(Boolean).join(": ");
  return html("p", { class: "note cause" }, cause, cause && score && html("br"), score);
}

function reasons({ sections }) {
  const parts = sections.map(({ title, sentences }) => {
    const items = sentences.map((sentence) => html("li", {}, sentence));
    return html("section", {}, html("h4", {}, title), html("ul", {}, items));
  });
  return html("div", { class: "reasons" }, parts);
}

// A group's steps, or none if the sentences have told them all.
function untoldSteps({ sections }, steps) {
  const told = new Set(sections.flatMap((section) => section.sentences));
  return steps.every((step) => told.has(`${step.name}: ${step.detail}`)) ? [] : steps;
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
