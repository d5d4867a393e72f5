// The sheet of stats and effects, with a column for each build.

import { difference, effectName, formatBuild, givenBy, letter, parseBuild } from "../build.js";
import { button, capitalise, fold, h, remover } from "../dom.js";
import { menu, textBox, tickBox } from "../fields.js";
import { LISTS } from "../link.js";
import { signedBox } from "./signed.js";

/** @import {Build} from "../build.js" */
/** @import {Desk} from "../fields.js" */
/** @import {Effect, Game, Input, Skill, Stat} from "../types.js" */

/**
 * What the rows of a sheet share.
 * @typedef {object} Sheet
 * @property {Build[]} builds the controls change these in place, and then call save
 * @property {() => void} save
 * @property {(() => void)[]} refreshers each brings something that depends on the builds up to date
 */

/**
 * @param {Desk} desk
 * @param {Game} game
 * @param {Skill | undefined} skill
 * @returns {{element: HTMLElement, variables: () => Input[]}}
 */
export function buildSheet(desk, game, skill) {
  const [first = parseBuild(""), ...others] = desk.question.build.map(parseBuild);
  const builds = [first, ...others];
  const refresh = () => {
    for (const refresher of sheet.refreshers) refresher();
  };
  /** @type {Sheet} */
  const sheet = {
    builds,
    refreshers: [],
    save() {
      refresh();
      desk.edit({ build: builds.map(formatBuild) });
    },
  };
  /** @param {Effect} effect */
  const isOn = (effect) => builds.some((build) => build.effects.some((on) => effectName(on) === effect.name));
  /** @param {Stat} stat */
  const baseOf = (stat) => skill?.base[stat.name] ?? stat.default ?? "";
  /** @param {Stat} stat */
  const isMain = (stat) =>
    (skill?.stats.includes(stat.name) && !stat.minor) || builds.some((build) => build.stats.has(stat.name));

  const effects = game.effects.filter((effect) => skill?.effects.includes(effect.name) || isOn(effect));
  effects.sort((a, b) => Number(isOn(b)) - Number(isOn(a)));
  const main = game.stats.filter(isMain);
  // A stat that only an effect reads has a row while that effect is on.
  /** @type {(effect: Effect, stat: Stat) => boolean} */
  const reads = (effect, { name }) => [...(effect.required ?? []), ...(effect.reads ?? [])].includes(name);
  const occasional = game.stats.filter((stat) => !isMain(stat) && effects.some((effect) => reads(effect, stat)));
  const rest = game.stats.filter((stat) => !main.includes(stat) && !occasional.includes(stat));
  const occasionalRows = occasional.map((stat) => {
    const row = statRow(sheet, stat, baseOf(stat));
    sheet.refreshers.push(() => {
      const isGiven = builds.some((build) => build.stats.has(stat.name));
      row.hidden = !isGiven && !effects.some((effect) => isOn(effect) && reads(effect, stat));
    });
    return row;
  });
  const element = h(
    "div",
    { class: "card sheet", "data-builds": builds.length },
    heading(desk, sheet),
    main.map((stat) => statRow(sheet, stat, baseOf(stat))),
    occasionalRows,
    effects.length > 0 && effectList(sheet, effects),
    rest.length > 0 &&
      fold("Other stats, and switches for rules", false, ...rest.map((stat) => statRow(sheet, stat, baseOf(stat)))),
  );
  refresh();
  return {
    element,
    variables() {
      // Chances first: they are what break-evens most often turn on.
      const numbers = [
        ...main,
        ...game.stats.filter((stat) => !main.includes(stat) && skill?.stats.includes(stat.name)),
      ].filter((stat) => stat.unit !== "switch");
      /** @param {Stat} stat */
      const rank = (stat) => 2 * Number(main.includes(stat)) + Number(stat.unit === "percent");
      numbers.sort((a, b) => rank(b) - rank(a));
      return numbers.map((stat) => ({ name: stat.name, default: first.stats.get(stat.name) || baseOf(stat) }));
    },
  };
}

/**
 * @param {Desk} desk
 * @param {Sheet} sheet
 */
function heading(desk, { builds, refreshers }) {
  const [first = parseBuild("")] = builds;
  const heads = builds.map((_, i) => {
    const remove = () => desk.replace({ build: builds.toSpliced(i, 1).map(formatBuild) }, "add");
    return h(
      "div",
      { class: "build" },
      h("b", {}, letter(i)),
      i > 0 && remover(`remove-${i}`, `build ${letter(i)}`, remove),
    );
  });
  refreshers.push(() => {
    let series = 0; // a build that is still like the first has no curve
    heads.forEach((head, i) => {
      head.dataset.series = i === 0 || difference(first, builds[i] ?? first) ? String(series++) : "";
    });
  });
  const add = () =>
    desk.reshape(
      { build: [...builds, { stats: new Map(), effects: first.effects }].map(formatBuild), equals: "" },
      `remove-${builds.length}`,
    );
  const adder = button({ id: "add", class: "add", disabled: builds.length >= LISTS.build }, "+ Add a build", add);
  return h("div", { class: "row head" }, adder, heads);
}

