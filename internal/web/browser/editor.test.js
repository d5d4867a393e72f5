import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "./suite.js";

const ALONE = { sites: ["editor"] };
const BUILD = { language: "yaml", file: "A.yaml" };
const LIST = ".cm-tooltip-autocomplete";

const GAME = {
  stats: [{ name: "crit_chance", title: "chance to crit" }],
  skills: [{ name: "big-hit", title: "one large hit" }],
  effects: [{ name: "battle-rage", title: "Battle Rage" }],
  actions: [{ name: "blade-dance", title: "Blade Dance" }],
  resources: [{ name: "blood", title: "blood" }],
};

/** Draws an editor with the id "box" in place of any other. What it reports goes to window.changes. */
async function draw(p, text, options = {}) {
  if (p.page.url() === "about:blank") await p.open("");
  const place = async (text, options, game) => {
    const { editor } = await import(new URL("js/editor.js", location).href);
    const usual = { id: "box", label: "The box", placeholder: "3d6", language: "luck", game: () => game };
    window.changes = [];
    window.box = editor({ ...usual, ...options }, text, (text) => window.changes.push(text));
    document.getElementById("place").replaceChildren(window.box.element);
    return document.getElementById("box").isContentEditable;
  };
  return p.eval(place, text, options, GAME);
}

/** Draws an editor, and waits until it is rich and has the keyboard at the end of its text. */
async function drawRich(p, text, options) {
  await draw(p, text, options);
  await p.eval(() => document.getElementById("box").focus());
  await p.sees("#box[contenteditable]:focus");
  await p.press("Control+End");
}

/** Keeps the rich editor from loading until window.release is called. */
async function holdBack(p) {
  await p.open("");
  await p.eval(() => {
    window.held = new Promise((resolve) => {
      window.release = resolve;
    });
  });
}

const texts = (p, selector) => p.eval((s) => [...document.querySelectorAll(s)].map((e) => e.textContent), selector);
const mark = (p, problem) => p.eval((problem) => window.box.mark(problem), problem);

/** Waits until the pieces of each kind are the given ones. */
async function colours(p, kinds) {
  const are = (kind, want) =>
    [...document.querySelectorAll(`.code .${kind}`)].map((e) => e.textContent).join(" ") === want;
  for (const [kind, want] of Object.entries(kinds)) await p.until(are, kind, want);
}

/** Asks for completions where a text has its last "|", and returns their labels. */
async function offered(p, text, options) {
  const at = text.lastIndexOf("|");
  const [before, after] = [text.slice(0, at), text.slice(at + 1)];
  await drawRich(p, before + after, options);
  await p.press(...Array(after.length).fill("ArrowLeft"), "Control+ ");
  await p.sees(LIST);
  return texts(p, ".cm-completionLabel");
}

/** Takes the first completion. The list ignores keys in its first moments, lest they were meant for the text. */
async function takeFirst(p, label) {
  await p.sees(`${LIST} li`, label);
  await sleep(100);
  await p.press("ArrowDown", "Enter");
}

test("the editor colours programs and builds", ALONE, async (p) => {
  await drawRich(p, 'let d6x = "if d4" # not 2d8\nif adv(d20) > 3 then 4d6kh3 else odd6');
  await colours(p, { keyword: "let if then else", call: "adv", label: '"if d4"', comment: "# not 2d8" });
  await p.paste("#box", '\\ two\nlines \\ loop N over {1..2} { output [highest N of 4d6] named "x" }');
  await colours(p, { keyword: "loop over output named", dice: "4d6", comment: "\\ two lines \\", call: "highest of" });
  assert.deepEqual(await texts(p, ".cm-gutters"), []);

  await drawRich(
    p,
    "game: d3 # or d4\neffects: [in-d8]\nroll: |\n  if hit then 2d6\nstats: {damage: 'adv(d12)'}",
    BUILD,
  );
  await colours(p, { key: "game effects roll stats damage", keyword: "if then", dice: "2d6 d12", comment: "# or d4" });
  await p.sees(".cm-gutters", "1 2 3 4 5");

  await drawRich(p, "let a = d6");
  await p.fill("#box", "(1 + (2))"); // over a colour, which must not breach the policy
  assert.equal(await p.text("#box"), "(1 + (2))");
  await p.until(() => document.querySelectorAll(".cm-matchingBracket").length === 2);
});

