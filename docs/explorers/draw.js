// What all explorers draw with. They work nothing out: every index, count and byte offset is looked
// up in explorers.tables, which src/explorer_tables prints when the site is built.
"use strict";

const explorers = { tables: {} };

{
  // An element: el("p.note", "text"), or with attributes el("td", { id }, children). Whatever is
  // false, null or undefined is left out, and text stays text.
  function el(selector, ...children) {
    const present = (value) => value !== false && value !== null && value !== undefined;
    const attributes = children[0]?.constructor === Object ? children.shift() : {};
    const [tag, ...classes] = selector.split(".");
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (present(value)) element.setAttribute(name, value);
    }
    element.classList.add(...classes);
    element.append(...children.flat(Infinity).filter(present));
    return element;
  }

  // A sentence with elements in it: words`from ${badge(2)}`.
  const words = (texts, ...values) => texts.map((text, k) => [text, values[k]]);

  // Some working, and the result that the tables have for it.
  const formula = (working, result) => el("span.formula", working, el("b", result));

  // Where an explorer explains what is pointed at.
  const readout = () => el("div.readout", { "data-name": "answer", "aria-live": "polite" });

  // The attributes of something in a rank's colour, or in stripes of several ranks' colours.
  function paint(...ranks) {
    const stripes = ranks.map(
      (rank, k) => `var(--rank-${rank}) 0 calc(${k + 1} * 100% / ${ranks.length})`,
    );
    return { "data-ranks": ranks.join(" "), style: `--paint: linear-gradient(90deg, ${stripes})` };
  }

  const badge = (rank) => el("span.rank", { ...paint(rank) }, rank);

  // For a cell that has a rank's colour, but says something else.
  const corner = (rank) => el("sub", { title: `from rank ${rank}` }, rank);

  // "rank 3" or "ranks 0 2 4", with the numbers in their colours.
  const named = (ranks) => [
    ranks.length === 1 ? "rank" : "ranks",
    ranks.map((r) => [" ", badge(r)]),
  ];

  const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

  // A table whose cells come from cell(row, col), for each of `rows` and `cols`. If it is
  // `walkable`, the arrow keys move through it.
  function matrix({ name, caption, rows, cols, cell, heading = String, walkable = false }) {
    const header = (scope, value) => el("th", { scope }, heading(value));
    const line = (row) => {
      const cells = cols.map((col) => cell(row, col));
      if (walkable) for (const td of cells) td.setAttribute("role", "gridcell");
      return el("tr", { role: "row", "data-row": row }, header("row", row), cells);
    };
    return el(
      "table.cells",
      { "data-name": name, role: walkable && "grid" },
      caption && el("caption", caption),
      el(
        "thead",
        el(
          "tr",
          el("th", { "aria-label": "row" }),
          cols.map((col) => header("col", col)),
        ),
      ),
      el("tbody", rows.map(line)),
    );
  }

  // The grid, with the rank at each place.
  const gridOfRanks = (ranks) =>
    matrix({
      name: "grid",
      caption: "The grid",
      rows: [...ranks.keys()],
      cols: [...ranks[0].keys()],
      cell: (row, col) => {
        const rank = ranks[row][col];
        return el("td", { ...paint(rank), "data-rank": rank }, rank);
      },
    });

  // A box that scrolls sideways by itself, so that the page need not.
  const scrolling = (...children) => el("div.scrolling", children);

  // A line may break between the words of a command, but not after a hyphen.
  function command(text, purpose = "The same in ./lab shell") {
    const parts = text.split(" ").map((word, k) => [k > 0 && " ", el("span", word)]);
    return el("p.command", `${purpose}: `, el("code", { "data-name": "command" }, parts));
  }

  // Gives the class `name` to those elements in `view` that match `selector`, and to no others.
  function mark(view, name, selector) {
    for (const element of view.querySelectorAll(`.${name}`)) element.classList.remove(name);
    for (const element of view.querySelectorAll(selector)) element.classList.add(name);
  }

  // Lets each element with a data-from fly in from the element that has this as its data-id.
  function fly(view) {
    view.querySelector(".now")?.scrollIntoView({ block: "nearest" });
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const flights = [...view.querySelectorAll("[data-from]")].map((element) => ({
      element,
      start: view.querySelector(`[data-id="${element.dataset.from}"]`).getBoundingClientRect(),
      end: element.getBoundingClientRect(),
    }));
    flights.forEach(({ element, start, end }, k) => {
      element.animate(
        { translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"], zIndex: [2, 2] },
        {
          duration: 800,
          delay: (600 * k) / flights.length,
          easing: "ease-in-out",
          fill: "backwards",
        },
      );
    });
  }

  Object.assign(explorers, { el, words, formula, counted, readout, command, scrolling, mark, fly });
  Object.assign(explorers, { paint, badge, corner, named, matrix, gridOfRanks });
}