/**
 * @param {Sheet} sheet
 * @param {Stat} stat
 * @param {string} base the value that holds if none is given
 */
function statRow({ builds, save, refreshers }, stat, base) {
  const readings = h("div", { class: "readings" });
  const cells = builds.map((build, i) => {
    const title = capitalise(stat.title);
    const attributes = {
      id: `stat-${i}-${stat.name}`,
      "aria-label": `${title}, build ${letter(i)}`,
      "data-title": title,
    };
    const inherited = () => (i > 0 && builds[0]?.stats.get(stat.name)) || base;
    /** @param {string} value */
    const set = (value) => {
      if (value) build.stats.set(stat.name, value);
      else build.stats.delete(stat.name);
      save();
    };
    if (stat.unit === "switch") {
      const box = tickBox(attributes, false, (on) => set(String(on) === inherited() ? "" : String(on)));
      refreshers.push(() => {
        box.checked = (build.stats.get(stat.name) ?? inherited()) === "true";
      });
      return h("label", {}, box);
    }
    const otherwise = () => (i > 0 ? "A's" : base);
    const { box, reading } = signedBox(attributes, build.stats.get(stat.name) ?? "", otherwise, set);
    refreshers.push(() => {
      box.placeholder = inherited() || "?";
    });
    readings.append(reading);
    return box;
  });
  return row(capitalise(stat.title), h("code", {}, stat.name), stat.about, [...cells, readings]);
}

/**
 * @param {Sheet} sheet
 * @param {Effect[]} effects
 */
function effectList(sheet, effects) {
  const rows = effects.map((effect) => {
    const cells = sheet.builds.map((build, i) => effectCell(sheet, effect, build, i));
    const caption = h("span", { id: `gives-${effect.name}` });
    sheet.refreshers.push(() => caption.replaceChildren(captionOf(effect, sheet.builds)));
    return row(effect.title, caption, effect.about, cells);
  });
  const search = textBox(
    { id: "find", type: "search", placeholder: "Find…", "aria-label": "Find an effect" },
    "",
    (text) => {
      for (const line of rows)
        line.hidden = !line.firstChild?.textContent?.toLowerCase().includes(text.trim().toLowerCase());
    },
  );
  return h(
    "div",
    { class: "effects" },
    h("div", { class: "title" }, h("h2", {}, "Effects"), effects.length > 8 && search),
    h("div", { class: "list" }, rows),
  );
}

/**
 * Says what an effect gives at the ranks that the builds have, or else at its highest.
 * @param {Effect} effect
 * @param {Build[]} builds
 */
function captionOf(effect, builds) {
  const chosen = builds.flatMap((build, i) => {
    const pick = build.effects.find((on) => effectName(on) === effect.name);
    return pick ? [{ label: letter(i), gives: givenBy(effect, pick) }] : [];
  });
  if (chosen.length === 0) return effect.ranks ? `At rank ${effect.ranks.at(-1)}: ${effect.gives}` : effect.gives;
  if (chosen.every(({ gives }) => gives === chosen[0]?.gives)) return chosen[0]?.gives ?? "";
  return chosen.map(({ label, gives }) => `${label}: ${gives}`).join(". ");
}

/**
 * @param {Sheet} sheet
 * @param {Effect} effect
 * @param {Build} build
 * @param {number} column
 */
function effectCell({ save }, { name, title, ranks, copies }, build, column) {
  const attributes = { id: `effect-${column}-${name}`, "aria-label": `${title}, build ${letter(column)}` };
  const on = build.effects.filter((effect) => effectName(effect) === name);
  /** @param {string[]} picks */
  const set = (picks) => {
    build.effects = [...build.effects.filter((effect) => effectName(effect) !== name), ...picks];
    save();
  };
  /** @type {(values: number[], sign: string) => [string, string][]} */
  const options = (values, sign) => [
    ["", "–"],
    ...values.map((n) => /** @type {[string, string]} */ ([String(n), sign + n])),
  ];
  if (ranks) {
    const rank = on[0] ? on[0].slice(name.length + 1) || String(ranks.at(-1)) : "";
    return menu(attributes, options(ranks, ""), rank, (value) => set(value ? [`${name}:${value}`] : []));
  }
  if (copies > 1) {
    const counts = Array.from({ length: copies }, (_, i) => i + 1);
    return menu(attributes, options(counts, "×"), String(on.length || ""), (value) =>
      set(Array(Number(value)).fill(name)),
    );
  }
  const box = tickBox(attributes, on.length > 0, (ticked) => set(ticked ? [name] : []));
  return h("label", {}, box);
}

/**
 * @param {string} name
 * @param {HTMLElement | string} detail
 * @param {string | undefined} about
 * @param {HTMLElement[]} cells
 */
function row(name, detail, about, cells) {
  return h("div", { class: "row" }, h("div", { class: "name", title: about }, name, h("small", {}, detail)), cells);
}
