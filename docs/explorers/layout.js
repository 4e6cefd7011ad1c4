// The layout explorer: point at an element to see who holds it, where, and why.
"use strict";

{
  const { el, words, formula, paint, badge, named, scrolling, command, mark } = explorers;
  const { gridOfRanks, chooseGrid, lookUp, ownersTable, localTable } = explorers;

  const ruleName = (rule) =>
    ({ 1: "one by one", ranges: "in ranges" })[rule] ?? `in blocks of ${rule}`;

  function chooseLayout(ui, tables, grid) {
    const pair = ui.menu("pair", "Pair", Object.keys(grid.pairs));
    const { parts, roots } = grid.pairs[pair];
    const size = [
      ui.slider("rows", "Rows", tables.lengths),
      ui.slider("cols", "Columns", tables.lengths),
    ];
    const chooseAxis = (name, label, partCount) => {
      const alignments = tables.alignments[partCount];
      const offered = partCount === 1 ? [1] : Object.keys(alignments);
      const rule = ui.menu(`${name}-rule`, `${label}s dealt`, offered, ruleName);
      return { rule, align: ui.menu(`${name}-align`, `${label} alignment`, alignments[rule]) };
    };
    const rows = chooseAxis("row", "Row", parts[0]);
    const cols = chooseAxis("col", "Column", parts[1]);
    const root = ui.menu("root", "Root", [...roots.keys()]);
    return { pair, root, size, rules: [rows.rule, cols.rule], aligns: [rows.align, cols.align] };
  }

  // Index i on one axis. Each line has a rule, and the rule with the tables' numbers filled in.
  function working(axis, letter, i) {
    const { parts: t, align: a, rule: b } = axis;
    const [part, local] = [axis.part[i], axis.local[i]];
    const start = axis.start[part];
    const line = (rule, filledIn, result) => [el("small", rule), formula(filledIn, result)];
    if (axis.dist === "*" || axis.dist === "CIRC") {
      return { part: line("the axis is not cut", "", part), local: line(letter, "", local) };
    }
    if (b === "ranges") {
      return {
        part: line(`whose range has ${letter}`, `${start} ≤ ${i} < ${axis.end[part]}: `, part),
        local: line(`${letter} − start`, `${i} − ${start} = `, local),
      };
    }
    if (b === "1") {
      return {
        part: line(`(${letter} + align) mod stride`, `(${i} + ${a}) mod ${t} = `, part),
        local: line(`⌊${letter}/stride⌋`, `⌊${i}/${t}⌋ = `, local),
        shift: line("(part − align) mod stride", `(${part} − ${a}) mod ${t} = `, start),
        back: line("shift + local·stride", `${start} + ${local}·${t} = `, i),
      };
    }
    const localRule = `⌊${letter}/(b·parts)⌋·b + ${letter} mod b`;
    return {
      part: line(`(⌊${letter}/b⌋ + align) mod parts`, `(⌊${i}/${b}⌋ + ${a}) mod ${t} = `, part),
      local: line(localRule, `⌊${i}/(${b}·${t})⌋·${b} + ${i} mod ${b} = `, local),
    };
  }

  function workingTable({ rows, cols }, i, j) {
    const [down, across] = [working(rows, "i", i), working(cols, "j", j)];
    const line = (name) =>
      el("tr", el("th", { scope: "row" }, name), el("td", down[name]), el("td", across[name]));
    const heading = (text) => el("th", { scope: "col" }, text);
    return el(
      "table.working",
      el(
        "tr",
        el("td"),
        heading(`${rows.dist}: row i = ${i}`),
        heading(`${cols.dist}: column j = ${j}`),
      ),
      Object.keys({ ...down, ...across }).map(line),
    );
  }

  // What a part of this axis says about the owner's place in the grid.
  function meaning(axis, index, root) {
    const part = axis.part[index];
    return {
      MC: `grid row ${part}`,
      MR: `grid column ${part}`,
      VC: `VC rank ${part}, counting down the columns`,
      VR: `VR rank ${part}, counting along the rows`,
      MD: `step ${part} along diagonal ${root}`,
      CIRC: `the root, VC rank ${root}`,
    }[axis.dist];
  }

  function fromPartToRank(grid, layout, i, j) {
    const owners = layout.owners(i, j);
    const said = [meaning(layout.rows, i, layout.root), meaning(layout.cols, j, layout.root)];
    const where = [...new Set(said)].filter(Boolean).join(" and ") || "the whole grid";
    if (owners.length > 1) return [`It belongs to ${where}, so there are ${owners.length} copies.`];
    const [row, col] = grid.places[owners[0]];
    const sum =
      grid.order === "col" ? `${row} + ${col}·${grid.rows}` : `${row}·${grid.cols} + ${col}`;
    const rank = formula(`${sum} = `, owners[0]);
    return words`It belongs to ${where}. That is place (${row},${col}), and rank ${rank}.`;
  }

  function draw(ui, tables) {
    const grid = chooseGrid(ui, tables);
    const choice = chooseLayout(ui, tables, grid);
    const layout = lookUp(tables, grid, choice);
    const answer = el("p.answer", { "data-name": "answer", "aria-live": "polite" });
    const reasons = el("div.reasons");

    function card(rank) {
      const cell = (i, j) => el("td.pair", { ...paint(rank), "data-key": [i, j] }, `${i},${j}`);
      const title = el("p", words`rank ${badge(rank)} at (${String(grid.places[rank])})`);
      return el(
        "div.card",
        { "data-rank": rank },
        title,
        scrolling(localTable(layout, rank, cell)),
      );
    }

    function explain(key, view) {
      const [i, j] = key.split(",");
      const owners = layout.owners(i, j);
      const [k, l] = [layout.rows.local[i], layout.cols.local[j]];
      const height = layout.heldRows(owners[0]).length;
      const offset = formula(`${k} + ${l}·${height} = `, tables.offsets[height][k][l]);
      answer.replaceChildren(
        el("span", words`Element (${key}) is on ${named(owners)} at local index (${k},${l}).`),
      );
      reasons.replaceChildren(
        workingTable(layout, i, j),
        el(
          "p",
          fromPartToRank(grid, layout, i, j),
          words` Stored by columns, it is at offset ${offset}.`,
        ),
      );
      mark(view, "owning", owners.map((rank) => `[data-rank="${rank}"]`).join());
    }

    const nodes = [
      el(
        "div.panels",
        el(
          "div.panels.whole",
          scrolling(ownersTable(layout, "owners", "The owners")),
          gridOfRanks(grid.ranks),
        ),
        el("div.readout", answer, reasons),
      ),
      el("p.heading", "The local matrices, with each element’s global index"),
      el("div.locals", layout.ranks.map(card)),
      command(
        `cyclic layout --grid ${grid.name} --order ${grid.order} --dist '${choice.pair}' ` +
          `--size ${choice.size.join("x")} --align ${choice.aligns} ` +
          `--block ${choice.rules} --root ${choice.root}`,
      ),
    ];
    return { nodes, explain };
  }

  const defaults =
    "grid=2x3 order=col pair=[MC,MR] root=0 rows=7 cols=5 point=6,4 row-rule=1 row-align=0 " +
    "col-rule=1 col-align=0";
  explorers.define("layout", defaults, draw);
}
