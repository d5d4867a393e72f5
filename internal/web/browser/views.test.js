import assert from "node:assert/strict";
import { encode } from "../page/js/link.js";
import { FIRST } from "../page/js/questions.js";
import { cutOff } from "./checks.js";
import { test } from "./suite.js";

const TRADE =
  "&view=builds&game=d3&skill=hit&build=damage%3D100%0Achc%3D50%25%0Achd%3D100%25&build=chc-%3D5%25%0Achd%2B%3D20%25";

const RUNS = "effects,crits,hits\n,531,2000\nfierce-eye,707,2000\nfirst-spire-of-elements+fierce-eye,1161,2000";
const SHEET = `Who,Roll,Total\n${Array.from({ length: 60 }, (_, i) => `${i % 7 ? "Ann" : "Bo"},${(i % 6) + 1},${i}`).join("\n")}`;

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
  ["runs", `&view=logs&evidence=counts&model=eq:crit&rule=crit_chance&data=${encodeURIComponent(RUNS)}`, "table"],
  ["rolls", `&view=logs&evidence=rolls&model=d6&column=Roll&data=${encodeURIComponent(SHEET)}`, "[data-column]"],
  ["samples", "&view=logs&evidence=samples&model=56%25&rival=57%25", ".verdict"],
  ["plan", `${TRADE}&ask=plan&fight=120&use=chc%2B%3D30%25@20/60`, "table"],
  ["roll", "&roll=4d6kh3&ask=roll&n=6", "#reroll"],
  ["fight", encode(FIRST.fight).slice(4), "#extras table"],
  ["best-play", `${encode(FIRST.fight).slice(4)}&play=best`, "#adopt-0"],
  ["games", "&view=games&game=d3", "table"],
  ["pack", "&view=games&pack=format:+1%0Aid:+mine%0Atitle:+Mine%0Askills:%0A++hit:+{formula:+2d6}", "table"],
  ["saved", "&view=saved", "#export-all"],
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
        await p.until(() => !document.querySelector("#answer[aria-busy]"));
        await p.sees(ready);
        const width = await p.eval(() => document.documentElement.scrollWidth);
        assert.ok(width <= room, `${name} is ${width} pixels wide`);
        await p.screenshot(name);
        if (screen === "phone") assert.deepEqual(await cutOff(p), [], `${name} has cells off the screen`);
      }
    });
  }
}
