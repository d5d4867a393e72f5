// A box for a stat, in which a sign may mean a shift.

import { button, h } from "../dom.js";
import { textBox } from "../fields.js";

/**
 * A plus sign adds to the value that would hold otherwise, and a minus sign is part of the number.
 * Either could be meant the other way, so a line says how it was read, and offers that.
 * @param {{id: string} & Record<string, string>} attributes
 * @param {string} value
 * @param {() => string} otherwise names what a shift would start from; empty if there is nothing
 * @param {(value: string) => void} change is given a value, or a shift such as "+=5%"
 */
export function signedBox(attributes, value, otherwise, change) {
  const reading = h("p", { id: `${attributes.id}-reading`, class: "reading", role: "status" });
  /** @param {string} typed */
  function read(typed) {
    const [, sign, amount = ""] = /^\s*([+−-])\s*([\d.].*)$/s.exec(typed) ?? [];
    const from = otherwise();
    reading.replaceChildren();
    if (!sign) return change(typed);
    if (!from || /^0%?$/.test(from)) return change(sign === "+" ? amount : `-${amount}`);
    const [meant, said, other, offer] =
      sign === "+"
        ? [`+=${amount}`, `${amount} more than ${from}.`, amount, `Make it ${amount} instead`]
        : [`-${amount}`, `Set to -${amount}.`, `-=${amount}`, `Take ${amount} off ${from} instead`];
    const instead = button({ class: "add" }, offer, () => {
      box.value = other;
      read(other);
      box.focus();
    });
    reading.append(`${said} `, instead);
    change(meant);
  }
  // A stored value with a plus sign is no shift, so it is shown without one.
  const box = textBox(attributes, value.replace(/^\s*\+(?!=)/, ""), read);
  return { box, reading };
}
