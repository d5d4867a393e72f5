// What can be done with a question as a whole: name it, start afresh, or go back to a draft.

import { button, dialog, h, reasonOf, toast } from "./dom.js";
import { fileBox, labelled, textBox } from "./fields.js";
import { saveAs } from "./library.js";
import { encode } from "./link.js";
import { stored } from "./storage.js";

/** @import {Desk} from "./fields.js" */
/** @import {Question} from "./link.js" */

/**
 * @param {Desk} desk
 * @param {(question: Question) => Partial<Question>} blank
 * @param {boolean} isUntouched whether the question is other than a draft
 */
export function workBar(desk, blank, isUntouched) {
  const draft = isUntouched && desk.recall(desk.question);
  const opener = fileBox({ id: "open-file" }, (files) => desk.receive(files));
  return [
    ...(draft && encode(draft) !== encode(desk.question)
      ? [h("a", { id: "resume", href: encode(draft) }, "← Back to what you typed")]
      : []),
    button({ id: "afresh" }, "Start afresh", () => desk.go(blank(desk.question))),
    h("label", { class: "button" }, opener, "Open a file"),
    button({ id: "save" }, "Save…", () => offerToSave(desk)),
  ];
}

/** The name last saved under, which the next saving is likely to want again. */
let lastName = "";

/** @param {Desk} desk */
function offerToSave(desk) {
  const taken = new Set(stored("saved").map(([name]) => name));
  const confirm = h("button", { id: "save-go", class: "primary" });
  const name = textBox({ id: "save-name", required: true, pattern: ".*\\S.*", maxlength: "100" }, lastName, relabel);
  function relabel() {
    confirm.textContent = taken.has(name.value.trim()) ? "Replace the one of this name" : "Save";
  }
  relabel();
  const cancel = button({}, "Cancel", () => box.close());
  const form = h(
    "form",
    {},
    labelled("Keep it in this browser as", name),
    h("div", { class: "actions" }, confirm, cancel),
  );
  const box = dialog(form);
  name.select();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    box.close();
    try {
      lastName = name.value.trim();
      saveAs(lastName, desk.question);
      toast(`“${lastName}” is under Saved`);
    } catch (error) {
      toast(reasonOf(error));
    }
  });
}
