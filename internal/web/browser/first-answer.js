// Times a first visit to the static site in Chromium, from the start of navigation until the answer is in the document:
// node browser/first-answer.js [RUNS]
//
// The host sends 10 Mbit/s, with a round trip of 40 ms. Every visit has an empty cache. LUCK_SITE may name a built site.

import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "../page/js/link.js";
import { FIRST } from "../page/js/questions.js";
import { BROWSERS } from "./browsers.js";
import { copyOfSite, Host } from "./host.js";
import { atEnd, end } from "./lifetime.js";

const RUNS = Number(process.argv[2] ?? 7);
const LINKS = {
  opening: "",
  Dice: "#v=1&roll=adv(d20)+%2B+7+>%3D+16&roll=d20+%2B+9+>%3D+16",
  Drops: "#v=1&view=drops&chance=1%2F512&tries=1000",
  Builds: "#v=1&view=builds&game=d3&skill=hit&build=damage%3D100%0Achc%3D50%25%0Achd%3D100%25&build=chc%3D45%25",
  Fight: encode(FIRST.fight),
  Logs: "#v=1&view=logs&evidence=counts&data=2822%2F10907&model=chance(26%25)",
};

function watch() {
  window.answered = new Promise((resolve) => {
    const look = () => document.querySelector("[data-state=answered]") && resolve(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  });
}

async function visit(browser, host, link) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.evaluateOnNewDocument(watch);
  await sleep(1000); // the browser has work of its own with a new window
  host.sent = 0;
  await page.goto(`${host.origin}/luck/${link}`);
  const time = await page.evaluate(() => window.answered);
  const { sent } = host;
  await context.close();
  return { time, sent };
}

try {
  const host = await Host.of({ "/luck/": (await copyOfSite()).folder });
  atEnd(() => host.close());
  Object.assign(host, { bytesPerSecond: 10e6 / 8, roundTrip: 40 });
  const browser = await BROWSERS.chromium.start("light");
  for (const [name, link] of Object.entries(LINKS)) {
    const visits = [];
    for (let i = 0; i < RUNS; i++) visits.push(await visit(browser, host, link));
    const times = visits.map(({ time }) => Math.round(time)).sort((a, b) => a - b);
    const size = Math.max(...visits.map(({ sent }) => sent)) / 1e6;
    const spread = `median ${times[RUNS >> 1]} ms, from ${times[0]} to ${times.at(-1)}`;
    console.log(name.padEnd(8), `${spread}; ${size.toFixed(2)} MB; load ${loadavg()[0].toFixed(1)}`);
  }
} finally {
  await end();
}
