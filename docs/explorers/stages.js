// The four stages of a redistribution, for each rank: old matrix, two buffers, and new matrix.
"use strict";

// The elements have come as far as stage `now`.
explorers.drawStages = (plan, now) => {
  const { el, words, paint, badge, corner, scrolling, localTable } = explorers;
  const [OLD, SEND, RECEIVE, NEW] = [0, 1, 2, 3];
  const ranks = plan.from.ranks;

  // An element has the colour of its sender, and flies in from its place in the stage before.
  function chip(stage, key, sender, receiver) {
    const id = (at) => (at === OLD ? `${sender} ${key}` : `${at} ${sender} ${receiver} ${key}`);
    const origin = stage === now && stage !== OLD && id(stage - 1);
    const data = { ...paint(sender), "data-key": key, "data-id": id(stage), "data-from": origin };
    const element = el("span.chip", data, key.replace(",", ""), stage === NEW && corner(sender));
    return el("span.slot", { class: stage > now && "empty" }, element);
  }

  function buffer(stage, rank) {
    const sending = stage === SEND;
    const { counts, starts } = (sending ? plan.sends : plan.receives)[rank];
    const line = (peer) => {
      const ends = sending ? [rank, peer] : [peer, rank];
      const way = sending ? "to" : "from";
      const label = words`${way} ${badge(peer)}: ${counts[peer]} at ${starts[peer]}`;
      const chips = plan.block(...ends).map((key) => chip(stage, key, ...ends));
      return el("div.block", el("span.label", label), el("span.chips", chips));
    };
    const peers = ranks.filter((peer) => counts[peer] > 0);
    return peers.length > 0 ? peers.map(line) : el("p.nothing", "empty");
  }

  function local(stage, rank) {
    const cell = (i, j) => {
      const key = `${i},${j}`;
      return el("td", chip(stage, key, stage === OLD ? rank : plan.senderOf(key, rank), rank));
    };
    return scrolling(localTable(stage === OLD ? plan.from : plan.to, rank, cell));
  }

  function column(stage, name, title, contents) {
    const card = (rank) =>
      el("div.card", el("p", "rank ", badge(rank)), el("div", contents(stage, rank)));
    const attributes = { class: stage === now && "now", "data-name": name };
    return el("div.stage", attributes, el("p.heading", title), ranks.map(card));
  }

  return el(
    "div.stages",
    { style: `--ranks: ${ranks.length}` },
    column(OLD, "old", "Old matrix", local),
    column(SEND, "send", "Send buffer", buffer),
    column(RECEIVE, "receive", "Receive buffer", buffer),
    column(NEW, "new", "New matrix", local),
  );
};
