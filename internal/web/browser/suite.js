// Gathers the tests, and decides in which browsers and on which sites each runs.

import { after, describe, it } from "node:test";
import { BROWSERS } from "./browsers.js";
import { end } from "./lifetime.js";
import { SITES, WHOLE } from "./sites.js";
import { withTab } from "./tab.js";

const USUAL = ["chromium-server", "firefox-static", "chromium-release"];

const tests = [];

/**
 * Adds a test, whose body is given a Tab with storage of its own. The options may be left out:
 *   browsers, sites  the only ones where the test makes sense
 *   everywhere       run it on every pair of those, and not only on the usual pairs
 *   screen, theme    "desktop" or "phone"; "light" or "dark"
 */
export function test(name, ...rest) {
  const [body, options = {}] = rest.reverse();
  tests.push({ name, body, ...options });
}

function pairsOf({ browsers = Object.keys(BROWSERS), sites = WHOLE, everywhere }) {
  const all = browsers.flatMap((browser) =>
    sites.filter((site) => site in SITES).map((site) => ({ browser, site, pair: `${browser}-${site}` })),
  );
  const chosen = process.env.LUCK_ON?.split(",");
  if (chosen) return all.filter((p) => ["all", p.browser, p.site, p.pair].some((word) => chosen.includes(word)));
  const usual = all.filter(({ pair }) => USUAL.includes(pair));
  return everywhere || usual.length === 0 ? all : usual;
}

/** Runs the tests whose names match. The browsers work at once, each on one test at a time. */
export function run(pattern) {
  const runs = tests
    .filter(({ name }) => pattern.test(name))
    .flatMap((test) => pairsOf(test).map((pair) => ({ ...test, ...pair })))
    .sort((a, b) => (a.site === "static") - (b.site === "static")); // it takes the longest to build
  if (runs.length === 0) throw new Error(`no test matches ${pattern} and LUCK_ON`);
  describe("the page", { concurrency: true }, () => {
    after(end);
    for (const browser of new Set(runs.map((run) => run.browser))) {
      describe(browser, { concurrency: 1 }, () => {
        for (const { name, body, ...where } of runs.filter((run) => run.browser === browser)) {
          it(`${name} (${where.pair})`, () => withTab(where, body));
        }
      });
    }
  });
}
