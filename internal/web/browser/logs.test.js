import assert from "node:assert/strict";
import { appendFile, readFile } from "node:fs/promises";
import { encode } from "../page/js/link.js";
import { cutOff, speaksPlainly } from "./checks.js";
import { combatLog } from "./fixtures.js";
import { test } from "./suite.js";

const logs = (fields) => encode({ view: "logs", ...fields });
const example = (name) => readFile(new URL(`../../../examples/logs/${name}`, import.meta.url));
const says = (p, ...texts) => p.sees("[data-state=answered] .verdict", ...texts);

test("typed counts say whether EverQuest's buffs add, whatever an example left", { screen: "phone" }, async (p) => {
  await p.open(logs({ evidence: "counts", model: "chance(5%)", stats: "crit_chance=26%", with: "fierce-eye" }));
  await p.choose("#game", "eq");
  // From 40%: Fierce Eye adds 10 points, and the spire 21.
  for (const [i, [crits, ...buffs]] of [
    ["800"],
    ["1000", "fierce-eye"],
    ["1420", "fierce-eye", "first-spire-of-elements"],
  ].entries()) {
    if (i > 0) await p.click("#add-run");
    await p.fill(`#crits-${i}`, crits);
    await p.sees("#message", "Give the crits and the hits");
    await p.fill(`#hits-${i}`, "2,000");
    for (const buff of buffs) {
      await p.choose(`#buffs-${i}-add`, buff);
      await p.click(`#buffs-${i}-add-go`);
    }
  }
  await says(p, "The buffs add");
  assert.deepEqual(await cutOff(p), []);
  await p.fill("#stats", "crit_chance=40%");
  await p.click("#aim-check");
  await says(p, "fit");
  await p.answers("1,420", "2,000", "agrees");
  assert.deepEqual(await cutOff(p), []);
});

test("a log that has grown is read again, or asked for again", async (p) => {
  const name = "eqlog_Aldwyn_test.txt";
  await p.open(logs());
  const [path] = await p.pick("#file", { [name]: combatLog(400, "Ember Dart") });
  await p.answers("400");
  await new Promise((resolve) => setTimeout(resolve, 1100)); // some systems keep a file's time to the second
  await appendFile(path, combatLog(400, "Ember Dart"));
  await p.paste("#model", "chance(25%)");
  await p.until(() => /has changed since you chose it|agrees/.test(answer.innerText));
  await (await p.page.$("#file")).uploadFile(path);
  await p.answers("800", "agrees");
});

test("rolls are read however they are pasted", async (p) => {
  const tally = (count) => Array.from({ length: 20 }, (_, i) => `${i + 1},${count}`).join("\n");
  await p.open(logs({ evidence: "rolls", model: "d20" }));
  for (const [text, count] of [
    ["3, 17, 20", 3],
    ["3 17 20 4", 4],
    ["3,17,20,4,9", 5],
    ["face,count\n3,2\n17,4", 6],
    [tally(25), 500],
  ]) {
    await p.paste("#data", text);
    await p.answers();
    await p.sees("#body td[data-name=of]", String(count));
  }
  await p.paste("#data", tally(7)); // which could also be twenty numbered rolls
  await p.click("#use-tally");
  await p.sees("[data-state=answered] #body td[data-name=of]", "140");
});

test("rolls that alternate are called suspect", async (p) => {
  const data = Array.from({ length: 200 }, (_, i) => ((i >> 1) % 10) + 1 + 10 * (i % 2)).join("\n");
  await p.open(logs({ evidence: "rolls", model: "d20", data }));
  await says(p, "order is suspect");
});

test("a spell's crit chance is checked against spells alone", async (p) => {
  const melee = "[Tue Mar 04 20:14:58 2025] You slash a bog rat for 50 points of damage.\n".repeat(600);
  await p.open(logs({ model: "eq:crit", stats: "crit_chance=25%" }));
  await p.drop({ "eqlog_Aldwyn_test.txt": combatLog(400, "Ember Dart") + melee });
  await p.answers("400", "agrees");
  assert.doesNotMatch(await p.text("#body"), /1,000|disagrees/);
  await p.answers("Only the log's spell hits");
});

