// Menus of a sheet's own columns and values, for the options that choose among them.

import { fold, h } from "../../dom.js";
import { labelled, menu, textArea } from "../../fields.js";
import { labelsOf } from "../../labels.js";
import { optionField } from "../../options.js";
import { linesOf } from "../../plans/call.js";
import { columnsQuery } from "../../plans/evidence.js";

/** @import {Desk} from "../../fields.js" */
/** @import {SheetColumn} from "../../types.js" */

/** A column with as many values as the engine lists may have more, and gets no menu. */
const MOST_VALUES = 24;

/** @param {Desk} desk */
export function columnPicker(desk) {
  const element = h("div", { id: "columns" });
  let shown = "";
  let turn = 0;

  /** @param {SheetColumn[]} columns */
  function draw(columns) {
    if (JSON.stringify(columns) === shown) return;
    shown = JSON.stringify(columns);
    const q = desk.question;
    const isOpen = (columns.length > 1 && q.evidence !== "counts") || q.column + q.tally + q.where + q.gaps !== "";
    element.replaceChildren(fold("Which columns and rows", isOpen, ...pickers(desk, columns)));
  }

  async function refresh() {
    const [mine, q] = [++turn, desk.question];
    // The question itself says what is wrong with a file.
    const reply = q.file || q.data.trim() ? await desk.consult(columnsQuery(q)).catch(() => undefined) : undefined;
    if (mine === turn) draw(reply?.columns ?? []);
  }
  draw([]);
  refresh();
  return { element, refresh };
}

/**
 * @param {Desk} desk
 * @param {SheetColumn[]} columns
 */
function pickers(desk, columns) {
  const q = desk.question;
  const labels = labelsOf("logs");
  /** @type {[string, string][]} */
  const names = columns.map(({ name }) => [name, name]);
  /** @type {(id: "column" | "tally", options: [string, string][]) => HTMLElement} */
  const choice = (id, options) =>
    labelled(
      labels[id],
      menu({ id }, [["", "work it out"], ...options], q[id], (name) => desk.edit({ [id]: name })),
    );
  const conditions = textArea(
    { id: "where", rows: 2, placeholder: "column=value, column!=value or column=1..20" },
    q.where,
    (where) => {
      desk.edit({ where });
      for (const { select, name } of filters) select.value = valueFor(name);
    },
  );
  /** @param {string} name */
  const valueFor = (name) =>
    linesOf(desk.question.where)
      .find((line) => line.startsWith(`${name}=`))
      ?.slice(name.length + 1) ?? "";
  const filters = columns
    .filter(({ values }) => values && values.length > 1 && values.length < MOST_VALUES)
    .map(({ name, values }) => {
      /** @type {[string, string][]} */
      const options = (values ?? []).map((value) => [value, value]);
      const select = menu({ "data-column": name }, [["", "any"], ...options], valueFor(name), (value) => {
        const others = linesOf(desk.question.where).filter((line) => !line.startsWith(`${name}=`));
        conditions.value = [...others, ...(value ? [`${name}=${value}`] : [])].join("\n");
        desk.edit({ where: conditions.value });
      });
      return { name, select };
    });
  const own =
    q.evidence === "wishes"
      ? [optionField(desk, "gaps"), optionField(desk, "skip_first"), optionField(desk, "shared_pity")]
      : [
          h(
            "div",
            { class: "pair" },
            choice("column", names),
            choice("tally", [...names, ["none", "none: a row is one"]]),
          ),
        ];
  const menus = filters.map(({ name, select }) => labelled(name, select));
  return [...own, h("div", { class: "pair" }, menus), labelled(labels.where, conditions)];
}
