// Looking a layout up in the tables, and drawing who holds what.
"use strict";

{
  const { el, paint, matrix } = explorers;

  const withTimes = (key) => key.replace("x", " × ");

  // The menus of a grid's shape and order.
  function chooseGrid(ui, tables) {
    const name = ui.menu("grid", "Grid", Object.keys(tables.grids), withTimes);
    const order = ui.menu("order", "Ranks run", Object.keys(tables.grids[name]), (key) =>
      key === "col" ? "down columns" : "along rows",
    );
    return { name, order, ...tables.grids[name][order] };
  }

  // `rules`, `aligns` and `size` each have an entry for the rows and one for the columns.
  function lookUp(tables, grid, { pair, root, aligns, size, rules = [1, 1] }) {
    const { dists, parts, roots } = grid.pairs[pair];
    const pieces = roots[root];
    const ranks = [...pieces.keys()];
    const [rows, cols] = dists.map((dist, k) => {
      const key = `${parts[k]} ${rules[k]} ${aligns[k]} ${size[k]}`;
      return { key, dist, parts: parts[k], rule: rules[k], align: aligns[k], ...tables.axes[key] };
    });
    return {
      pair,
      root,
      rows,
      cols,
      ranks,
      pieces,
      owners: (i, j) =>
        ranks.filter(
          (rank) => pieces[rank]?.[0] === rows.part[i] && pieces[rank][1] === cols.part[j],
        ),
      heldRows: (rank) => (pieces[rank] ? rows.held[pieces[rank][0]] : []),
      heldCols: (rank) => (pieces[rank] ? cols.held[pieces[rank][1]] : []),
    };
  }

  // A cell that names the ranks that hold something.
  function ownersCell(owners, rankCount, attributes) {
    const several = owners.length > 1;
    if (several && owners.length === rankCount)
      return el("td.plain.copies", { ...attributes }, "all");
    return el(
      "td",
      { ...paint(...owners), class: several && "copies", ...attributes },
      owners.join(""),
    );
  }

  // The whole matrix, with the owners of each element.
  const ownersTable = (layout, name, caption) =>
    matrix({
      name,
      caption,
      walkable: true,
      rows: [...layout.rows.part.keys()],
      cols: [...layout.cols.part.keys()],
      cell: (i, j) => {
        const owners = layout.owners(i, j);
        return ownersCell(owners, layout.ranks.length, {
          "data-key": `${i},${j}`,
          "aria-label": `element ${i}, ${j}: rank ${owners.join(", ")}`,
        });
      },
    });

  // One rank's local matrix, with local indices along its edges. cell(i, j) gets global ones.
  function localTable(layout, rank, cell) {
    const rows = layout.heldRows(rank);
    const cols = layout.heldCols(rank);
    if (rows.length === 0 || cols.length === 0) {
      const shape = `${rows.length} × ${cols.length}`;
      return el("p.nothing", layout.pieces[rank] ? `nothing: ${shape}` : "takes no part");
    }
    return matrix({
      name: "local",
      rows: [...rows.keys()],
      cols: [...cols.keys()],
      cell: (k, l) => cell(rows[k], cols[l]),
    });
  }

  Object.assign(explorers, { withTimes, chooseGrid, lookUp, ownersCell, ownersTable, localTable });
}
