// The forms of one build, drawn from its outline.

import { h } from "../../dom.js";
import { labelled, textBox } from "../../fields.js";
import { pickList } from "../picks.js";
import { asWritten, holder, itemsOf } from "./entries.js";
import { lineOf, rotationList } from "./rotation.js";
import { shapesOf } from "./shapes.js";
import { find, flow, textEntry, write } from "./yaml.js";

/** @import {Effect, Entry, Game, Named} from "../../types.js" */
/** @import {Editing} from "./entries.js" */
/** @import {Holder, Shape} from "./shapes.js" */

/**
 * The folds that are open, which outlast any one drawing.
 * @type {Set<string>}
 */
const open = new Set();

/**
 * Returns a build's own things of one kind, and then those of the game that it does not amend.
 * @template {Named} Thing
 * @param {Entry | undefined} own
 * @param {Thing[]} [theirs]
 * @returns {(Thing | Named)[]}
 */
function withOwn(own, theirs = []) {
  const names = (own?.items ?? []).flatMap(({ key }) => (key && !theirs.some(({ name }) => name === key) ? key : []));
  return [...names.map((name) => ({ name, title: name })), ...theirs];
}

/**
 * @param {Entry} root
 * @param {Game | undefined} game
 * @returns {Effect[]}
 */
export function effectsOf(root, game) {
  return withOwn(find(root, "own_effects"), game?.effects).map((effect) => ({ gives: "", copies: 1, ...effect }));
}

/**
 * Draws the forms into an element, again and again as entries come and go.
 * @param {HTMLElement} element
 * @param {Entry} root is changed in place
 * @param {Game | undefined} game
 * @param {(text: string) => void} change
 */
export function drawCharacter(element, root, game, change) {
  /**
   * Sections that the build lacks. Each joins it once it holds something.
   * @type {Entry[]}
   */
  const spare = [];
  /** @type {Editing} */
  const editing = {
    open,
    save() {
      root.items = [...new Set([...(root.items ?? []), ...spare.filter(({ items }) => items?.length)])];
      change(write(root));
    },
    redraw(focus) {
      editing.save();
      drawCharacter(element, root, game, change);
      document.getElementById(focus)?.focus();
    },
  };
  /** @param {string} key */
  const section = (key) => {
    const entry = find(root, key) ?? textEntry("", key);
    spare.push(entry);
    return entry;
  };
  const effects = effectsOf(root, game);
  const actions = withOwn(find(root, "own_actions"), game?.actions);
  const resources = withOwn(find(root, "own_resources"), game?.resources);
  const shapes = shapesOf({ game, actions, effects, resources });
  /** @param {keyof typeof shapes} key */
  const byShape = (key) =>
    titledSection(shapes[key].title, holder(editing, section(key), /** @type {Shape & Holder} */ (shapes[key]), key));

  const roll = find(root, "roll");
  const isRoll = roll !== undefined && !find(root, "rotation");
  const rotation = section("rotation");
  // A line may also name a proc that can be declined.
  const used = (rotation.items ?? []).map((item) => textEntry("", lineOf(item).use));
  const usable = withOwn(
    { kind: "map", items: used.filter((a, i) => used.findIndex((b) => a.key === b.key) === i) },
    actions,
  );
  element.replaceChildren(
    byShape("stats"),
    titledSection("Effects that are always on", effectList(editing, section("effects"), effects)),
    isRoll ? rollBox(editing, roll) : titledSection("Rotation, by priority", rotationList(editing, rotation, usable)),
    ...(isRoll
      ? [byShape("own_effects")]
      : /** @type {const} */ (["own_actions", "own_effects", "procs", "own_resources"]).map(byShape)),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement} body
 */
function titledSection(title, body) {
  return h("section", {}, h("h2", {}, title), body);
}

/**
 * @param {Editing} editing
 * @param {Entry} roll
 */
function rollBox({ save }, roll) {
  if (roll.kind !== "text" || roll.text?.includes("\n")) return titledSection("Roll", asWritten(roll));
  const box = textBox({ id: "build-roll" }, roll.text ?? "", (text) => {
    roll.text = text;
    save();
  });
  return h("section", {}, labelled("Roll", box, "With a rotation in its place, the build is a whole fight."));
}

/**
 * @param {Editing} editing
 * @param {Entry} entry
 * @param {Effect[]} effects
 */
function effectList({ redraw }, entry, effects) {
  const items = itemsOf(entry, "list");
  if (!items) return asWritten(entry);
  /** @param {Entry} item */
  const pickOf = (item) => (item.kind === "text" ? (item.text ?? "") : flow(item));
  return pickList("effects", items.map(pickOf), effects, (picks, focus) => {
    const left = [...items];
    // Those that stay keep their entries, and so their comments.
    entry.items = picks.map((pick) => {
      const at = left.findIndex((item) => pickOf(item) === pick);
      return (at >= 0 && left.splice(at, 1)[0]) || textEntry(pick);
    });
    redraw(focus);
  });
}
