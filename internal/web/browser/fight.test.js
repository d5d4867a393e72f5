import assert from "node:assert/strict";
import { encode } from "../page/js/link.js";
import { test } from "./suite.js";

// A hit deals 1.5 times its damage. A slam in every four seconds gives (450 + 3 × 150) / 4 = 225 a second.
const JABS = `# mine
game: d3
stats:
  chc: 50% # with the ring
  chd: 100%
own_actions:
  jab: {roll: hit, stats: {damage: 100}}
rotation: [jab]
`;
const SLAMS = JABS.replace(
  "rotation: [jab]",
  "  slam: {roll: hit, stats: {damage: 300}, cooldown: 4}\nrotation: [jab, slam]",
);

const fight = (yaml, rest) => encode({ view: "fight", yaml, ...rest });

async function add(p, id, value) {
  await p.choose(`#${id}-add`, value);
  await p.click(`#${id}-add-go`);
}

test("a fight is built with forms, and its text follows", async (p) => {
  await p.open(fight([JABS]));
  await p.sees(".verdict", "150");
  await p.fill("#own_actions-add", "Slam");
  await p.press("Enter");
  await p.fill("#own_actions-slam-roll", "hit");
  await add(p, "own_actions-slam", "stats");
  await add(p, "own_actions-slam-stats", "damage");
  await p.fill("#own_actions-slam-stats-damage", "300");
  await add(p, "own_actions-slam", "cooldown");
  await p.fill("#own_actions-slam-cooldown", "4");
  await add(p, "rotation", "slam");
  await p.click("#rotation-1-up");
  await p.answers("225", "50%");
  assert.equal(await p.text("#yaml"), SLAMS.replace("jab, slam", "slam, jab"));

  // A buff that a slam grants for two of every four seconds.
  await p.fill("#own_effects-add", "rage");
  await p.press("Enter");
  await p.fill("#own_effects-rage-duration", "2");
  await add(p, "own_effects-rage", "gives");
  await add(p, "own_effects-rage-gives", "chd");
  await p.fill("#own_effects-rage-gives-chd", "100%");
  await add(p, "own_actions-slam", "grants");
  await p.answers("237.5", "uptime", "rage 50%"); // one jab in four deals 200
  await p.fill("#rotation-0-if", "max(1, 2) < 0");
  await p.sees("[data-state=answered] .verdict", "150");
  await p.fill("#stats-chc", "70%");
  await p.sees("[data-state=answered] .verdict", "170");
  await p.sees("#yaml", "# mine", "chc: 70% # with the ring");
});

test("the forms follow the text, and wait while it is no YAML", async (p) => {
  await p.open(fight([JABS]));
  await p.paste("#yaml", SLAMS.replace("50%", "20%"));
  await p.sees("#stats-chc", "20%");
  await p.sees("#rotation-1", "slam");
  await p.answers("120");
  await p.paste("#yaml", "game: d3\nstats: {chc: 5");
  await p.sees("#unread");
  await p.sees("#yaml-mistake", "YAML");
  await p.paste("#yaml", JABS.replace("chd:", "chdd:"));
  await p.sees("#yaml-mistake", "chd");
});

test("any text in a box reaches the engine as that text", { sites: ["server"] }, async (p) => {
  await p.open(fight(["game: d3\nown_actions:\n  jab:\n    roll: d6\nrotation: [jab]"]));
  await p.sees("#rotation-0-if");
  const texts = [
    "a: b",
    "a #b",
    "[1, 2]",
    "{",
    "- 1",
    "-1",
    "null",
    "~",
    '"q"',
    "'",
    "a:",
    "a:b",
    "*a",
    "&a",
    "!",
    "é\\",
    "a ? b",
    "%",
  ];
  for (const text of texts) {
    const read = await p.eval(async (text) => {
      for (const id of ["rotation-0-if", "own_actions-jab-roll"])
        Object.assign(document.getElementById(id), { value: text }).dispatchEvent(new Event("input"));
      const body = JSON.stringify({ outline: "a", request: { files: { a: document.getElementById("yaml").value } } });
      const { outline } = await (await fetch("ask", { method: "POST", body })).json();
      return [outline?.items[1].items[0].items[0].text, outline?.items[2].items[0].items[1].text];
    }, text);
    assert.deepEqual(read, [text, text]);
  }
});

test("a fight shows its course and its stat weights, and compares A with B", async (p) => {
  await p.open(fight([JABS]));
  await p.sees("#extras figure");
  await p.sees("#extras", "The first minute", "What each stat is worth", "+0.67%"); // 1% of crit chance: 1/150
  await p.click("#add");
  await p.sees("#build-1:checked");
  await p.fill("#stats-chc", "65%");
  await p.sees("[data-state=answered] .verdict", "B deals 10% more than A");
  await p.click("#build-0");
  await p.sees("#stats-chc", "50%");
  await p.fill("#length", "10");
  await p.answers("1500", "1650");
});

