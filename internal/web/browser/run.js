// Tests the page in headless browsers: npm run browser [-- PATTERN]
//
// PATTERN is a regular expression for the tests' names. Most tests run twice: in Chromium on "luck serve" from a plain
// build, and in Firefox on the static site. Those of the editor have a site of their own, "editor". The settings are:
//
//   LUCK_ON            where to run, with commas between: all, or the likes of firefox, server and chromium-static
//   LUCK_PROGRAM       a plain build of luck to use, and not build one
//   LUCK_SITE          the folder of a static site to use, and not build one
//   LUCK_RELEASE       a release's program, to test as the site "release"
//   LUCK_BROWSER       the path of a Chrome or Chromium; LUCK_FIREFOX is that of a Firefox
//   LUCK_SCREENSHOTS   a folder for the pictures that some tests take
//   LUCK_PATIENCE      the seconds that a step may take before its test is taken to hang; 60 unless given

import { readdirSync } from "node:fs";
import { run } from "./suite.js";

// One process runs every file, so that they share the browsers and the builds.
for (const name of readdirSync(import.meta.dirname).sort()) {
  if (name.endsWith(".test.js")) await import(`./${name}`);
}
run(new RegExp(process.argv[2] ?? "", "i"));
