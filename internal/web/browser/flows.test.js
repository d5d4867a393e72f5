import assert from "node:assert/strict";
import { combatLog } from "./fixtures.js";
import { test } from "./suite.js";

test("the answer follows typing", { everywhere: true }, async (p) => {
  await p.open("#v=1");
  await p.sees("#message", "Type a roll");
  await p.fill("#roll-0", "2d6 >= 12");
  await p.answers("1/36");
  await p.press("Backspace", "0");
  await p.answers("1/6");

  await p.fill("#roll-0", "1 + lukcy(d6)");
  await p.sees("#roll-0-mistake", "lucky");
  assert.equal(await p.text(".editor mark"), "lukcy");
  await p.fill("#roll-0", "lucky(d6)");
  await p.answers("4.4722"); // 161/36
  await p.until(() => !document.querySelector(".editor mark"));
});

test("a pasted AnyDice program runs", async (p) => {
  await p.open("#v=1");
  await p.fill("#roll-0", `function: spread S:s { result: 1@S - #S@S } output [spread 4d6] named "<b>wide"`);
  await p.answers("2261/648", "<b>wide", "run as AnyDice");
  await p.fill("#roll-0", "X: 3 output [higest X of 4d6]");
  await p.sees("#roll-0-mistake", "did you mean [highest ? of ?]");
  assert.equal(await p.text(".editor mark"), "[higest X of 4d6]");
  await p.open("#v=1&dialect=anydice&roll=output+[explode+d6]");
  await p.answers("301/72", "depth 2");
});

test("a simulation says so", async (p) => {
  await p.open("#v=1&roll=3d6&simulate=2,000");
  await p.answers("simulated: 2,000 runs from seed 1", "±");
  await p.fill("#simulate", "many");
  await p.sees("#message", "whole numbers");
});

test("a question that is refused can be simulated", async (p) => {
  const roll =
    "let a = 1..999; let b = 1..999; let c = 1..999; let d = 1..999; max(a * b, c * d) > a + b + c + d - a * c";
  await p.open(`#v=1&roll=${encodeURIComponent(roll)}`);
  await p.click("#use-simulate");
  await p.answers("simulated", "±");
});

test("sample rolls come again from their link, and afresh on request", async (p) => {
  await p.open("#v=1&roll=d1000000");
  await p.answers();
  await p.click("#ask-roll");
  await p.sees("[data-state=answered] #reroll");
  const first = await p.text("#body table");
  await p.reload();
  await p.answers();
  assert.equal(await p.text("#body table"), first);
  await p.click("#reroll");
  await p.until((first) => document.querySelector("#body table").innerText !== first, first);
});

test("the options of the command table have boxes", async (p) => {
  await p.open("#v=1&roll=adv(d6)");
  await p.click("#options summary");
  await p.fill("#digits", "9");
  await p.fill("#label", "mine");
  await p.answers("mine", "4.47222222"); // 161/36
  await p.fill("#roll-0", "param a = 1; param b = 1; a * b");
  await p.sees("#set-b");
  await p.click("#ask-best");
  await p.answers("36"); // ten points: 6 × 6
});

test("parameters become sliders", async (p) => {
  await p.open("#v=1");
  await p.fill("#roll-0", "param dc = 11; d20 >= dc");
  await p.answers("50%");
  await p.eval(() => document.querySelector("#slide-dc").focus());
  await p.press("ArrowRight", "ArrowRight");
  await p.answers("40%");
  await p.sees("#set-dc", "13");
  await p.fill("#set-dc", "20");
  await p.answers("5%", "95%");
});

test("charts give their values", async (p) => {
  await p.open("#v=1&roll=d4");
  await p.click("#add");
  await p.fill("#roll-1", "d5");
  await p.answers("d4", "d5");
  for (const [view, d4, d5] of [
    ["exactly", "25%", "20%"],
    ["at-least", "75%", "80%"],
    ["at-most", "50%", "40%"],
  ]) {
    await p.click(`#chart-${view}`);
    await p.answers();
    await p.hover("figure .hover + .hover"); // the outcome 2
    await p.sees(".tip", d4, d5);
  }
});

