// What the theme leaves undone for readers who work from disk, by keyboard or on paper.
"use strict";

// A browser lets no page on disk fetch another, which search would do for its excerpts.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

addEventListener("load", () => {
  document.getElementById("__navigation").ariaLabel = "Show the site's menu";
  document.getElementById("__toc").ariaLabel = "Show this page's contents";
  // Whatever scrolls sideways can take the focus, so that the arrow keys reach the rest of it.
  for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .drawing)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
});

// Two listings side by side take the place of the page's menu, which makes way for them.
addEventListener("load", () => {
  const mark = (change) => change.target.classList.toggle("in-sight", change.isIntersecting);
  const watcher = new IntersectionObserver((changes) => changes.forEach(mark), { rootMargin: "0px 0px -50%" });
  for (const pair of document.querySelectorAll(".beside")) watcher.observe(pair);
});

// Search puts the very name that was typed first, then chapters, and functions' parameters last.
document.addEventListener("DOMContentLoaded", () => {
  if (!window.Scorer) return;
  const typed = new URLSearchParams(location.search).get("q")?.trim();
  Scorer.score = ([page, title, , description, score]) => {
    if (/parameter/i.test(description ?? "")) return -1;
    if (title === typed || title.endsWith(`::${typed}`)) return score + 15;
    return page.startsWith("chapters/") ? score + 3 : score;
  };
});

// Paper cannot be unfolded. Hints stay as the reader left them.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:is(.question, .fold):not([open], .hint-fold)");
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});
