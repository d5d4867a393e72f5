import assert from "node:assert/strict";
import { test } from "./suite.js";

const TRADE =
  "&view=builds&game=d3&skill=hit&build=damage%3D100%0Achc%3D50%25%0Achd%3D100%25&build=chc-%3D5%25%0Achd%2B%3D20%25";

const VIEWS = [
  ["dice", "&roll=3d6+%2B+bonus&roll=4d6kh3&set=bonus%3D1", "figure"],
  ["mistake", "&roll=2d6+%2B+lukcy(d8)", ".mistake"],
  ["sweep", "&roll=d20+>%3D+dc&roll=adv(d20)+>%3D+dc&ask=sweep&vary=dc&over=1..20", "figure"],
  ["grid", "&roll=d20+%2B+b+>%3D+dc&ask=sweep&vary=dc&over=10..20&vary2=b&over2=0..5", "figure"],
  ["kill", "&roll=2d6+%2B+3&roll=d12+%2B+3&ask=kill&life=59", "figure"],
  ["builds", "&view=builds&game=poe&skill=spark&build=crit_chance%3D30%25&build=%2Blucky-damage", "figure"],
  ["explain", `${TRADE}&ask=explain`, "figure"],
  ["solve", `${TRADE}&ask=solve&vary=chc&between=5%25..75%25`, "figure"],
  ["best", "&view=builds&game=eq&skill=nuke&build=damage%3D1000%0A%2Bspell-casting-fury&ask=best&choose=2", "table"],
  ["drops", "&view=drops&chance=1%2F512&tries=1000", "figure"],
  ["logs", "&view=logs", ".hint"],
  ["counts", "&view=logs&evidence=counts&data=2822/10907%0A531/2000&model=chance(26%25)", "figure"],
  ["gallery", "&view=gallery", ".shelf"],
];

for (const [screen, room] of [
  ["desktop", 1280],
  ["phone", 360],
]) {
  for (const theme of ["light", "dark"]) {
    // A theme moves nothing, so one browser is enough for the second.
    const browsers = theme === "dark" ? ["chromium"] : undefined;
    test(`every view fits a ${screen}, ${theme}`, { screen, theme, browsers }, async (p) => {
      await p.open("#v=1");
      const red = await p.eval(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
      assert.equal(red < 128, theme === "dark", `the background's red is ${red}`);
      for (const [name, link, ready] of VIEWS) {
        await p.follow(`#v=1${link}`);
        await p.sees(ready);
        const width = await p.eval(() => document.documentElement.scrollWidth);
        assert.ok(width <= room, `${name} is ${width} pixels wide`);
        await p.screenshot(name);
      }
    });
  }
}