test("the editor completes a program", ALONE, async (p) => {
  await drawRich(p, "");
  await p.type("1 + unlu");
  await p.sees(LIST, "unlucky(x)");
  await takeFirst(p, "unlucky");
  await p.type("d6) * cri");
  await p.sees(LIST, "chance to crit");
  await takeFirst(p, "crit_chance");
  assert.equal(await p.text("#box"), "1 + unlucky(d6) * crit_chance");

  for (const [text, first] of [
    ["let hoard = 1; hoa|", "hoard"],
    ["def smite(level) = 1; smi|", "smite"],
    ["big|", "big_hit"],
    ["whi|", "while"],
    ["import d3 with batt|", "battle-rage"],
    ["output [expl|", "explode ?"],
    ["function: twice N:n { result: N } output [twi|", "twice ?"],
    ["SIDES: 6 output d SI|", "SIDES"],
  ]) {
    assert.equal((await offered(p, text))[0], first, text);
  }
});

test("the editor completes the keys and names that fit a place in YAML", ALONE, async (p) => {
  const pack = { language: "yaml", file: "pack.yaml" };
  for (const [text, want, options = BUILD] of [
    ["game: d3\nrot|", ["rotation"]],
    ["own_actions: {}\nown_|\nown_effects:", ["own_resources"]],
    ["stats:\n  |", ["crit_chance"]],
    ["stats: {damage: 1, |}", ["crit_chance"]],
    ["effects: [|]", ["battle-rage"]],
    ["own_effects:\n  mine: {}\neffects:\n  - |", ["battle-rage", "mine"]],
    ["own_actions:\n  jab:\n    cool|", ["cooldown"]],
    ["own_actions:\n  jab: {cost: {|", ["blood"]],
    ["own_actions:\n  jab: {}\nrotation:\n  - |", ["blade-dance", "if", "jab", "use"]],
    ["rotation:\n  - use: blade-d|", ["blade-dance"]],
    ["rotation:\n  - {use: jab, if: stacks(batt|", ["battle_rage"]],
    ["rotation:\n  - use: jab\n    if: 1 < time_|", ["time_left"]],
    ["procs:\n  - rider: |", ["false", "true"]],
    ["roll: |\n  let hoard = 1\n  hoar|", ["hoard"]],
    ["id: mine\nskil|", ["skills"], pack],
    ["stats:\n  might:\n    round: |", ["down", "none"], pack],
    ["stats:\n  might:\nskills:\n  jab:\n    formula: 2 * migh|", ["might"], pack],
  ]) {
    assert.deepEqual((await offered(p, text, options)).sort(), want, text);
  }
  await drawRich(p, "own_actions:\n  jab:\n    time: 1", BUILD);
  await p.press("Enter");
  await p.type("cool");
  await p.sees(LIST, "Seconds from landing");
  await takeFirst(p, "cooldown");
  assert.equal(await p.text("#box"), "own_actions:\n  jab:\n    time: 1\n    cooldown: ");
});

test("the editor takes no key that was not meant for it", ALONE, async (p) => {
  await drawRich(p, "");
  await p.eval(() => {
    window.escapes = 0;
    addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && window.escapes++);
  });
  await p.type('([{" "}]) + (luc');
  await p.sees(LIST, "lucky");
  await sleep(100);
  await p.press("Enter");
  await p.type("luc");
  await p.sees(LIST, "lucky");
  await p.press("Escape");
  assert.deepEqual([await texts(p, LIST), await p.eval(() => window.escapes)], [[], 0]);
  await p.press("Escape");
  assert.equal(await p.eval(() => window.escapes), 1);
  await p.press("Tab");
  await p.sees("#after:focus");

  await p.eval(() => {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      window.dropped = event.dataTransfer.files[0].text();
    });
  });
  await p.drop({ "log.txt": "a log" }, "#box");
  assert.equal(await p.eval(() => window.dropped), "a log");
  await sleep(100); // in which the editor would have read it too
  assert.equal(await p.text("#box"), '([{" "}]) + (luc\nluc');
  await p.sees('#box[role=textbox][aria-label="The box"][aria-describedby=box-mistake]');
});

