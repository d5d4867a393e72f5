import assert from "node:assert/strict";
import { cutOff, gallery, speaksPlainly } from "./checks.js";
import { test } from "./suite.js";

test("on a phone, each example shows its question, its verdict and all its columns", { screen: "phone" }, async (p) => {
  const links = await gallery(p);
  for (const game of ["bg3", "d3", "eq", "poe", "rs3"]) assert.ok(links.join(" ").includes(`&game=${game}`), game);
  for (const link of links) {
    const card = `.shelf a[href="${link}"]`;
    await p.sees(card);
    const title = await p.text(`${card} b`);
    await p.click(card);
    await p.sees("[data-state=answered] .verdict");
    await p.sees("#title", title);
    const [top, bottom] = await p.eval(() => [
      document.querySelector("#title").getBoundingClientRect().top,
      document.querySelector(".verdict").getBoundingClientRect().bottom - innerHeight,
    ]);
    assert.ok(top >= 0 && bottom <= 0, `“${title}” starts at ${top}, and its verdict ends ${bottom} below the screen`);
    assert.deepEqual(await cutOff(p), [], title);
    await p.press("Escape"); // a fight's extras may take a while
    await speaksPlainly(p);
    await p.click("#view-gallery");
  }
});

test("each example of a build answers every other question", { sites: ["server"] }, async (p) => {
  for (const link of (await gallery(p)).filter((link) => link.includes("view=builds"))) {
    for (const ask of ["sweep", "solve"]) {
      await p.follow(link);
      await p.answers();
      await p.click(`#ask-${ask}`);
      await p.until((ask) => location.hash.includes(`ask=${ask}`), ask);
      await speaksPlainly(p);
      assert.equal(await p.text("#message"), "", `${ask} of ${decodeURIComponent(link)}`);
      await p.sees("[data-state=answered] .verdict");
      await p.follow("#v=1&view=gallery");
    }
  }
});
