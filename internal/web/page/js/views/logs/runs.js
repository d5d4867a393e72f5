// Boxes for counts: each run's crits, its hits, and the buffs that were up. They edit the same text as pasting does.

import { button, h, remover } from "../../dom.js";
import { labelled, textBox } from "../../fields.js";
import { linesOf } from "../../plans/call.js";
import { COUNT } from "../../plans/evidence.js";
import { pickList } from "../picks.js";

/** @import {Desk} from "../../fields.js" */
/** @import {Game} from "../../types.js" */

/** @typedef {Record<"label" | "effects" | "crits" | "hits", string>} Run */

/** A longer table is easier to work on as text. */
const MOST_RUNS = 30;

/** @type {Run} */
const BLANK = { label: "", effects: "", crits: "", hits: "" };

/**
 * Returns nothing for text that the boxes could not give back.
 * @param {string} text
 * @returns {Run[] | undefined}
 */
export function readRuns(text) {
  const [head = "", ...lines] = linesOf(text);
  if (!head) return [{ ...BLANK }];
  const counts = [head, ...lines].map((line) => COUNT.exec(line));
  if (counts.every(Boolean))
    return counts.map((count) => ({ ...BLANK, crits: count?.[1] ?? "", hits: count?.[2] ?? "" }));
  if (!/^(label,)?(effects,)?crits,hits$/.test(head)) return undefined;
  const names = head.split(",");
  const rows = lines.map((line) =>
    [...`${line},`.matchAll(/(?:"([^"]*)"|([^,"]*)),/gy)].map(([, quoted, bare]) => quoted ?? bare),
  );
  if (rows.some((row) => row.length !== names.length)) return undefined;
  return rows.map((row) => ({ ...BLANK, ...Object.fromEntries(names.map((name, i) => [name, row[i]])) }));
}

/** @param {Run[]} runs */
export function writeRuns(runs) {
  /** @type {(keyof Run)[]} */
  const names = ["effects", "crits", "hits"];
  if (runs.some(({ label }) => label)) names.unshift("label");
  /** @param {string} cell */
  const quoted = (cell) => (cell.includes(",") ? `"${cell}"` : cell);
  return [names, ...runs.map((run) => names.map((name) => quoted(run[name].replaceAll('"', "").trim())))].join("\n");
}

/**
 * @param {Desk} desk
 * @param {Game | undefined} game
 * @param {(text: string) => void} show is given the text that the boxes make
 */
export function runList(desk, game, show) {
  const element = h("div", { class: "runs" });
  const skill = game?.skills.find(({ name }) => desk.question.model.endsWith(`:${name}`));
  const effects = (game?.effects ?? []).filter(({ name }) => !skill || skill.effects.includes(name));

  /** @param {Run[]} runs */
  function save(runs) {
    const hasBuffs = runs.some(({ effects }) => effects);
    const data = writeRuns(
      runs.map((run) => (hasBuffs && !run.effects && !run.label ? { ...run, label: "no buffs" } : run)),
    );
    show(data);
    desk.edit({ data });
  }

  /** @param {string} [focus] */
  function refresh(focus) {
    const runs = readRuns(desk.question.data) ?? [];
    /** @type {(next: Run[], focus: string) => void} */
    const change = (next, focus) => {
      save(next);
      refresh(focus);
    };
    const rows = runs.map((run, i) => {
      /** @type {(name: "crits" | "hits", label: string) => HTMLElement} */
      const box = (name, label) =>
        labelled(
          label,
          textBox({ id: `${name}-${i}`, inputmode: "numeric" }, run[name], (text) => {
            run[name] = text;
            save(runs);
          }),
        );
      /** @type {(picks: string[], focus: string) => void} */
      const pick = (picks, focus) => change(runs.with(i, { ...run, label: "", effects: picks.join("+") }), focus);
      return h(
        "fieldset",
        {},
        h("legend", {}, run.label || `Run ${i + 1}`),
        runs.length > 1 && remover(`remove-run-${i}`, `run ${i + 1}`, () => change(runs.toSpliced(i, 1), "add-run")),
        h("div", { class: "pair" }, box("crits", "Crits"), box("hits", "Out of hits")),
        game && pickList(`buffs-${i}`, run.effects.split("+").filter(Boolean), effects, pick),
      );
    });
    const add = () => change([...runs, BLANK], `crits-${runs.length}`);
    const more = button({ id: "add-run", class: "add" }, game ? "+ Add a run with other buffs" : "+ Add a run", add);
    element.hidden = runs.length === 0 || runs.length > MOST_RUNS;
    element.replaceChildren(...(element.hidden ? [] : [...rows, more]));
    if (focus) document.getElementById(focus)?.focus();
  }
  refresh();
  return { element, refresh };
}
