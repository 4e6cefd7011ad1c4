// Pointing at whatever has a data-key: by hovering, by clicking or tapping, or with the arrow keys.
"use strict";

{
  const cellsIn = (element) => [...element.querySelectorAll("[role=gridcell]")];

  // The cell that a key leads to from `cell`, if any.
  function neighbour(cell, key) {
    const row = cell.closest("[role=row]");
    const rows = [...row.closest("[role=grid]").querySelectorAll("[role=row]")];
    const across = cellsIn(row).indexOf(cell);
    const down = rows.indexOf(row);
    const at = (r, c) => (rows[r] && cellsIn(rows[r])[c]) ?? cell;
    return {
      ArrowLeft: at(down, across - 1),
      ArrowRight: at(down, across + 1),
      ArrowUp: at(down - 1, across),
      ArrowDown: at(down + 1, across),
      Home: at(down, 0),
      End: cellsIn(row).at(-1),
    }[key];
  }

  // Hovering shows a key for the moment; a click or the focus chooses it, and the choice is kept.
  explorers.Pointer = class {
    constructor(view, chosen) {
      this.view = view;
      this.chosen = chosen;
      const keyOf = (event) => event.target.closest("[data-key]")?.dataset.key;
      view.addEventListener("pointerover", (event) => {
        const betweenCells = event.target.matches(".cells, .chips");
        if (!betweenCells) this.show(keyOf(event) ?? this.chosen);
      });
      view.addEventListener("pointerleave", () => this.show(this.chosen));
      view.addEventListener("click", (event) => this.choose(keyOf(event)));
      view.addEventListener("focusin", (event) => this.choose(keyOf(event)));
      view.addEventListener("keydown", (event) => {
        if (event.altKey || event.metaKey || !event.target.matches("[role=gridcell]")) return;
        const next = neighbour(event.target, event.key);
        if (!next) return;
        event.preventDefault();
        next.focus();
      });
    }

    // To be called when the view has been drawn afresh. explain(key) fills in its text.
    attach(explain) {
      this.explain = explain;
      this.shown = null;
      const keys = cellsIn(this.view).map((cell) => cell.dataset.key);
      this.choose(keys.includes(this.chosen) ? this.chosen : keys[0]);
    }

    choose(key) {
      if (key === undefined) return;
      this.chosen = key;
      // Tab stops once in each grid, at the chosen cell if it has that.
      for (const grid of this.view.querySelectorAll("[role=grid]")) {
        const cells = cellsIn(grid);
        const stop = cells.find((cell) => cell.dataset.key === key) ?? cells[0];
        for (const cell of cells) cell.tabIndex = cell === stop ? 0 : -1;
      }
      this.show(key);
    }

    show(key) {
      if (key === this.shown) return;
      this.shown = key;
      explorers.mark(this.view, "pointed", `[data-key="${key}"]`);
      this.explain(key);
    }
  };
}
