// Marks each table that is wider than its card, so that the style sheet can say so.

const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) overflow.unobserve(target);
    // In the next frame, since the cue changes the size that is being observed.
    requestAnimationFrame(() => target.classList.toggle("cut", target.scrollWidth > target.clientWidth + 1));
  }
});

function watchOverflow(root) {
  for (const each of root.querySelectorAll(".scroll")) overflow.observe(each);
}

watchOverflow(document);
