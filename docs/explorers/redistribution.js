// The redistribution explorer: elements go from their owner to a send buffer, to a receive buffer,
// and to their new owner, as in chapter 8's routine.
"use strict";

{
  const { el, words, badge, named, counted, matrix, scrolling, command, mark } = explorers;
  const { withTimes, chooseGrid, lookUp, ownersTable, lookUpPlan, drawStages } = explorers;

  function chooseLayout(ui, tables, grid, size, pair, name, label) {
    const align = ui.menu(`${name}-align`, `${label} alignment`, Object.keys(grid.layouts[pair]));
    const root = ui.menu(`${name}-root`, `${label} root`, [...grid.layouts[pair][align].keys()]);
    return {
      ...lookUp(tables, grid, { pair, root, size, aligns: align.split(",") }),
      number: grid.layouts[pair][align][root],
      options: `--${name} '${pair}' --${name}-align ${align} --${name}-root ${root}`,
    };
  }

  function steps({ travelling, messages, kept }) {
    const traffic = `${counted(travelling, "element")} in ${counted(messages, "message")}`;
    return [
      ["Before", "Each rank works out its counts and displacements alone, from the two layouts."],
      ["Pack", "Each rank copies a block for each receiver into one buffer, column by column."],
      ["MPI_Alltoallv", `Between ranks: ${traffic}. Staying on their rank: ${kept}.`],
      ["Unpack", "Each rank walks the same rows and columns as the sender, so no index travels."],
    ].map(([title, text], stage) => ({ title, text, stage }));
  }

  // Three tables, each with a row for each sender and a column for each receiver.
  function argumentTables({ from: { ranks }, sends, receives }) {
    const table = (name, caption, numberOf) => {
      const cell = (s, r) =>
        el(
          sends[s].counts[r] > 0 ? "td.plain" : "td.faint",
          { "data-route": [s, r] },
          numberOf(s, r),
        );
      return matrix({ name, caption, rows: ranks, cols: ranks, heading: badge, cell });
    };
    return [
      table("traffic", "Traffic: the counts", (s, r) => sends[s].counts[r]),
      table("send-starts", "Send displacements", (s, r) => sends[s].starts[r]),
      table("receive-starts", "Receive displacements", (s, r) => receives[r].starts[s]),
    ];
  }

  // The pairs of ranks between which an element goes, and the story of one of them.
  function journey(plan, key) {
    const [i, j] = key.split(",");
    const where = ({ owners, rows, cols }) =>
      words`${named(owners(i, j))} at local index (${rows.local[i]},${cols.local[j]})`;
    const routes = plan.to.owners(i, j).map((receiver) => [plan.senderOf(key, receiver), receiver]);
    const [s, r] = routes.find(([sender, receiver]) => sender !== receiver) ?? routes[0];
    const subject = routes.length > 1 ? "One copy" : "It";
    const place = plan.block(s, r).indexOf(key);
    const text = [
      el("p.answer", words`Element (${key}) starts on ${where(plan.from)}.`),
      el(
        "p",
        words`${subject} is number ${place} in the block from ${badge(s)} to ${badge(r)}, `,
        `which has count ${plan.sends[s].counts[r]}, send displacement ${plan.sends[s].starts[r]} `,
        `and receive displacement ${plan.receives[r].starts[s]}.`,
      ),
      el("p.answer", words`It ends on ${where(plan.to)}.`),
    ];
    return { routes, text };
  }

  function draw(ui, tables) {
    const grid = chooseGrid(ui, tables);
    const size = ui.menu("size", "Size", Object.keys(tables.sizes), withTimes);
    const pairs = Object.keys(grid.layouts);
    const [before, after] = [ui.menu("from", "From", pairs), ui.menu("to", "To", pairs)];
    const from = chooseLayout(ui, tables, grid, tables.sizes[size], before, "from", "Old");
    const to = chooseLayout(ui, tables, grid, tables.sizes[size], after, "to", "New");
    const plan = lookUpPlan(tables, grid.plans[size], from, to);
    const readout = explorers.readout();

    function explain(key, view) {
      const { routes, text } = journey(plan, key);
      readout.replaceChildren(...text);
      mark(view, "owning", routes.map((route) => `[data-route="${route}"]`).join());
    }

    const nodes = [
      el(
        "div.panels",
        scrolling(ownersTable(from, "before", `Before: ${from.pair}`)),
        scrolling(ownersTable(to, "after", `After: ${to.pair}`)),
        readout,
      ),
      drawStages(plan, ui.stepper(steps(plan)).stage),
      el(
        "p.note",
        "“4 at 2” is a block’s count and displacement. Element (i,j) is written ij, in the " +
          "colour of the rank that sends it. Below, each sender has a row and each receiver a column.",
      ),
      el("div.panels", argumentTables(plan)),
      command(
        `cyclic plan --grid ${grid.name} --order ${grid.order} --size ${size} ` +
          `${from.options} ${to.options}`,
      ),
    ];
    return { nodes, explain };
  }

  const defaults =
    "grid=2x3 order=col size=7x5 step=0 point=6,1 from=[MC,MR] from-align=0,0 from-root=0 " +
    "to=[VC,*] to-align=0,0 to-root=0";
  explorers.define("redistribution", defaults, draw);
}
