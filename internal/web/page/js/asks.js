// The choice of what to ask about rolls, builds or fights, and the fields that each question needs.

import { isShift, parseBuild } from "./build.js";
import { button, capitalise, fold, h } from "./dom.js";
import { labelled, menu, radios, textField, tickBox } from "./fields.js";
import { labelsOf, PLACES } from "./labels.js";
import { optionField } from "./options.js";
import { isFight, linesOf } from "./plans/call.js";
import { suggest } from "./suggest.js";

/** @import {Desk, Form} from "./fields.js" */
/** @import {Question} from "./link.js" */

/** @type {[Question["ask"], string][]} */
const OF_ROLLS = [
  ["odds", PLACES.odds],
  ["explain", PLACES.explain],
  ["sweep", PLACES.table],
  ["solve", PLACES.solve],
  ["kill", PLACES.kill],
  ["weights", PLACES.weights],
  ["best", PLACES.best],
  ["plan", PLACES.plan],
  ["roll", PLACES.roll],
];

/** @type {[Question["ask"], string][]} */
const OF_FIGHTS = [
  ["odds", "Result"],
  ["sweep", PLACES.table],
  ["solve", PLACES.solve],
  ["weights", PLACES.weights],
  ["best", "Effects"],
  ["roll", "Sample"],
  ["program", "Program"],
];

/**
 * @param {Desk} desk
 * @param {Form} form
 */
export function askBar(desk, form) {
  const { question } = desk;
  const variables = () => form.variables?.() ?? [];
  const fields = h("div", { class: "ask-fields" }, fieldsOf(desk, form));
  const names = h("datalist", { id: "variables" });
  fields.addEventListener("focusin", () =>
    names.replaceChildren(...variables().map(({ name }) => h("option", { value: name }))),
  );
  /** @type {[Question["ask"], string][]} */
  const asks = (isFight(question) ? OF_FIGHTS : OF_ROLLS).map(([ask, text]) => [
    ask,
    ask === "best" && question.view === "dice" ? "Best split" : text,
  ]);
  let turn = 0;
  const tabs = radios({ name: "ask", label: "What to ask", look: "tabs" }, asks, question.ask, async (ask) => {
    const mine = ++turn;
    desk.hold({ ask, chart: "", play: "" });
    fields.replaceChildren();
    const suggestions = await suggest(desk, variables()).catch(() => undefined); // it was stopped, or the engine is down
    if (mine !== turn || !fields.isConnected) return;
    desk.hold({ ask, ...suggestions });
    fields.replaceChildren(...fieldsOf(desk, form));
    if (suggestions) desk.edit({ ask });
    else desk.halt();
  });
  return [tabs, fields, names];
}

/**
 * @param {Desk} desk
 * @param {Form} form
 */
function fieldsOf(desk, form) {
  const q = desk.question;
  const frame = isFight(q) ? [optionField(desk, "length"), optionField(desk, "life")] : [];
  return [...frame, ...ownFields(desk, form)].filter((field) => field !== false);
}

/**
 * @param {Desk} desk
 * @param {Form} form
 * @returns {(HTMLElement | false)[]}
 */
function ownFields(desk, form) {
  const q = desk.question;
  const list = "variables";
  const vary = () => textField(desk, "vary", labelsOf(q.view).for, { list, placeholder: "a name" });
  switch (q.ask) {
    case "sweep":
      return [
        vary(),
        textField(desk, "over", "Over", { placeholder: "1..20 or 12,15,18" }),
        textField(desk, "vary2", "And vary", { list, placeholder: "for a grid" }),
        textField(desk, "over2", "Over", { placeholder: "0..100%:10%" }),
        inBoth(desk),
      ];
    case "solve":
      return [
        vary(),
        textField(desk, "between", "Between", { placeholder: "0..100%" }),
        optionField(desk, "equals"),
        inBoth(desk),
      ];
    case "kill":
      return isFight(q) ? [] : [optionField(desk, "life"), optionField(desk, "rate")];
    case "weights":
      return [optionField(desk, "step")];
    case "best":
      if (q.view === "dice") return [optionField(desk, "spend"), optionField(desk, "on")];
      return [optionField(desk, "choose"), classMenu(desk, form), candidates(desk, form)];
    case "plan":
      return [optionField(desk, "fight"), optionField(desk, "rate"), classMenu(desk, form), optionField(desk, "use")];
    case "roll":
      return [!isFight(q) && optionField(desk, "n"), ...seedFields(desk)];
    default:
      return [];
  }
}

/**
 * Offers a choice where a later build may have a value of its own for what is varied.
 * @param {Desk} desk
 */
function inBoth(desk) {
  const { build, yaml, both } = desk.question;
  const hasOwn = build.slice(1).some((text) => [...parseBuild(text).stats.values()].some((value) => !isShift(value)));
  /** @type {[string, string][]} */
  const options = [
    ["yes", hasOwn ? "every build" : "each, as a shift"],
    ["", hasOwn ? "A alone" : "all, as one value"],
  ];
  const select = menu({ id: "both" }, options, both, (to) => desk.edit({ both: to ? "yes" : "" }));
  return (hasOwn || yaml.length > 1) && labelled("In", select);
}

/**
 * @param {Desk} desk
 * @param {Form} form
 */
function classMenu(desk, form) {
  const classes = form.game?.()?.classes ?? [];
  /** @type {[string, string][]} */
  const options = classes.map((name) => [name, capitalise(name)]);
  const select = menu({ id: "class" }, [["", "any"], ...options], desk.question.class, (name) =>
    desk.reshape({ class: name }),
  );
  return (classes.length > 0 || desk.question.class !== "") && labelled(labelsOf("builds").class, select);
}

/**
 * @param {Desk} desk
 * @param {Form} form
 */
function candidates(desk, form) {
  const q = desk.question;
  const chosen = new Set(linesOf(q.from));
  const effects = form.candidates?.() ?? [];
  const titles = new Map([...chosen].map((name) => [name, name]));
  for (const { name, title, classes } of effects) {
    if (chosen.has(name) || !q.class || !classes || classes.includes(q.class)) titles.set(name, title);
  }
  const ticks = [...titles].map(([name, title]) => {
    const box = tickBox({ id: `from-${name}` }, chosen.has(name), (on) => {
      if (on) chosen.add(name);
      else chosen.delete(name);
      desk.edit({ from: [...chosen].join("\n") });
    });
    return h("label", { class: "tick" }, box, title);
  });
  const about = h("p", { class: "about" }, "Tick those that you can have. With none ticked, all are tried.");
  return h(
    "div",
    { id: "from", class: "wide" },
    fold(labelsOf(q.view).from, chosen.size > 0, about, h("div", { class: "ticks" }, ticks)),
  );
}

/** @param {Desk} desk */
function seedFields(desk) {
  const again = () => desk.reshape({ seed: String(Math.floor(Math.random() * 1e9)) });
  return [optionField(desk, "seed"), button({ id: "reroll" }, "Roll again", again)];
}
