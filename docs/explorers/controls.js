// The frame of an explorer: menus, a view, and buttons to step with.
//
// An explorer is one function, draw(ui, tables). It asks `ui` for each choice, which makes the
// control the first time, and returns {nodes, explain}. It runs again whenever a choice changes.
"use strict";

{
  const { el } = explorers;
  const millisecondsPerStep = 2400;

  class Controls {
    constructor(choices, redraw) {
      this.choices = choices;
      this.redraw = redraw;
      this.inputs = {};
      this.element = el("div.controls");
      this.footer = el("div.stepper", { hidden: "" });
    }

    // The value chosen among `values`, or the first if that is no longer one of them.
    menu(name, label, values, textOf = String) {
      const options = values.map(String);
      if (!options.includes(this.choices[name])) this.choices[name] = options[0];
      const select = this.input(name, label, () => el("select"));
      // Replacing the options of an open menu would close it.
      if (select.dataset.options !== String(options)) {
        select.dataset.options = options;
        select.replaceChildren(...options.map((value) => el("option", { value }, textOf(value))));
      }
      select.value = this.choices[name];
      select.disabled = options.length === 1;
      return this.choices[name];
    }

    // One of `values`, which rise evenly.
    slider(name, label, values) {
      const range = { min: values[0], max: values.at(-1), step: values[1] - values[0] };
      const input = this.input(name, label, () => el("input", { type: "range", ...range }));
      input.value = this.choices[name];
      input.previousSibling.dataset.value = this.choices[name] = input.value;
      return input.valueAsNumber;
    }

    input(name, label, make) {
      if (!this.inputs[name]) {
        const input = (this.inputs[name] = make());
        input.name = name;
        input.addEventListener("input", () => this.choose(name, input.value));
        this.element.append(el("label", el("span", label), input));
      }
      return this.inputs[name];
    }

    choose(name, value) {
      this.pause();
      this.choices[name] = value;
      this.redraw();
    }

    // The present one of `steps`, each of which has a title and a text.
    stepper(steps) {
      if (!this.inputs.step) this.makeStepper();
      const input = this.inputs.step;
      input.max = this.lastStep = steps.length - 1;
      input.value = this.choices.step;
      this.choices.step = input.value;
      const step = steps[this.step];
      input.setAttribute("aria-valuetext", step.title);
      // A button that is really disabled would lose the focus.
      this.back.setAttribute("aria-disabled", this.step === 0);
      this.next.setAttribute("aria-disabled", this.step === this.lastStep);
      this.status.replaceChildren(el("span", el("strong", `${step.title}. `), step.text));
      return step;
    }

    get step() {
      return Number(this.choices.step);
    }

    makeStepper() {
      const button = (name, text, action) => {
        const element = el("button", { type: "button", name }, text);
        element.addEventListener("click", action);
        return element;
      };
      const by = (steps) => () => {
        this.pause();
        this.goTo(this.step + steps);
      };
      const input = el("input", { type: "range", name: "step", min: 0, "aria-label": "Step" });
      input.addEventListener("input", () => this.choose("step", input.value));
      this.inputs.step = input;
      this.back = button("back", "Back", by(-1));
      this.next = button("next", "Next", by(1));
      this.player = button("play", "Play", () => (this.timer ? this.pause() : this.play()));
      this.status = el("p", { role: "status", "data-name": "status" });
      this.footer.append(this.status, el("div", this.back, this.next, this.player, input));
      this.footer.hidden = false;
    }

    goTo(step) {
      if (step < 0 || step > this.lastStep) return;
      const forwards = step > this.step;
      this.choices.step = String(step);
      this.redraw(forwards);
      if (step === this.lastStep) this.pause();
    }

    play() {
      this.player.textContent = "Pause";
      this.timer = setInterval(() => this.goTo(this.step + 1), millisecondsPerStep);
      this.goTo(this.step === this.lastStep ? 0 : this.step + 1);
    }

    pause() {
      if (!this.timer) return;
      clearInterval(this.timer);
      this.timer = null;
      this.player.textContent = "Play";
    }
  }

  // Choices are written "rows=8 pair=[VC,*]".
  const parse = (text) =>
    Object.fromEntries(text.match(/\S+/g)?.map((one) => one.split("=")) ?? []);

  function start(root, tables, defaults, draw) {
    const wanted = { ...defaults, ...parse(root.dataset.choices) };
    const view = el("div.view");
    const pointer = new explorers.Pointer(view, wanted.point);
    const ui = new Controls({ ...wanted }, (animate) => {
      const { nodes, explain } = draw(ui, tables);
      const scrolled = view.querySelector(".scrolling")?.scrollLeft ?? 0;
      view.replaceChildren(...nodes);
      view.querySelector(".scrolling")?.scrollTo(scrolled, 0);
      pointer.attach((key) => explain(key, view));
      if (animate) explorers.fly(view);
    });
    view.addEventListener("focusin", () => ui.pause()); // The next step would take the focus away.
    tables.colours.forEach((colour, rank) => root.style.setProperty(`--rank-${rank}`, colour));
    root.replaceChildren(ui.element, view, ui.footer);
    ui.redraw();

    // A page that asks for a choice which does not exist would contradict its own text.
    const got = { ...ui.choices, point: pointer.chosen };
    for (const [name, value] of Object.entries(wanted)) {
      if (!(name in defaults) || got[name] !== value) console.error(`no choice ${name}=${value}`);
    }
  }

  // Brings to life every {explorer} of this name on the page.
  explorers.define = (name, defaults, draw) => {
    for (const root of document.querySelectorAll(`[data-explorer="${name}"]`)) {
      start(root, explorers.tables[name], parse(defaults), draw);
    }
  };
}
