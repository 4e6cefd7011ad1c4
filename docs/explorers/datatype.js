// The datatype explorer: the bytes that some items cover, as a type is built and once it is resized.
"use strict";

{
  const { el, words, formula, counted, scrolling, command } = explorers;
  const bytesPerTick = 16;

  // What the tables write where a value is not one of the memory's variables.
  const mishaps = { "?": "the wrong bytes", "!": "bytes outside the array" };
  const kindOf = (name) => (name in mishaps ? "value wrong" : "value");

  // Something that lies over the bytes between two offsets, in either order.
  const bar = (kind, [one, other], attributes, ...children) =>
    el(
      "span",
      {
        class: `bar ${kind}`,
        style: `--begin: ${Math.min(one, other)}; --end: ${Math.max(one, other)}`,
        ...attributes,
      },
      children,
    );

  const lane = (label, attributes, ...bars) =>
    el(
      "div.lane",
      { ...attributes },
      el("span.label", { role: attributes.role && "rowheader" }, label),
      el("div.track", bars),
    );

  function itemLanes(version) {
    const valueBar =
      (item) =>
      ([begin, end, name], place) =>
        bar(
          kindOf(name),
          [begin, end],
          {
            role: "gridcell",
            "data-key": `${version.name},${item},${place}`,
            "aria-label": `bytes ${begin} up to ${end}: ${mishaps[name] ?? name}`,
          },
          name,
        );
    return el(
      "div",
      { "data-name": version.name },
      el("p.heading", `${version.title}: lb ${version.lb}, extent ${version.extent}`),
      el(
        "div",
        { role: "grid", "aria-label": version.title },
        version.items.map(({ bounds, values }, item) =>
          lane(
            `item ${item}`,
            { role: "row" },
            bar("bounds", bounds, { "aria-hidden": true }),
            values.map(valueBar(item)),
          ),
        ),
      ),
      lane("span", { "aria-hidden": true }, bar("span", version.span, {})),
    );
  }

  function memoryPicture(type, versions) {
    const ends = [
      ...type.variables.flatMap(([begin, end]) => [begin, end]),
      ...versions.flatMap(({ span, items }) => [...span, ...items.flatMap((item) => item.bounds)]),
    ];
    const [first, last] = [Math.min(...ends), Math.max(...ends)];
    const ticks = [];
    for (
      let byte = Math.ceil(first / bytesPerTick) * bytesPerTick;
      byte < last;
      byte += bytesPerTick
    ) {
      ticks.push(bar(byte === 0 ? "tick pointer" : "tick", [byte, byte], {}, byte));
    }
    return scrolling(
      el(
        "div.bytes",
        { style: `--first: ${first}; --last: ${last}` },
        lane("byte", { "aria-hidden": true }, ticks),
        lane(
          "memory",
          {},
          type.variables.map(([begin, end, name]) => bar("variable", [begin, end], {}, name)),
          bar("probe", [0, 0], {}),
        ),
        versions.map(itemLanes),
      ),
    );
  }

  function message(version) {
    const chips = version.items.map(({ values }, item) =>
      el(
        "span.chips",
        values.map(([, , name], place) =>
          el(
            "span",
            { class: `chip ${kindOf(name)}`, "data-key": `${version.name},${item},${place}` },
            name,
          ),
        ),
      ),
    );
    return el("span.chips.message", chips);
  }

  function comparison(versions) {
    const line = (name, label, textOf, nodeOf = textOf) => {
      const changed = String(textOf(versions[0])) !== String(textOf(versions[1]));
      return el(
        "tr",
        { "data-name": name, class: changed && "changed" },
        el("th", { scope: "row" }, label, changed && el("small", " changed")),
        versions.map((version) => el("td", nodeOf(version))),
      );
    };
    return el(
      "table.working.comparison",
      el(
        "tr",
        el("td"),
        versions.map(({ title }) => el("th", { scope: "col" }, title)),
      ),
      line("size", "size", (v) => v.size),
      line("true_lb", "true lower bound", (v) => v.true_lb),
      line("true_extent", "true extent", (v) => v.true_extent),
      line("lb", "lower bound", (v) => v.lb),
      line("extent", "extent", (v) => v.extent),
      line("span", "span", (v) => `[${v.span})`),
      line("overlap", "items overlap", (v) => (v.overlap ? "yes: send, but never receive" : "no")),
      line("message", "the message", (v) => v.items.map((item) => item.values), message),
    );
  }

  function draw(ui, tables) {
    const type =
      tables.types[
        ui.menu("type", "Type", Object.keys(tables.types), (key) => tables.types[key].title)
      ];
    const count = ui.slider("count", "Count", tables.counts);
    const lb = ui.slider("lb", "New lower bound", tables.lbs);
    const extent = ui.slider("extent", "New extent", tables.extents);
    const version = (name, title, table) => {
      const items = table.items
        .slice(0, count)
        .map(([bounds, values, span, overlap]) => ({
          bounds,
          values: tables.values[values],
          span,
          overlap,
        }));
      return {
        ...table,
        name,
        title,
        items,
        span: items.at(-1).span,
        overlap: items.at(-1).overlap,
      };
    };
    const versions = [
      version("built", "As built", type.built),
      version("resized", "Resized", type.resized[`${lb} ${extent}`]),
    ];
    const readout = explorers.readout();

    function explain(key, view) {
      const [name, item, place] = key.split(",");
      const shown = versions.find((v) => v.name === name);
      const [displacement] = shown.items[0].values[place];
      const [begin, end, contents] = shown.items[item].values[place];
      view.querySelector(".probe").replaceWith(bar("probe", [begin, end], {}));
      const step = shown.extent < 0 ? `(${shown.extent})` : shown.extent;
      const start = formula(`${displacement} + ${item}·${step} = `, begin);
      readout.replaceChildren(
        el(
          "p",
          `${shown.title}, value ${place} of item ${item} starts at `,
          words`displacement + item·extent: ${start}. `,
          `There MPI finds ${mishaps[contents] ?? contents}.`,
        ),
      );
    }

    const key = (kind, sample, text) =>
      el("span", el("span", { class: `chip ${kind}`, "aria-hidden": true }, sample), text);
    const nodes = [
      el(
        "p",
        `Sending ${counted(count, "item")} of `,
        el("code", type.text),
        ` from ${type.memory}.`,
      ),
      memoryPicture(type, versions),
      el(
        "p.note.legend",
        key("value", "", "a value"),
        key("bounds", "", "from lb to lb + extent"),
        Object.entries(mishaps).map(([sign, text]) => key("value wrong", sign, text)),
      ),
      readout,
      comparison(versions),
      command(`cyclic datatype 'resized(${type.text}, ${lb}, ${extent})' --count ${count}`),
    ];
    return { nodes, explain };
  }

  const defaults = "type=struct count=3 lb=0 extent=24 point=built,1,0";
  explorers.define("datatype", defaults, draw);
}
