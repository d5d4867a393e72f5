// The form for whole fights: a build's boxes and its text side by side, either of which edits the other.

import { effectName, letter } from "../../build.js";
import { button, h, reasonOf, remover, toast } from "../../dom.js";
import { editor } from "../../editor.js";
import { radios } from "../../fields.js";
import { EXAMPLES } from "../../generated/examples.js";
import { labelsOf } from "../../labels.js";
import { LISTS } from "../../link.js";
import { isFight } from "../../plans/call.js";
import { fileOf, gameIn, isYaml } from "../../plans/fight.js";
import { save } from "../../share.js";
import { gameChips } from "../game-chips.js";
import { drawCharacter, effectsOf } from "./character.js";
import { find, remember, setLine, textEntry, write } from "./yaml.js";

/** @import {Desk, Form} from "../../fields.js" */
/** @import {Question} from "../../link.js" */
/** @import {Entry, Game, Reply} from "../../types.js" */

/** Which build the forms show. */
let shown = 0;

/**
 * Returns the question with which a game opens: the latest draft, or its example, or else a fight of its first skill.
 * @param {Desk} desk
 * @param {Game} game
 * @returns {Partial<Question>}
 */
export function fightOf(desk, { id, skills, pack = "" }) {
  const example = Object.values(EXAMPLES).find((text) => !pack && gameIn(text) === id);
  const skill = skills.find(({ name }) => name === "hit") ?? skills[0];
  const stats = skill?.required.map((name) => `${name}: 100`).join(", ");
  const plain = `game: ${id}\nown_actions:\n  attack: {roll: ${skill?.name}, stats: {${stats}}}\nrotation: [attack]\n`;
  const start = { view: /** @type {const} */ ("fight"), yaml: [example ?? plain] };
  return { ...(desk.recall(start) ?? start), pack };
}

/**
 * @param {Desk} desk
 * @param {string} [text] of a build
 * @returns {Promise<Entry | undefined>} nothing if it is not YAML
 */
async function outlineOf(desk, text = "") {
  const { outline } = await desk.consult({ command: "", request: { files: { build: text } }, outline: "build" });
  return outline && remember(outline);
}

/**
 * @param {Desk} desk
 * @returns {Promise<Form>}
 */
export async function fightForm(desk) {
  const texts = () => (desk.question.yaml.length > 0 ? desk.question.yaml : [""]);
  const index = Math.min(shown, texts().length - 1);
  const [games, builtIn, first] = await Promise.all([desk.games(), desk.games(""), outlineOf(desk, texts()[index])]);
  let root = first;
  const game = () => {
    const name = gameIn(texts()[index] ?? "");
    return (desk.question.pack ? games : builtIn).find(({ id, pack }) => (isYaml(name) ? pack : id === name));
  };
  /** @param {string} text */
  function change(text) {
    const q = { ...desk.question, yaml: texts().with(index, text) };
    // The search for a rotation takes long, and was of the builds as they were. A fight and a roll take different questions.
    if (q.ask === "odds") q.play = "";
    if (isFight(q) !== isFight(desk.question)) Object.assign(q, { ask: "odds", life: "", length: "", play: "" });
    desk.edit(q);
  }

  const boxes = h("div", { id: "character" });
  const waiting = h("p", { id: "unread", class: "about" });
  function draw() {
    boxes.inert = !root;
    waiting.hidden = root !== undefined && root.items?.[0]?.lines !== undefined;
    waiting.textContent = root
      ? "An edit in these boxes will write the whole text afresh, with a copy in place of each alias."
      : "These boxes wait until the text reads as YAML.";
    if (!root) return;
    drawCharacter(boxes, root, game(), (text) => {
      source.set(text);
      waiting.hidden = true;
      change(text);
    });
  }
  let turn = 0;
  const options = {
    id: "yaml",
    label: `Build ${letter(index)} as text`,
    file: fileOf(index),
    placeholder: "game: d3",
    game,
  };
  const source = editor({ ...options, language: "yaml" }, texts()[index] ?? "", async (text) => {
    const mine = ++turn;
    boxes.inert = true; // they would write the text as it was
    const reading = outlineOf(desk, text).catch(() => undefined); // ahead of the answer, which may be slow
    change(text);
    const read = await reading;
    if (mine !== turn) return;
    root = read;
    draw();
  });
  draw();

  const chips = gameChips(desk, games, game()?.id ?? "", (chosen) => desk.go(fightOf(desk, chosen)));
  const download = () => save(new Blob([texts()[index] ?? ""]), fileOf(index));
  const heading = h(
    "div",
    { class: "title" },
    h("h2", {}, `Build ${letter(index)} as text`),
    button({ id: "save-yaml", class: "add" }, "Download", download),
  );
  return {
    cards: [
      h("div", { class: "card" }, h("h1", {}, "Build a fight"), chips, buildTabs(desk, texts, index), waiting, boxes),
      h("div", { id: "source", class: "card" }, heading, source.element),
    ],
    game,
    variables: () =>
      (find(root, "stats")?.items ?? []).map(({ key = "", text = "" }) => ({ name: key, default: text })),
    candidates() {
      const on = (find(root, "effects")?.items ?? []).map(({ text = "" }) => effectName(text));
      return root ? effectsOf(root, game()).filter(({ name }) => !on.includes(name)) : [];
    },
    hear: ({ problem }) => source.mark(problem),
    actions: (reply) => (isFight(desk.question) && desk.question.ask === "odds" ? playButtons(desk, reply) : []),
  };
}