test("either editor shows where a mistake lies", ALONE, async (p) => {
  const text = "game: d3\nroll: hit + lukcy(d6)";
  const place = { file: "A.yaml", line: 2, source: "hit + lukcy(d6)", start: 6, end: 11 };
  await holdBack(p);
  await draw(p, text, BUILD);
  assert.equal(await mark(p, { message: "no such function", place }), true);
  await p.sees("#box-mistake", "Line 2: no such function", "roll: hit + lukcy(d6)");
  assert.deepEqual(await texts(p, "#box-mistake mark"), ["lukcy"]);
  await p.sees("textarea[aria-invalid=true]");

  await p.eval(() => window.release());
  await p.sees("#box[aria-invalid=true] mark", "lukcy");
  assert.equal(await p.text("#box-mistake"), "Line 2: no such function");
  assert.equal(await mark(p, { message: "it ends", place: { ...place, start: 15, end: 15 } }), true);
  assert.deepEqual(await texts(p, "#box .cm-line:last-child mark"), [""]);
  assert.equal(await mark(p, { message: "of another build", place: { ...place, file: "B.yaml" } }), false);
  await p.until(() => !document.querySelector("mark") && document.getElementById("box-mistake").hidden);
  await p.sees("#box[aria-invalid=false]");
});

test("the editor becomes rich in the midst of typing", ALONE, async (p) => {
  await holdBack(p);
  await draw(p, "d6");
  await p.click("#box");
  await p.type(" + 19 + 3");
  await p.press(...Array(4).fill("ArrowLeft"), "Shift+ArrowLeft");
  await p.sees("textarea:focus");
  await p.eval(() => window.release());
  await p.sees("#box[contenteditable]:focus");
  await p.type("00");
  assert.equal(await p.eval(() => window.changes.at(-1)), "d6 + 100 + 3");
  await p.press("Control+z", "Control+z");
  assert.equal(await p.text("#box"), "d6");
});

test("the editor stays plain while an input method holds its text", { ...ALONE, browsers: ["chromium"] }, async (p) => {
  await holdBack(p);
  await draw(p, "");
  await p.click("#box");
  const session = await p.page.createCDPSession();
  await session.send("Input.imeSetComposition", { text: "ka", selectionStart: 2, selectionEnd: 2 });
  await p.eval(async () => {
    window.release();
    await import(new URL("js/rich.js", location).href);
  });
  await p.sees("textarea:focus", "ka");
  await session.send("Input.insertText", { text: "火" });
  await p.sees("#box[contenteditable]:focus");
  assert.equal(await p.text("#box"), "火");
});

test("the editor's undo outlives a redraw and a change from outside", ALONE, async (p) => {
  await drawRich(p, "d6");
  await p.type(" + 1");
  assert.equal(await draw(p, "d6 + 1"), true, "a later editor is rich at once");
  await p.eval(() => {
    window.box.set("2d6 + 1");
    document.getElementById("box").focus();
  });
  assert.deepEqual(await p.eval(() => window.changes), []);
  await p.type("0");
  await p.press("Control+z", "Control+z", "Control+z", "Control+Shift+Z");
  assert.deepEqual(await p.eval(() => window.changes), ["2d6 + 10", "2d6 + 1", "d6 + 1", "d6", "d6 + 1"]);

  await drawRich(p, "another text");
  await p.press("Control+z");
  assert.equal(await p.text("#box"), "another text");
});

test("a long text keeps its place in either editor", ALONE, async (p) => {
  const text = Array.from({ length: 200 }, (_, i) => `key${i}: ${i}`).join("\n");
  const set = (text) => p.eval((text) => window.box.set(text), text);
  await holdBack(p);
  await draw(p, text, BUILD);
  await p.eval(() => document.getElementById("box").scrollTo(0, 1000));
  await set(`${text}0`);
  assert.equal(await p.text("#box"), `${text}0`);
  assert.equal(await p.eval(() => document.getElementById("box").scrollTop), 1000);

  const lineInSight = async () => {
    await p.sees(".cm-line");
    await sleep(300); // it measures itself over a few frames
    return p.eval(() => Number(/\d+/.exec(document.elementFromPoint(300, 100).textContent)));
  };
  await p.eval(() => window.release());
  await mark(p, undefined);
  const line = await lineInSight();
  assert.ok(Math.abs(line - 51) <= 2, `it shows line ${line}`); // 1,070 pixels down, at 21 a line
  await set(`${text.replace("key1:", "first:")}0`);
  assert.equal(await lineInSight(), line);
  await draw(p, await p.text("#box"), BUILD);
  assert.equal(await lineInSight(), line);
});

