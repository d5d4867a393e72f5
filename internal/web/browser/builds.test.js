import assert from "node:assert/strict";
import { encode } from "../page/js/link.js";
import { cutOff, speaksPlainly } from "./checks.js";
import { test } from "./suite.js";

function builds(subject, texts, rest) {
  const [game, skill] = subject.split(":");
  return encode({ view: "builds", game, skill, build: texts.map((text) => text.replaceAll(" ", "\n")), ...rest });
}

const TRADE = ["damage=100 chc=50% chd=100%", "chc=45% chd=120%"]; // 150 and 154

test("a comparison opens with a verdict on A and B", { screen: "phone" }, async (p) => {
  await p.open(builds("d3:hit", TRADE));
  await p.sees("#verdict .verdict", "B deals 2.", "% more than A"); // 4/150
  await p.answers("+2.67%");
  assert.deepEqual(await cutOff(p), []);
  const legend = await p.eval(() => [...document.querySelectorAll("figure text")].map((text) => text.textContent));
  assert.ok(legend.includes("A") && legend.includes("B"), legend.join("|"));
  assert.doesNotMatch(await p.text("#parts"), /chc=|d3:hit/);
});

test("the best defence takes the least damage", async (p) => {
  const from = "absorbative\nlucky";
  await p.open(builds("rs3:taken", ["min=1000 max=1000"], { ask: "best", choose: "1", from }));
  await p.answers();
  const means = await p.eval(() =>
    [...document.querySelectorAll("#body td[data-name=mean]")].map((cell) =>
      Number(cell.textContent.replace(/,/g, "")),
    ),
  );
  assert.ok(means.length >= 2 && means[0] < means[1] && means[0] < 1000, String(means));
});

test("the best effects are those of my class, or those that I tick", async (p) => {
  await p.open(builds("eq:nuke", ["damage=1000 +spell-casting-fury"], { ask: "best", choose: "1", top: "100" }));
  await p.answers("first-spire-of-elements");
  await p.choose("#class", "wizard");
  await p.until(() => document.querySelector("[data-state=answered]") && !/spire.of.elements/i.test(answer.innerText));
  await p.click("#from summary");
  await p.click("#from-fierce-eye");
  await p.sees("[data-state=answered] .verdict", "Fierce Eye");
});

test("a note names the build that it is about", async (p) => {
  await p.open(builds("rs3:taken", ["min=1000 max=2000 +level-20", "+lucky:6 +level-20"]));
  await p.answers();
  const note = (await p.text(".notes")).split("\n").find((line) => line.includes("adds nothing"));
  assert.match(note, /\bA\b/);
  assert.doesNotMatch(note, /\bB\b/);
});

test("a break-even on a stat of both builds varies it in both, or as I choose", async (p) => {
  await p.open(builds("d3:hit", TRADE));
  await p.answers();
  await p.click("#ask-solve");
  await p.answers("varies in both", "30%"); // c = 1.2 (c - 0.05)
  await p.choose("#both", "");
  await p.answers("varies in A alone", "54%"); // c = 1.2 × 0.45
});

test("a chance to be lucky has a worth", async (p) => {
  await p.open(builds("poe:attack", ["min=1 max=2 crit_chance=0 lucky_chance=50%"], { ask: "weights" }));
  await p.answers();
  const row = (await p.text("#body table")).split("\n").find((line) => /lucky/.test(line));
  assert.match(row, /\+\d*\.\d*[1-9]\d*%/);
});

test("a plus sign shifts a stat, and a minus sign asks", async (p) => {
  await p.open(builds("d3:hit", [TRADE[0], ""]));
  await p.fill("#stat-1-chd", "+20%");
  await p.answers("160"); // 100 (1 + 0.5 × 1.2)
  await p.sees("#stat-1-chd-reading", "20% more than A's");
  await p.fill("#stat-1-chd", "-20%");
  await p.click("#stat-1-chd-reading button");
  await p.answers("140");

  await p.open(builds("d3:hit", ["chc=0", ""]));
  await p.fill("#stat-1-damage", "+20"); // before A has any
  await p.fill("#stat-0-damage", "100");
  await p.sees("[data-state=answered] .verdict", "B deals 20% more");

  await p.open(builds("d3:hit", [TRADE[0], "chd=+20%"])); // a link keeps its meaning
  await p.answers("110");
});

test("d8 for a weapon's sides is no roll of its sides", async (p) => {
  await p.open(builds("bg3:weapon", ["dice=1 sides=6"]));
  await p.answers("3.5");
  await p.fill("#stat-0-sides", "d8");
  await p.answers("4.5");
});

test("a rule that reads life brings fields for it", async (p) => {
  await p.open(builds("poe:taken", ["min=1 max=2"]));
  await p.answers("1.5");
  await p.click("#effect-0-loris-lantern"); // hits are unlucky at half life or less
  await p.fill("#stat-0-max_life", "100");
  await p.fill("#stat-0-life", "50");
  await p.answers("1.25");
  await p.fill("#stat-0-life", "51");
  await p.answers("1.5");
  await p.click("#ask-kill");
  await p.answers("Life starts at the target's");
});

