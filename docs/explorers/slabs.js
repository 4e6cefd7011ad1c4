// The slab explorer: chapter 12's three slab products, a step at a time.
"use strict";

{
  const { el, words, paint, badge, corner, named, matrix, command, mark, ownersCell } = explorers;
  const formNames = { outer: "outer panel", transposed: "transposed", inner: "inner panel" };

  function sparseTable({ a, places, step }) {
    const indices = [...a.keys()];
    const table = matrix({
      name: "a",
      caption: "A, in tiles",
      rows: indices,
      cols: indices,
      walkable: true,
      cell: (i, j) => {
        const rank = places.tiles[i][j];
        const edges = [
          places.tiles[i - 1]?.[j] !== rank && "top",
          places.tiles[i][j - 1] !== rank && "left",
        ];
        const attributes = {
          class: edges.filter(Boolean).join(" "),
          "data-key": `${i},${j}`,
          "data-id": `${i},${j}`,
          "aria-label": `entry ${i}, ${j}: ${a[i][j]}, rank ${rank}`,
        };
        return a[i][j] === 0
          ? el("td", attributes)
          : el("td", { ...attributes, ...paint(rank) }, a[i][j], corner(rank));
      },
    });
    for (const row of step.slab?.rows ?? []) table.tBodies[0].rows[row].classList.add("in-slab");
    return table;
  }

  // B or C, with the ranks that hold each row. `rows` lacks those that are not finished.
  const denseTable = (name, owners, rankCount, rows) =>
    matrix({
      name,
      caption: name.toUpperCase(),
      rows: [...owners.keys()],
      cols: [0, 1, "on"],
      cell: (row, col) =>
        col === "on"
          ? ownersCell(owners[row], rankCount, { "aria-label": `rank ${owners[row].join(", ")}` })
          : el("td.plain", rows.get(row)?.[col]),
    });

  function card({ a, places, step, form, tables }, rank) {
    const entries = (step.slab?.rows ?? []).flatMap((i) =>
      [...a.keys()]
        .filter((j) => a[i][j] !== 0 && places.workers[i][j] === rank)
        .map((j) =>
          el(
            "span.chip",
            {
              ...paint(places.tiles[i][j]),
              "data-key": `${i},${j}`,
              "data-from": step.arriving && `${i},${j}`,
            },
            a[i][j],
            corner(places.tiles[i][j]),
          ),
        ),
    );
    const term = (step.terms ? tables.rows[step.terms[rank]] : []).map(([row, values]) =>
      el(
        "li",
        { class: values.some(Boolean) ? "plain" : "faint", "data-row": row },
        `row ${row}: (${values.join(", ")})`,
      ),
    );
    return el(
      "div.card",
      { "data-rank": rank },
      el("div.block", el("span.label", "rank ", badge(rank)), el("span.chips", entries)),
      el("ul.term", term),
    );
  }

  // What a position of A is for, and a selector for the rows of B and C that it joins.
  function job({ a, places, form, tables }, i, j) {
    const [home, worker] = [places.tiles[i][j], places.workers[i][j]];
    if (a[i][j] === 0) {
      const text = [
        el("p.answer", words`Position (${i},${j}) lies in the tile of ${named([home])}.`),
        el("p", "It has no entry, so nothing is stored, sent or multiplied for it."),
      ];
      return { text, selector: ":not(*)" };
    }
    const [from, to] = form === "transposed" ? [i, j] : [j, i];
    const travel = words`travels to ${named([worker])} as ${tables.entry_bytes} bytes`;
    const fate = home === worker ? "is used there" : travel;
    const term = `${a[i][j]}·(${tables.b[from].join(", ")})`;
    const text = [
      el("p.answer", words`Entry (${i},${j}) starts on ${named([home])} and ${fate}.`),
      el("p", `It adds ${term}, a multiple of row ${from} of B, to row ${to} of C.`),
    ];
    return {
      text,
      selector: `[data-name=b] [data-row="${from}"], [data-name=c] [data-row="${to}"]`,
    };
  }

  function draw(ui, tables) {
    const form = ui.menu("form", "Product", Object.keys(formNames), (key) => formNames[key]);
    const gridName = ui.menu("grid", "Grid", Object.keys(tables.grids), explorers.withTimes);
    const { ranks, forms } = tables.grids[gridName];
    const name = ui.menu("matrix", "Matrix", Object.keys(tables.matrices));
    const thickness = ui.menu("thickness", "Rows in a slab", tables.thicknesses);
    const pair = ui.menu("pair", "Dense rows", Object.keys(forms[form]));
    const places = forms[form][pair];
    const step = ui.stepper(explorers.slabSteps(form, places.runs[name][thickness]));
    const scene = { a: tables.matrices[name], places, step, form, tables };
    const rankCount = ranks.flat().length;
    const readout = explorers.readout();

    function explain(key, view) {
      const { text, selector } = job(scene, ...key.split(","));
      readout.replaceChildren(...text);
      mark(view, "owning", selector);
    }

    const nodes = [
      el(
        "div.panels",
        sparseTable(scene),
        denseTable("b", places.b, rankCount, new Map(tables.b.entries())),
        denseTable("c", places.c, rankCount, new Map(tables.rows[step.c] ?? [])),
        readout,
      ),
      el("p.heading", "Each rank’s entries of this slab, and its term for C"),
      el(
        "div.workers",
        { style: `--columns: ${ranks[0].length}` },
        ranks.flat().map((rank) => card(scene, rank)),
      ),
      el(
        "p.note",
        "An entry has the colour and the small number of the rank whose tile it is from.",
      ),
    ];
    if (form !== "inner") {
      nodes.push(
        command(
          `mpiexec -n ${rankCount} cyclic slabs A.mtx ` +
            `--grid ${gridName} --rows ${thickness} --to '${pair}'`,
          "For a matrix of your own",
        ),
      );
    }
    return { nodes, explain };
  }

  const defaults = "form=outer grid=2x3 matrix=scattered thickness=3 pair=[VC,*] step=0 point=6,3";
  explorers.define("slabs", defaults, draw);
}
