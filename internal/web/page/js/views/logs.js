// The form that sets what happened in play against a model.

import { button, fold, h } from "../dom.js";
import { editor } from "../editor.js";
import { LITERAL, menuField, radios, textField, tickField } from "../fields.js";
import { LABELS } from "../labels.js";

/** @import {Desk, Form} from "../fields.js" */
/** @import {Question} from "../link.js" */

/** @type {Record<Question["evidence"], {title: string, file: string, paste: string, model: string}>} */
const KINDS = {
  log: {
    title: "Combat log",
    file: "An EverQuest or World of Warcraft log of any size, or a CSV of hits.",
    paste: "or paste some of its lines",
    model: "eq:crit, or nothing to count",
  },
  counts: {
    title: "Counts",
    file: "A CSV with the columns crits and hits.",
    paste: "or paste the table, or a count a line:\n2822/10907",
    model: "chance(26%)",
  },
  rolls: {
    title: "Dice rolls",
    file: "One result a line, in order.",
    paste: "or paste the results:\n17\n3\n20",
    model: "d20",
  },
};

/**
 * @param {Desk} desk
 * @returns {Form}
 */
export function logsForm(desk) {
  const { evidence, file, model, stats, rule } = desk.question;
  const kinds = Object.entries(KINDS).map(
    ([kind, { title }]) => /** @type {[Question["evidence"], string]} */ ([kind, title]),
  );
  const choice = radios({ name: "evidence", label: "Kind of evidence", look: "segments" }, kinds, evidence, (kind) =>
    desk.reshape({ evidence: kind }),
  );
  const box = editor(
    { id: "model", label: "Model", language: "luck", placeholder: KINDS[evidence].model },
    model,
    (text) => desk.edit({ model: text }),
  );
  const game = fold(
    "Stats and effects",
    (stats + desk.question.with + rule).trim() !== "",
    textField(desk, "stats", "Stats", { placeholder: "crit_chance=26%" }),
    textField(desk, "with", LABELS.with, { placeholder: "fury-of-magic:12, fierce-eye" }),
    evidence !== "rolls" && textField(desk, "rule", LABELS.rule, { placeholder: "optional" }),
  );
  return {
    cards: [
      h(
        "div",
        { class: "card" },
        h("h1", {}, "What did you see?"),
        choice,
        picker(desk),
        !file && pasteBox(desk),
        evidence === "log" && filters(desk),
      ),
      h("div", { class: "card" }, h("h2", {}, "What should it be?"), box.element, game),
    ],
    hear: ({ problem }) => box.mark(problem),
  };
}

/** @param {Desk} desk */
function picker(desk) {
  const { evidence, file } = desk.question;
  const input = h("input", { type: "file", id: "file", class: "unseen" });
  input.addEventListener("change", () => input.files?.[0] && desk.attach(input.files[0]));
  const privacy =
    document.documentElement.dataset.engine === "worker"
      ? "It never leaves your browser."
      : "The server keeps none of it.";
  return h(
    "div",
    { class: "picker" },
    h(
      "label",
      {},
      input,
      h("b", {}, file || "Drop a file here, or choose one"),
      h("small", {}, `${KINDS[evidence].file} ${privacy}`),
    ),
    file &&
      button({ id: "remove-file", class: "remove", "aria-label": "Remove the file" }, "×", () =>
        desk.reshape({ file: "" }, "file"),
      ),
  );
}

/** @param {Desk} desk */
function pasteBox(desk) {
  const placeholder = KINDS[desk.question.evidence].paste;
  const area = h("textarea", {
    id: "data",
    rows: 5,
    wrap: "off",
    placeholder,
    "aria-label": "Pasted evidence",
    ...LITERAL,
  });
  area.value = desk.question.data;
  area.addEventListener("input", () => desk.edit({ data: area.value }));
  return area;
}

/** @param {Desk} desk */
function filters(desk) {
  const { me, spell, kind, by, all } = desk.question;
  return fold(
    "Which hits",
    me + spell + kind + by + all !== "",
    h(
      "div",
      { class: "pair" },
      menuField(desk, "kind", LABELS.kind, [
        ["", "every kind"],
        ["spell", "spells"],
        ["dot", "damage over time"],
        ["melee", "melee"],
      ]),
      menuField(desk, "by", LABELS.by, [
        ["", "kind"],
        ["spell", "spell"],
        ["buffs", "buffs"],
        ["spell,buffs", "spell and buffs"],
      ]),
      textField(desk, "spell", LABELS.spell, { placeholder: "any" }),
      textField(desk, "me", LABELS.me, { placeholder: "from the file" }),
    ),
    tickField(desk, "all", LABELS.all),
  );
}