test("one button finds the best play, and another adopts it", async (p) => {
  await p.open(fight([SLAMS]));
  await p.sees(".verdict", "150");
  await p.click("#best-play");
  await p.answers("225", "+50%");
  await p.click("#adopt-0");
  await p.sees("#rotation-0", "slam");
  await p.sees("#best-play");
  await p.sees(".verdict", "225");
  await p.sees("#yaml", "# with the ring");
  await p.back();
  await p.sees("#rotation-0", "jab");
  await p.follow(fight([JABS], { play: "best" }));
  await p.sees("#actions", "Back to my rotation");
  assert.doesNotMatch(await p.text("#actions"), /Adopt/);
});

test("each game starts with a fight, and mine is kept meanwhile", async (p) => {
  await p.open(fight([JABS]));
  await p.fill("#stats-chc", "10%");
  for (const game of ["bg3", "eq", "poe", "rs3"]) {
    await p.click(`#game-${game}`);
    await p.sees("#yaml", `game: ${game}`);
    await p.answers("damage a second");
  }
  await p.click("#game-d3");
  await p.answers("110");
});

test("a fight answers its other questions", async (p) => {
  await p.open(fight([JABS], { length: "3" }));
  await p.answers();
  await p.click("#ask-sweep");
  await p.answers("175"); // at 75%
  await p.click("#ask-solve");
  await p.fill("#equals", "130");
  await p.answers("30%");
  await p.click("#ask-roll");
  await p.answers("jab", "in 3 s");
  await p.click("#ask-program");
  await p.sees("[data-state=answered] #body pre");
});

test("a build's file opens, with its game, and saves as it stands", async (p) => {
  const pack = "format: 1\nid: mine\ntitle: Mine\nskills:\n  hit: {formula: 2d6}\n";
  const build = "game: mine.yaml\nroll: sum(2, hit)\n";
  await p.open("#v=1");
  await p.drop({ "hero.yaml": Buffer.from(`\ufeff${build.replaceAll("\n", "\r\n")}`, "utf16le") });
  await p.sees("#message", "Open “mine.yaml” too");
  await p.pick("#open-file", { "mine.yaml": Buffer.from(`# café\n${pack}`, "latin1") });
  await p.answers("14");
  await p.sees("#ask-kill");
  assert.equal(String(await p.saved("#save-yaml", "A.yaml")), build);
});

test("a fight is built, and played at its best, by the keyboard alone", async (p) => {
  const tabTo = async (id) => {
    for (let i = 0; i < 120; i++) {
      await p.press("Tab");
      if (await p.eval((id) => document.activeElement.id === id, id)) return;
    }
    assert.fail(`Tab never reaches ${id}`);
  };
  await p.open(fight([SLAMS]));
  await p.sees("#best-play");
  await tabTo("stats-chc");
  await p.type("0");
  await p.sees("[data-state=answered] .verdict", "100");
  await tabTo("best-play"); // through the editor
  await p.press("Enter");
  await p.sees("#adopt-0");
  await tabTo("adopt-0");
  await p.press("Enter");
  await p.sees("#rotation-0", "slam");
  await p.answers("150");
});

test("a sign shifts a fight's stat, and a break-even keeps the gap between builds", async (p) => {
  await p.open(fight([JABS]));
  await p.click("#add");
  await p.sees("#build-1:checked");
  await p.fill("#stats-chd", "+20%");
  await p.fill("#stats-chc", "-5%");
  await p.click("#stats-chc-reading button");
  await p.sees("#yaml", "chc: 50% - 5%", "chd: 100% + 20%");
  await p.answers("154");
  await p.click("#build-0");
  await p.sees("#build-0:checked");
  await p.click("#ask-solve");
  await p.sees("[data-state=answered] .verdict", "-20%"); // at 30%, as c = 1.2 (c - 0.05)
});

test("the questions follow the text, and an edit leaves a sweep at its best play", async (p) => {
  await p.open(fight(["game: d3\nroll: hit\nstats: {damage: 100}"], { ask: "kill", life: "1000" }));
  await p.answers();
  await p.paste("#yaml", SLAMS);
  await p.sees("#ask-program");
  await p.sees("[data-state=answered] .verdict", "150 damage a second");
  await p.follow(fight([SLAMS], { ask: "sweep", vary: "chd", over: "100%", play: "best" }));
  await p.answers("225");
  await p.fill("#stats-chc", "0");
  await p.answers("150"); // and not the rotation's 100
});

test("a rotation is never adopted into a build that it was not found for", async (p) => {
  await p.open(fight([SLAMS], { play: "best" }));
  await p.sees("#adopt-0");
  await p.eval(() => Object.assign(window, { stale: document.getElementById("adopt-0") }));
  await p.drop({ "other.yaml": JABS });
  await p.sees("[data-state=answered] #best-play");
  await p.eval(() => window.stale.click());
  await p.fill("#length", "10");
  await p.answers("1500");
  assert.equal(await p.text("#yaml"), JABS);
});
