// Looking a redistribution's plan up in the tables.
"use strict";

// `plans` are those of one grid and size, and `from` and `to` are numbered layouts on that grid.
explorers.lookUpPlan = (tables, plans, from, to) => {
  const [sending, receiving, totals] = tables.exchanges[plans[from.number][to.number]];
  const [travelling, messages, kept] = tables.totals[totals];
  // For each rank, its arguments to MPI_Alltoallv.
  const side = (number) =>
    tables.sides[number].map((k) => ({
      counts: tables.counts[k],
      starts: tables.displacements[k],
    }));
  const [sends, receives] = [side(sending), side(receiving)];
  const sharedRows = tables.overlaps[`${from.rows.key} to ${to.rows.key}`];
  const sharedCols = tables.overlaps[`${from.cols.key} to ${to.cols.key}`];

  // The elements that go from one rank to another: the shared rows of each shared column.
  function block(sender, receiver) {
    if (sends[sender].counts[receiver] === 0) return [];
    const [old, wanted] = [from.pieces[sender], to.pieces[receiver]];
    const rows = sharedRows[old[0]][wanted[0]];
    const cols = sharedCols[old[1]][wanted[1]];
    return cols.flatMap((j) => rows.map((i) => `${i},${j}`));
  }

  const senderOf = (key, receiver) =>
    from.ranks.find((rank) => block(rank, receiver).includes(key));
  return { from, to, sends, receives, travelling, messages, kept, block, senderOf };
};
