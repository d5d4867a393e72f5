// The questions that have names, and the drafts.

import { button, h, reasonOf, remover, toast } from "../dom.js";
import { EARLIER } from "../drafts.js";
import { fileBox } from "../fields.js";
import { exported, importFrom } from "../library.js";
import { gameIn } from "../plans/fight.js";
import { save } from "../share.js";
import { questionIn, store, stored } from "../storage.js";

/** @import {Desk, Form} from "../fields.js" */
/** @import {Question} from "../link.js" */
/** @import {Item} from "../storage.js" */

/**
 * @param {Desk} desk
 * @returns {Form}
 */
export function saved(desk) {
  const [named, drafts] = [stored("saved"), stored("draft")];
  const exportAll = () => save(new Blob([exported()], { type: "application/json" }), "luck-builds.json");
  const importer = fileBox({ id: "import", accept: ".json" }, (files) => importFiles(desk, files));
  const own = h(
    "div",
    { class: "card" },
    h("h1", {}, "Saved builds"),
    h(
      "p",
      { class: "about" },
      "“Save…” keeps any question here, in this browser alone. Export them to keep a copy, or to move them.",
    ),
    h(
      "div",
      { class: "actions" },
      button({ id: "export-all", disabled: named.length === 0 }, "Export all", exportAll),
      h("label", { class: "button" }, importer, "Import"),
    ),
    h(
      "ul",
      { id: "named", class: "kept" },
      named.map(([name, item], i) => line(desk, "saved", name, item, i)),
    ),
  );
  const typed = h(
    "div",
    { class: "card" },
    h("h2", {}, "What you have typed"),
    h(
      "p",
      { class: "about" },
      `The latest for each view, game and skill stays, with the last ${EARLIER} before those.`,
    ),
    h(
      "ul",
      { id: "drafts", class: "kept" },
      drafts.map(([name, item], i) => line(desk, "draft", name, item, i)),
    ),
  );
  return { cards: [own, typed] };
}

/**
 * @param {Desk} desk
 * @param {File[]} files
 */
export async function importFiles(desk, files) {
  try {
    let count = 0;
    for (const file of files) count += importFrom(file.name, await desk.read(file));
    toast(count > 0 ? `${count} imported` : "All of those are here already");
  } catch (error) {
    toast(reasonOf(error));
  }
  desk.go({ view: "saved" });
}

/**
 * @param {Desk} desk
 * @param {"saved" | "draft"} kind
 * @param {string} name
 * @param {Item} item
 * @param {number} index
 */
function line(desk, kind, name, item, index) {
  const question = questionIn(item);
  const gist = question ? gistOf(question).replace(/\s+/g, " ").slice(0, 120) : "It needs a newer version of luck";
  const when = new Date(item.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const opener = button({ class: "open", disabled: !question }, "", () => question && desk.go(question, "answer"));
  opener.append(
    h("b", {}, kind === "saved" ? name : gist),
    h("small", {}, kind === "saved" ? `${gist} · ${when}` : when),
  );
  const undo = button({ class: "add" }, "Removed. Undo", () => {
    store(kind, name, item);
    row.replaceChildren(opener, remove);
    remove.focus();
  });
  const remove = remover(`remove-${kind}-${index}`, kind === "saved" ? name : gist, () => {
    store(kind, name);
    row.replaceChildren(undo);
    undo.focus();
  });
  const row = h("li", {}, opener, remove);
  return row;
}

/** @param {Question} q */
function gistOf(q) {
  switch (q.view) {
    case "builds":
      return `Builds, ${q.game} ${q.skill}: ${q.build.join(" against ")}`;
    case "fight":
      return `Fight, ${gameIn(q.yaml[0] ?? "")}: ${(q.yaml[0] ?? "").replace(/#.*|^game:.*/gm, "").trim()}`;
    case "drops":
      return `Drops: ${q.chance}${q.tries && `, ${q.tries} tries`}`;
    case "logs":
      return `Logs: ${q.file || q.data.slice(0, 60)} ${q.model.replace(/#.*/g, "")}`;
    case "games":
      return `Game: ${q.pack.replace(/#.*/g, "").trim()}`;
    default:
      return `Dice: ${q.roll.join(" against ")}`;
  }
}
