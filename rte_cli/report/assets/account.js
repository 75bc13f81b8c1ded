// Why a pair was decided as it was, in the sentences that `rte explain` prints, and its features.

const glossary = JSON.parse(byId("glossary").textContent);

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

function featureTable(pair) {
  const rows = pair.features.map(([name, value, meaning = glossary[name]]) =>
    html("tr", {}, html("td", {}, name), html("td", { class: "number" }, figure(value)), html("td", {}, meaning)),
  );
  return table("", ["Feature", "Value", "Meaning"], "Value", rows);
}
