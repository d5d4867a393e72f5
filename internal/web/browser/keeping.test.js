// Nothing that is typed is lost.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "./suite.js";

test("a roll outlasts another view and a reload", async (p) => {
  await p.open("");
  await p.fill("#roll-0", "7d8");
  await p.click("#view-drops");
  await p.sees("#chance");
  await p.reload();
  await p.click("#view-dice");
  await p.sees("#roll-0", "7d8");
  await p.answers("31.5");
  await p.open("");
  await p.sees("#roll-0", "7d8");
});

test("the last keys outlast a reload, and Back, that come before the address has them", async (p) => {
  await p.open("#v=1&roll=d6");
  await p.answers("3.5");
  await p.eval(() => {
    history.replaceState = () => {}; // as if its time had not come
  });
  await p.fill("#roll-0", "d100");
  await p.back();
  await p.answers("3.5");
  await p.sees("#resume");
  await p.back(-1);
  await p.sees("#roll-0", "d100");
  await p.reload();
  await p.answers("50.5");
});

test("builds outlast a change of game, of skill and of view", async (p) => {
  const areBack = async () => {
    await p.sees("#stat-0-damage", "321");
    await p.sees("#stat-1-chc", "44%");
    await p.sees("#formula", "2 * hit");
  };
  await p.open("#v=1&view=builds&game=d3&skill=hit&formula=hit");
  await p.fill("#formula", "2 * hit");
  await p.fill("#stat-0-damage", "321");
  await p.click("#add");
  await p.fill("#stat-1-chc", "44%");
  await p.click("#game-bg3");
  await p.fill("#stat-0-dice", "7");
  await p.click("#game-d3");
  await areBack();
  await p.choose("#skill", "crit");
  await p.fill("#stat-1-chc", "9%");
  await p.choose("#skill", "hit");
  await areBack();
  await p.click("#game-bg3");
  await p.sees("#stat-0-dice", "7");
  await p.click("#game-d3");
  await p.fill("#stat-0-chd", "70%");
  await p.click("#view-logs");
  await p.reload();
  await p.click("#view-builds");
  await areBack();
});

test("work that an example has replaced is still listed", async (p) => {
  await p.open("#v=1");
  await p.fill("#roll-0", "9d4");
  await p.click(".example");
  await p.fill("#roll-0", "2d10");
  await p.click("#afresh");
  await p.sees("#message", "Type a roll");
  await p.click("#view-saved");
  await p.sees("#drafts", "9d4", "2d10");
  await p.click("#drafts li:last-child .open");
  await p.answers("22.5");
});

test("named builds are kept, exported and imported", async (p) => {
  const saveAs = async (p, name) => {
    await p.click("#save");
    await p.fill("#save-name", name);
    await p.press("Enter");
    await p.sees("#toast", "under Saved");
  };
  await p.open("#v=1&view=builds&game=d3&skill=hit&build=damage%3D200%0Achc%3D50%25%0Achd%3D100%25");
  await saveAs(p, "<b>Ann's</b>");
  await p.open("#v=1&view=saved");
  await p.sees("#named", "<b>Ann's</b>");
  const file = await p.saved("#export-all", "luck-builds.json");
  await p.click("#remove-saved-0");
  await p.press("Enter"); // undo
  await p.reload();
  await p.sees("#named", "Ann's");

  await p.elsewhere(async (other) => {
    await other.open("#v=1&roll=d8");
    await saveAs(other, "<b>Ann's</b>");
    await other.click("#view-saved");
    await other.pick("#import", { "luck-builds.json": file });
    await other.sees("#named", "<b>Ann's</b> (2)", "Dice: d8");
    await other.pick("#import", { "luck-builds.json": file });
    await other.sees("#toast", "here already");
    await other.pick("#import", { "other.json": "[1]" });
    await other.sees("#toast", "not a file of saved builds");
    await other.click("#named .open");
    await other.answers("300");
  });
});

test("what version 1 stored still opens", async (p) => {
  const stored = JSON.parse(await readFile(new URL("testdata/storage-v1.json", import.meta.url)));
  await p.open("#v=1&view=saved");
  await p.eval((items) => Object.assign(localStorage, items), stored.browser);
  await p.open("");
  await p.answers("17.5");
  await p.click("#view-saved");
  await p.pick("#import", { "luck-builds.json": JSON.stringify(stored.file) });
  await p.sees("#named", "kept", "exported", "needs a newer version");
  await p.click("#named .open");
  await p.answers("6.5");
});

test("a browser that keeps nothing says so", async (p) => {
  await p.open("#v=1");
  await p.eval(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await p.fill("#roll-0", "d8");
  await p.answers("4.5");
  await p.sees("#unkept", "not keeping");
  assert.match(await p.eval(() => location.hash), /roll=d/);
});

test("two tabs keep their own drafts", async (p) => {
  await p.open("#v=1&view=builds&game=d3&skill=hit");
  await p.fill("#stat-0-damage", "111");
  const second = await p.page.browserContext().newPage();
  await second.goto(p.url);
  await (await second.waitForSelector("#stat-0-damage")).type("2");
  await second.close();
  await p.click("#game-bg3");
  await p.sees("#stat-0-dice");
  await p.click("#game-d3");
  await p.sees("#stat-0-damage");
  assert.equal(await p.text("#stat-0-damage"), "111");
});