test("the keyboard alone will do", async (p) => {
  const tabTo = async (selector, key = "Tab") => {
    for (let i = 0; i < 40; i++) {
      await p.press(key);
      if (await p.eval((s) => document.activeElement.matches(s), selector)) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  };
  await p.open("#v=1");
  await p.sees("#roll-0");
  await tabTo("#roll-0");
  await p.type("2d4");
  await p.answers("2d4");
  await tabTo("#chart-exactly");
  await p.press("ArrowRight");
  await p.answers();
  await tabTo("figure");
  await p.press("Home", "ArrowRight");
  await p.sees(".tip", "93.75%"); // at least 3
  await tabTo("#view-drops", "Shift+Tab");
  await p.press("Enter");
  await p.sees("#chance");
});

test("builds side by side", async (p) => {
  await p.open("#v=1&view=builds&game=d3&skill=hit");
  await p.fill("#stat-0-damage", "200");
  await p.fill("#stat-0-chc", "50%");
  await p.fill("#stat-0-chd", "100%");
  await p.answers("300");
  await p.click("#add");
  await p.fill("#stat-1-chc", "-=5%");
  await p.fill("#stat-1-chd", "120%");
  await p.answers("300", "308"); // 200 (1 + 0.45 × 1.2)
  await p.click("#ask-explain");
  await p.answers("chc", "45%", "55%");
  await p.click("#ask-solve");
  await p.fill("#between", "5%..75%");
  await p.answers("30%"); // c = 1.2 (c - 0.05)

  await p.click("#game-bg3");
  await p.choose("#skill", "check");
  await p.click("#remove-2");
  await p.sees("#stat-0-dc");

  await p.open("#v=1&view=builds&game=bg3&skill=check&build=bonus%3D0%0Adc%3D11");
  await p.answers("50%");
  await p.click("#effect-0-advantage");
  await p.answers("75%");
});

test("sweeps and kills", async (p) => {
  await p.open("#v=1&roll=param+dc+%3D+11%3B+adv(d20)+>%3D+dc");
  await p.answers("75%");
  await p.click("#ask-sweep");
  await p.answers("99.75%", "9.75%"); // 1 - (1/20)² and 1 - (19/20)²
  await p.sees("#body > figure:first-child");
  await p.until(() => !document.querySelector("#slide-dc"));
  await p.click("#ask-odds");
  await p.fill("#set-dc", "20");
  await p.answers("9.75%");
  await p.click("#ask-sweep"); // it overrides the slider
  await p.answers("99.75%");
  await p.fill("#roll-0", "d2");
  await p.click("#ask-kill");
  await p.fill("#life", "3");
  await p.answers("2.25"); // two hits, and a third after 1 and 1
});

test("drops", async (p) => {
  await p.open("");
  await p.click("#view-drops");
  await p.answers("85.84%"); // 1 - (511/512)^1000
  await p.fill("#chance", "1/4");
  await p.fill("#tries", "2");
  await p.answers("43.75%");
  await p.fill("#copies", "2");
  await p.answers("6.25%");
  await p.fill("#copies", "0");
  await p.sees("#message", "“Drops wanted” takes a whole number");
});

test("a dropped log gets a verdict", { everywhere: true }, async (p) => {
  await p.open("");
  await p.answers();
  await p.drop({ "eqlog_Aldwyn_test.txt": combatLog(60_000, "Ember Dart") }); // past the limit for a body, and past one read
  await p.answers("60,000", "15,000", "25%");
  await p.fill("#model", "chance(25%)");
  await p.sees("[data-state=answered] .verdict", "Your counts fit");
  await p.fill("#model", "chance(30%)");
  await p.sees("[data-state=answered] .verdict", "do not fit");

  await p.reload();
  await p.sees("#message", "Choose “eqlog_Aldwyn_test.txt” again");
});

test("a chosen log gets a verdict", async (p) => {
  await p.open("#v=1&view=logs");
  await p.pick("input[type=file]", { "eqlog_Aldwyn_test.txt": combatLog(4000, "Ember Dart") });
  await p.answers("4,000", "1,000", "25%");
});

test("pasted counts get a verdict", async (p) => {
  await p.open("#v=1&view=logs");
  await p.click("#evidence-counts");
  await p.paste("#data", "0/10");
  await p.fill("#model", "chance(50%)");
  await p.answers("0.001953"); // 2/1024
  await p.sees("#parts > :first-child", "do not fit");
  await p.paste("#data", "crits;hits\n5000;10000");
  await p.sees("[data-state=answered] .verdict", "Your counts fit");
});

test("exports", async (p) => {
  await p.open("#v=1&roll=d4");
  await p.answers("2.5");
  for (const [button, what, want] of [
    ["#copy-wiki", "Wiki text", '{| class="wikitable'],
    ["#copy-markdown", "Markdown", "25% |"],
    ["#copy-csv", "CSV", "3,0.25,0.5,0.75"],
  ]) {
    await p.click("#export");
    const got = await p.copied(button, what);
    assert.ok(got.includes(want), `${what} lacks ${want}:\n${got}`);
  }

  await p.click("#export");
  const svg = await p.eval(
    (text) => {
      const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
      const root = parsed.querySelector("parsererror") ?? parsed.documentElement;
      return { root: root.localName, width: Number(root.getAttribute("width")) };
    },
    String(await p.saved("#save-svg", "luck.svg")),
  );
  assert.equal(svg.root, "svg");
  await p.click("#export");
  const file = await p.saved("#save-png", "luck.png");
  assert.equal(file.toString("latin1", 1, 4), "PNG");
  const png = await p.eval(async (base64) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const row = canvas.getImageData(0, Math.floor((height * 2) / 3), width, 1);
    return { width, colours: new Set(new Uint32Array(row.data.buffer)).size };
  }, file.toString("base64"));
  assert.equal(png.width, 2 * svg.width);
  assert.ok(png.colours >= 2, "the PNG has one colour across its bars");
});

test("a slow question can be stopped", async (p) => {
  const slow = "#v=1&roll=sum(20,+1..n)+>+n&ask=sweep&vary=n&over=10000..99999";
  await p.open("#v=1&roll=d6");
  await p.answers(); // the engine has loaded
  await p.follow(slow);
  await p.click("#stop");
  await p.sees("#message", "Stopped");
  await p.click("#again");
  await p.sees("#stop");
  await p.press("Escape");
  await p.sees("#message", "Stopped");

  // The page takes keys while it works, and the new question ends the old.
  await p.click("#again");
  await p.sees("#stop");
  await p.fill("#over", "1..3");
  await p.fill("#roll-0", "d8 > n");
  await p.answers("87.5%", "62.5%");
});
