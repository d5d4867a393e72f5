// The form that sets what happened in play against a model.

import { fold, h, remover } from "../../dom.js";
import { fileBox, radios, textArea, textField } from "../../fields.js";
import { EXAMPLES } from "../../generated/examples.js";
import { PLACES } from "../../labels.js";
import { optionField } from "../../options.js";
import { linesOf } from "../../plans/call.js";
import { PASTED } from "../../plans/evidence.js";
import { columnPicker } from "./columns.js";
import { gameMenu, gameOf, modelCard } from "./model.js";
import { runList } from "./runs.js";

/** @import {Desk, Form} from "../../fields.js" */
/** @import {Question} from "../../link.js" */

/** @type {Record<Question["evidence"], {title: string, file: string, paste: string, start?: Partial<Question>}>} */
const KINDS = {
  log: {
    title: PLACES.log,
    file: "EverQuest or World of Warcraft logs of any size, or a CSV of hits.",
    paste: "or paste some of its lines",
  },
  counts: {
    title: "Counts",
    file: "A CSV with the columns crits and hits.",
    paste: "or paste the table, or a count a line:\n2822/10907",
  },
  rolls: {
    title: "Dice rolls",
    file: "A list of results in order, or any sheet of them.",
    paste: "or paste the results:\n3, 17, 20",
    start: { model: "d20" },
  },
  wishes: {
    title: "Wish history",
    file: "An export as UIGF, SRGF or CSV.",
    paste: "or paste it",
    start: { model: EXAMPLES["pity.luck"], gaps: "rarity=5" },
  },
  samples: { title: PLACES.samples, file: "", paste: "", start: { model: "26%", rival: "30%" } },
};

/** Longer text is read as a file, which is too long for a link or a draft. */
const LONGEST_PASTE = 200_000;

/**
 * @param {Desk} desk
 * @returns {Promise<Form>}
 */
export async function logsForm(desk) {
  const { evidence, file } = desk.question;
  const top = h("div", { class: "card" }, h("h1", {}, "What did you see?"), kindChips(desk));
  if (evidence === "samples") return { cards: [top, samplesCard(desk)] };

  const games = evidence === "log" || evidence === "counts" ? await desk.games() : [];
  const game = gameOf(desk.question, games);
  const columns = evidence === "log" ? undefined : columnPicker(desk);
  const runs =
    evidence === "counts" && !file ? runList(desk, game, (text) => Object.assign(area, { value: text })) : undefined;
  const area = textArea(
    { id: "data", rows: 5, placeholder: KINDS[evidence].paste, "aria-label": "Pasted evidence" },
    desk.question.data,
    (text) => {
      if (text.length > LONGEST_PASTE) return desk.receive([new File([text], PASTED)]);
      desk.edit({ data: text });
      runs?.refresh();
      columns?.refresh();
    },
  );
  const model = modelCard(desk, game);
  const parts = [
    games.length > 0 && gameMenu(desk, games, game),
    runs?.element,
    picker(desk),
    !file && area,
    columns?.element,
    evidence === "log" && filters(desk),
  ];
  top.append(...parts.filter((part) => part instanceof Node));
  return { cards: [top, model.element], hear: ({ problem }) => model.mark(problem) };
}

/** @param {Desk} desk */
function kindChips(desk) {
  const kinds = Object.entries(KINDS).map(
    ([kind, { title }]) => /** @type {[Question["evidence"], string]} */ ([kind, title]),
  );
  return radios(
    { name: "evidence", label: "Kind of evidence", look: "chips" },
    kinds,
    desk.question.evidence,
    (evidence) => {
      // Evidence may have been given under the wrong kind, so it comes along where it displaces no work.
      const { view, file, data } = desk.question;
      const draft = desk.recall({ view, evidence });
      const start = draft ?? { view, evidence, ...KINDS[evidence].start };
      desk.go(evidence === "samples" ? start : { ...start, ...(file && { file }), ...(!draft && { data }) });
    },
  );
}

/** @param {Desk} desk */
function picker(desk) {
  const { evidence, file } = desk.question;
  const privacy =
    document.documentElement.dataset.engine === "worker"
      ? "It never leaves your browser."
      : "The server keeps none of it.";
  const about =
    file === PASTED
      ? "All of it is read, but it is too long to keep or to link to."
      : `${KINDS[evidence].file} ${privacy}`;
  return h(
    "div",
    { class: "picker" },
    h(
      "label",
      {},
      fileBox({ id: "file" }, (files) => desk.receive(files)),
      h("b", {}, linesOf(file).join(", ") || "Drop a file here, or choose one"),
      h("small", {}, about),
    ),
    file && remover("remove-file", "the file", () => desk.reshape({ file: "" }, "file")),
  );
}

/** @param {Desk} desk */
function filters(desk) {
  const names = /** @type {const} */ (["kind", "by", "spell", "me", "after", "before"]);
  return fold(
    "Which hits",
    [...names, "all", "buff"].some((name) => desk.question[/** @type {"all"} */ (name)] !== ""),
    h(
      "div",
      { class: "pair" },
      names.map((name) => optionField(desk, name)),
    ),
    optionField(desk, "buff", "An aura's name, or NAME=text when it lands|text when it wears off. One a line."),
    optionField(desk, "all"),
  );
}

/** @param {Desk} desk */
function samplesCard(desk) {
  return h(
    "div",
    { class: "card" },
    h("h2", {}, "Nothing yet: how many hits will it take?"),
    h(
      "div",
      { class: "pair" },
      textField(desk, "model", "The rate that you expect", { placeholder: "26%" }),
      textField(desk, "rival", "The rate to tell it from", { placeholder: "30%" }),
      optionField(desk, "within"),
      optionField(desk, "rate"),
    ),
    optionField(desk, "two_runs"),
  );
}