test("several logs are all read, and so is a very long text", async (p) => {
  await p.open(logs());
  await p.drop({
    "eqlog_Aldwyn_a.txt": combatLog(400, "Ember Dart"),
    "eqlog_Aldwyn_b.txt": combatLog(300, "Ember Dart"),
  });
  await p.answers("700", "175");
  await p.click("#evidence-counts");
  await p.sees("#message", "Choose one of these 2 files");

  await p.follow(logs());
  await p.paste("#data", combatLog(12_000, "Ember Dart")); // past the limits of a link and of a request
  await p.answers("12,000", "3,000");
  await p.sees(".picker", "too long to keep");
});

test("a file of the wrong kind is told for what it is", async (p) => {
  await p.open(logs({ evidence: "counts", model: "chance(25%)" }));
  await p.drop({ "shot.png": await readFile(new URL("../../../docs/img/web.png", import.meta.url)) });
  await p.sees("#message", "picture", "counts");
  await p.drop({ "eqlog_Aldwyn_test.txt": combatLog(40, "Ember Dart") });
  await p.sees("#message", "combat log", "counts");
  await speaksPlainly(p);
});

test("3 in 400 against 1 in 512 gets one verdict, with the statistics underneath", async (p) => {
  await p.open(logs({ evidence: "counts", model: "1 in 512", data: "3/400" }));
  await says(p, "not fit"); // three or more come 4.5% of the time
  assert.doesNotMatch(await p.text("#verdict"), /p =|interval|chi/);
  await p.click("#show-statistics");
  await p.sees(".statistics", "disagrees");
  assert.doesNotMatch(await p.text("#parts"), /\bagrees|too little data/);
});

test("a sheet's columns and rows are picked from menus", async (p) => {
  await p.open(logs({ evidence: "rolls", model: "d20" }));
  await p.drop({ "campaign.csv": await example("campaign.csv") });
  await p.sees("#message", "several columns", "“Column of results”");
  await p.sees("[data-column=Die]");
  await p.choose("#column", "Natural");
  await p.choose("[data-column=Die]", "d20");
  await p.sees("[data-state=answered] #body td[data-name=of]", "120");
  await speaksPlainly(p);
});

test("a wish history is checked, a banner at a time", async (p) => {
  await p.open(logs());
  await p.click("#evidence-wishes");
  await p.sees("#gaps", "rarity=5");
  await p.drop({ "wishes.json": await example("wishes.json") });
  await p.sees("#message", "several banners");
  await p.choose("[data-column=banner]", "301");
  await p.answers("362 of its 430 rows");
  await speaksPlainly(p);
});

test("World of Warcraft's log is read", async (p) => {
  await p.open("#v=1");
  await p.drop({ "WoWCombatLog.txt.gz": await example("WoWCombatLog-synthetic.txt.gz") });
  await says(p, "crits");
  await speaksPlainly(p);
});

test("how many hits a test needs", async (p) => {
  await p.open(logs());
  await p.click("#evidence-samples");
  await p.fill("#model", "50%");
  await p.fill("#rival", "");
  await p.fill("#within", "1%");
  await p.answers("9,604"); // 1.96² × 0.25 / 0.01²
});

test("a rate is estimated from counts", async (p) => {
  await p.open(logs({ evidence: "counts", data: "300/1000" }));
  await p.click("#aim-value");
  await says(p, "30%");
});

test("a game's log is never judged against stats that I did not give, and those that I gave are kept", async (p) => {
  await p.open(logs());
  await p.drop({ "eqlog_Aldwyn_test.txt": combatLog(400, "Ember Dart") });
  await p.answers();
  await p.choose("#game", "eq");
  await says(p, "crit_chance", "25%");
  await p.click("#aim-check");
  await p.sees("#message", "finish crit_chance=");
  await p.fill("#stats", "crit_chance=25%");
  await says(p, "Your counts fit");
  await p.choose("#game", "poe");
  await p.sees("#model", "poe:");
  await p.choose("#game", "eq");
  await p.sees("#stats", "crit_chance=25%");
  await says(p, "Your counts fit");
});