test("an effect's caption follows its rank", async (p) => {
  await p.open(builds("rs3:hit", ["min=1000 max=1000"]));
  await p.choose("#effect-0-biting", "3");
  await p.sees("#gives-biting", "6%"); // 2% a rank
  await p.choose("#effect-0-biting", "1");
  await p.sees("#gives-biting", "2%");
});

test("an empty field is asked for by its name", async (p) => {
  await p.open("#v=1");
  await p.fill("#roll-0", "d20 + bonus >= ac");
  await p.sees("#message", "Fill in “bonus” and “ac”");
  await p.fill("#set-bonus", "5");
  await p.sees("#message", "Fill in “ac”");
  await p.sees("#set-ac.wanted");
  await p.fill("#set-ac", "16");
  await p.answers("50%");

  await p.follow(builds("d3:hit", []));
  await p.sees("#message", "Fill in “");
  await p.sees("#stat-0-damage.wanted");
});

test("errors name fields, and never flags", async (p) => {
  await p.open(builds("d3:hit", TRADE, { ask: "sweep", vary: "chc", over: "9%..1%" }));
  await p.sees("[data-state=problem] #message", "“Vary”");
  await p.follow(builds("d3:hit", [TRADE[0], "chd=1+*2"]));
  await p.sees("[data-state=problem] #message", "In “Critical hit damage, build B”");
  const fight = "game: d3\nown_actions: {jab: {roll: hit, stats: {damage: 1}}}\nrotation: [jab]";
  for (const link of [
    builds("d3:hit", TRADE, { ask: "solve", vary: "nothing", between: "1..2" }),
    builds("d3:hit", [TRADE[0]], { ask: "solve", vary: "chc", between: "0..1" }),
    builds("d3:hit", TRADE, { ask: "kill", life: "-5" }),
    builds("d3:hit", TRADE, { ask: "best", choose: "99" }),
    builds("d3:hit", TRADE, { ask: "best", spend: "5" }),
    builds("d3:hit", TRADE, { ask: "plan", fight: "soon" }),
    builds("d3:hit", TRADE, { ask: "plan", fight: "60", use: "chc+=5%" }),
    builds("d3:hit", ["damage=1 +nothing"]),
    builds("d3:nothing", TRADE),
    builds("nothing:hit", TRADE),
    encode({ roll: ["d6"], ask: "weights" }),
    encode({ roll: ["d6"], ask: "best" }),
    encode({ roll: ["d6"], ask: "roll", n: "99999999" }),
    encode({ roll: ["d6"], simulate: "10", exact: "yes" }),
    encode({ view: "fight", yaml: [fight], ask: "kill", life: "5" }),
    encode({ view: "fight", yaml: [fight], length: "5", life: "5" }),
    encode({ view: "fight", yaml: ["id: a\nskills: {}"] }),
    encode({ view: "drops", chance: "1/5", got: "3" }),
    encode({ view: "logs", evidence: "rolls", model: "d6", data: "a,b\n1,2\n3,4" }),
    encode({ view: "logs", evidence: "counts", model: "d6", data: "1/2" }),
    encode({ view: "logs", evidence: "samples", model: "5%", rival: "6%", within: "1%" }),
  ]) {
    await p.follow(link);
    await p.until((link) => location.hash === link && document.querySelector("[data-state=problem]") !== null, link);
    await speaksPlainly(p);
  }
});

test("a plan of buffs", async (p) => {
  await p.open(builds("d3:hit", ["damage=100 chc=0 chd=100%"]));
  await p.answers();
  await p.click("#ask-plan");
  await p.sees("[data-state=answered] #use");
  await p.fill("#fight", "60");
  await p.fill("#use", "chc+=50%@10\nchd+=100%@10");
  await p.answers("1000"); // together, 10 s of 100 × 0.5 × 2; apart, half of that
});

test("a game of my own serves builds and fights, and travels in the link", async (p) => {
  const pack =
    "format: 1\nid: mine\ntitle: Mine\nstats:\n  power: {default: 3}\nskills:\n  hit: {formula: power * d6}\n";
  await p.open("#v=1&view=builds");
  await p.click("#own-game");
  await p.paste("#pack", pack.replace("power *", "powr *"));
  await p.sees("#pack-mistake", "power");
  await p.drop({ "mine.yaml": pack });
  await p.answers("Mine", "power");
  await p.click("#use-in-builds");
  await p.fill("#stat-0-power", "4");
  await p.answers("14");
  const link = await p.copied("#copy-link", "Link");
  await p.elsewhere(async (other) => {
    await other.open(link);
    await other.answers("14");
  });
  await p.click("#view-games");
  await p.paste("#pack", pack.replace("d6", "d2"));
  await p.click("#view-builds");
  await p.click("#update-game");
  await p.answers("A averages 6");
  await p.click("#view-fight");
  await p.click("#game-mine");
  await p.answers("4.5");
});
