// The story of one slab product. A step says which `slab` is in hand, whether its entries are just
// `arriving`, and which `terms` and which `c` of the tables have been reached.
"use strict";

explorers.slabSteps = (form, run) => {
  const { counted } = explorers;
  const opening = {
    outer: "C = AB. Every rank has all of B, so a row of C lacks only its row of A.",
    transposed: "C = AᵀB. An entry in row i of A needs row i of B, and may add to any row of C.",
    inner: "C = AB. A stays in its tiles, and each grid column has the rows of B that it needs.",
  };
  const steps = [{ title: "Start", text: opening[form] }];
  const add = (title, text, changes) =>
    steps.push({ ...steps.at(-1), arriving: false, title, text, ...changes });

  run.slabs.forEach((slab, number) => {
    const { terms, c } = slab;
    const title = (verb) => `Slab ${number}: ${verb}`;
    const rows = `${slab.rows.length === 1 ? "row" : "rows"} ${slab.rows.join(", ")}`;
    const cost = (...things) =>
      `${counted(slab.sent, ...things)} sent, ${slab.bytes} bytes so far.`;
    const delivery = (matrix) =>
      `Entries in ${rows} go to the owner of that row of ${matrix}: ${cost("entry", "entries")}`;
    if (form === "outer") {
      add(title("deliver"), delivery("C"), { slab, arriving: true, terms: null });
      add(title("multiply"), `That finishes ${rows} of C, with no further message.`, { terms, c });
    } else if (form === "transposed") {
      add(title("deliver"), delivery("B"), { slab, arriving: true });
      add(title("multiply"), "Each rank adds to a term as large as C. No row is done.", { terms });
    } else {
      const text = `Each rank multiplies its own entries in ${rows}, and gets a term.`;
      add(title("multiply"), text, { slab, arriving: true, terms });
      add(title("reduce"), `Each grid row adds up its terms, zeros and all: ${cost("row")}`, { c });
    }
  });
  if (form === "transposed") {
    const text = `The terms are added up, and every rank has C. ${run.bytes} bytes in all.`;
    add("All-reduce", text, { slab: null, c: run.c });
  }
  return steps;
};
