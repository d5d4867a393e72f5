import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { combatLog } from "./fixtures.js";
import { test } from "./suite.js";

test("a shared link opens afresh", async (p) => {
  const roll = `show "½ & more": d6 * k + 1`;
  await p.open("#v=1");
  await p.paste("#roll-0", roll);
  await p.fill("#set-k", "3");
  await p.answers("11.5");
  await p.click("#chart-at-most");
  const link = await p.copied("#copy-link", "Link");

  await p.elsewhere(async (other) => {
    await other.open(link);
    await other.answers("½ & more", "11.5");
    await other.sees("#roll-0", roll);
    await other.sees("#set-k", "3");
    await other.sees("#chart-at-most:checked");
  });
});

test("stored links still open", async (p) => {
  const stored = await readFile(new URL("testdata/links-v1.txt", import.meta.url), "utf8");
  await p.open("#v=1");
  for (const entry of stored.trim().split("\n\n").slice(1)) {
    const [link, ...texts] = entry.split("\n");
    await p.follow(link);
    await p.answers(...texts);
  }
});

test("back and forward", async (p) => {
  await p.open("#v=1&roll=d6");
  await p.answers("3.5");
  await p.paste("#roll-0", "d100");
  await p.answers("50.5");
  await p.click("#view-drops");
  await p.sees("#chance");
  await p.back();
  await p.sees("#roll-0", "d100");
  await p.answers("50.5");
  await p.back();
  await p.sees("#roll-0", "d6");
  await p.answers("3.5");
  await p.back(-2);
  await p.sees("#chance", "1/512");
});

test("a bad link says why", async (p) => {
  await p.open("#v=2&roll=d6");
  await p.sees("#bad-link", "newer version");
  await p.click(".shelf a");
  await p.answers();
  await p.until(() => document.querySelector("#bad-link").hidden);
});

// markup would make elements of the class "injected", in HTML or in SVG. Its
// handler would also show in the console, as a breach of the policy.
const markup = `</text></title></textarea><img class='injected' src='x' onerror='alert(1)'/>`;

async function showsMarkupAsText(p, selector) {
  await p.sees(selector, markup.slice(0, 20));
  const injected = await p.eval(() => document.querySelector(".injected, parsererror") !== null);
  assert.ok(!injected, `markup became elements at ${p.page.url()}`);
}

test("markup in a link stays text", async (p) => {
  const m = encodeURIComponent(markup);
  await p.open("#v=1");
  for (const [fields, selector] of [
    [`roll=show+"${m}":+d6&roll=d8`, "[data-state=answered] figure svg"],
    [`roll=if+d2+>+1+then+"${m}"+else+"b"`, "[data-state=answered] figure svg"],
    [`roll=${m}`, ".editor :has(> mark)"],
    [`roll=d6%2Bk&set=k%3D${m}`, "#set-k"],
    [`view=builds&game=${m}`, "[data-state=problem] #message"],
    [`view=builds&game=d3&skill=${m}`, "#skill"],
    [`view=builds&game=d3&skill=hit&build=damage%3D${m}`, "#stat-0-damage"],
    [`view=drops&chance=${m}`, "[data-state=problem] #message"],
    [`view=logs&file=${m}`, "#message"],
    [
      `view=logs&evidence=counts&model=chance(1/2)&data=label,crits,hits%0A${m},1,2%0Ab,2,4`,
      "[data-state=answered] #parts",
    ],
    [`${m}=1`, "#bad-link"],
  ]) {
    await p.follow(`#v=1&${fields}`);
    await showsMarkupAsText(p, selector);
  }
});

test("markup in a log stays text", async (p) => {
  await p.open("#v=1&view=logs&by=spell");
  await p.drop({ "eqlog_Aldwyn_test.txt": combatLog(40, markup) + combatLog(40, "Ember Dart") });
  await showsMarkupAsText(p, "[data-state=answered] #parts");
  await p.fill("#model", "chance(25%)");
  await showsMarkupAsText(p, "[data-state=answered] figure svg");
});