/**
 * @param {Desk} desk
 * @param {() => string[]} texts
 * @param {number} index
 */
function buildTabs(desk, texts, index) {
  const count = texts().length;
  /** @type {[string, string][]} */
  const letters = texts().map((_, i) => [String(i), `Build ${letter(i)}`]);
  const tabs = radios({ name: "build", label: "Build to edit", look: "segments" }, letters, String(index), (to) => {
    shown = Number(to);
    desk.go(desk.question);
  });
  const add = () => {
    shown = count;
    desk.reshape({ yaml: [...texts(), texts()[index] ?? ""], play: "", equals: "" }, `build-${count}`);
  };
  const remove = () => desk.replace({ yaml: texts().toSpliced(index, 1) }, "add");
  return h(
    "div",
    { class: "builds" },
    count > 1 && tabs,
    count > 1 && remover("remove-build", `build ${letter(index)}`, remove),
    count < LISTS.yaml &&
      button({ id: "add", class: "add" }, count > 1 ? "+ Compare" : "+ Compare with a copy, B", add),
  );
}

/**
 * @param {Desk} desk
 * @param {Reply} reply
 */
function playButtons(desk, { rotations = [] }) {
  if (!desk.question.play)
    return [
      button({ id: "best-play", class: "primary" }, labelsOf("fight").play, () =>
        desk.reshape({ play: "best" }, "answer"),
      ),
    ];
  const { yaml } = desk.question;
  const adopters = rotations.flatMap((lines, i) => {
    if (!lines) return [];
    const adopt = async () => {
      const root = await outlineOf(desk, yaml[i]);
      const rotation = find(root, "rotation");
      if (!root || !rotation || String(desk.question.yaml) !== String(yaml)) return; // it was found for other builds
      Object.assign(rotation, { kind: "list", items: lines.map((line) => setLine(textEntry(""), line)) });
      shown = i;
      desk.replace({ yaml: yaml.with(i, write(root)), play: "" }, "answer");
    };
    const text = rotations.length > 1 ? `Adopt it for ${letter(i)}` : "Adopt this rotation";
    return button({ id: `adopt-${i}`, class: "primary" }, text, () => adopt().catch((error) => toast(reasonOf(error))));
  });
  return [
    ...adopters,
    button({ id: "own-play" }, adopters.length > 0 ? "Keep mine" : "Back to my rotation", () =>
      desk.reshape({ play: "" }, "answer"),
    ),
  ];
}