test("an editor that has left the page no longer listens to it", { ...ALONE, browsers: ["chromium"] }, async (p) => {
  const session = await p.page.createCDPSession();
  const listeners = async () => {
    const { objectId } = (await session.send("Runtime.evaluate", { expression: "window" })).result;
    return (await session.send("DOMDebugger.getEventListeners", { objectId })).listeners.length;
  };
  await drawRich(p, "d6");
  const before = await listeners();
  for (let i = 0; i < 5; i++) await draw(p, "d6");
  assert.equal(await listeners(), before);
});

for (const [screen, theme] of [
  ["desktop", "light"],
  ["desktop", "dark"],
  ["phone", "light"],
  ["phone", "dark"],
]) {
  const browsers = theme === "dark" ? ["chromium"] : undefined;
  test(`the editor fits a ${screen}, ${theme}`, { ...ALONE, screen, theme, browsers }, async (p) => {
    const text = await readFile(new URL("../../../examples/mage.yaml", import.meta.url), "utf8");
    const fits = async (name, selector) => {
      const { left, right, wide, font, room } = await p.eval((selector) => {
        const { left, right } = document.querySelector(selector).getBoundingClientRect();
        const { scrollWidth: wide, clientWidth: room } = document.documentElement;
        return { left, right, wide, room, font: getComputedStyle(document.getElementById("box")).fontSize };
      }, selector);
      assert.ok(left >= 0 && right <= room && wide <= room, `${name} runs from ${left} to ${right} of ${wide}`);
      if (screen === "phone") assert.equal(font, "16px");
      await p.screenshot(name);
    };
    await holdBack(p);
    await draw(p, text, BUILD);
    await mark(p, { message: 'A.yaml:3: d3 has no stat "chd"' });
    await fits("editor-plain", "#box");
    await p.eval(() => window.release());
    await p.sees("#box mark", "chd");
    await p.click(".cm-line:nth-child(9)");
    await p.press("End", "Enter");
    await p.type("calm: {st");
    await p.sees(LIST, "stacks");
    await sleep(100);
    await p.press("ArrowDown");
    await fits("editor-rich", LIST);
  });
}

test("a plain build has a plain editor, which grows", { sites: ["server"] }, async (p) => {
  const height = () => p.eval(() => document.getElementById("roll-0").offsetHeight);
  await p.open("#v=1&roll=d6");
  await p.answers("3.5");
  const before = await height();
  await p.fill("#roll-0", "let a = d6\nlet b = 2\na + lukcy(b)");
  await p.sees("#roll-0-mistake", "Line 3", "did you mean lucky", "a + lukcy(b)");
  await p.sees("textarea#roll-0");
  assert.equal((await height()) - before, 2 * 24);
});

test("the site's editor is rich, and its completions reach the engine", { sites: ["static", "release"] }, async (p) => {
  await p.open("#v=1&roll=d6");
  await p.sees("#roll-0[contenteditable] .dice", "d6"); // once there is an answer, and without being touched
  await p.fill("#roll-0", "1 + lukcy(d6)");
  await p.sees("#roll-0 mark", "lukcy");
  await p.screenshot("editor-mistake");
  await p.press("Control+a");
  await p.type("unlu");
  await takeFirst(p, "unlucky");
  await p.type("d6)");
  await p.answers("2.5278"); // 91/36
  await p.click("#add");
  await p.sees("#roll-1[contenteditable]:focus");
  await p.click("#roll-0");
  await p.press("Control+z");
  await p.until(() => document.getElementById("roll-0").value !== "unlucky(d6)");
  await p.press("Control+Shift+Z");
  await p.answers("2.5278");
});
