// A view is the filters, the chosen pair and its group. The address holds it after the #, as in
// #outcome=wrong&by-task=QA&pair=15, so that a link, a reload and Back all restore it.

function readView(fragment) {
  return Object.fromEntries(new URLSearchParams(fragment.slice(1)));
}

function fragmentOf(view) {
  return `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
}

let lastChange = null;

// A run of changes of one kind, such as the letters of a search, is one step for Back.
function writeAddress(view, change) {
  if (fragmentOf(view) === fragmentOf(readView(location.hash))) return;
  const method = change && change === lastChange ? "replaceState" : "pushState";
  history[method](null, "", fragmentOf(view));
  lastChange = change;
}

function followAddress(show) {
  window.addEventListener("popstate", () => {
    lastChange = null;
    show(readView(location.hash));
  });
  show(readView(location.hash));
}
