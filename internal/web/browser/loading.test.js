// How the static site loads: its engine's parts, a download that stalls, use offline, and a new build.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PATIENCE } from "../page/js/engine-file.js";
import { copyOfSite, Host } from "./host.js";
import { test } from "./suite.js";

const linkTo = (fields) => `#${new URLSearchParams([["v", "1"], ...Object.entries(fields)])}`;

// Each is a link, and a figure that its answer shows.
const ROLL = [linkTo({ roll: "3d6 + 100" }), "110.5"];
const DROP = [linkTo({ view: "drops", chance: "1/512", tries: "1000" }), "85.8"]; // 1 - (511/512)^1000
const BUILD = [linkTo({ view: "builds", game: "d3", skill: "hit", build: "damage=600\nchc=50%\nchd=30%" }), "690"];
const LOOP = [linkTo({ roll: "let n = 101\nwhile d8 > 1 { n = n + 1 }\nn" }), "108"];
const COUNTS = [linkTo({ view: "logs", evidence: "counts", data: "2822/10907", model: "chance(26%)" }), "25.87"];

/** Adds a test whose tab is on a host of its own. A failed download shows in the console, so that is not watched. */
function loading(name, body) {
  test(`loading: ${name}`, { sites: ["static"], everywhere: true }, async (p) => {
    const site = await copyOfSite();
    const host = await Host.of({ "/a/b/": site.folder });
    p.page.removeAllListeners("request").removeAllListeners("console");
    p.url = `${host.origin}/a/b/`;
    try {
      await body(p, host, site);
    } finally {
      host.close();
    }
  });
}

async function asks(p, [link, figure]) {
  await p.follow(link);
  await p.answers(figure);
}

const partOf = (name) => Number(/engine-(\d+)\.bin$/.exec(name)?.[1] ?? -1);

/** Returns a function that makes the page's wait for a stalled download run out, which it then never does by itself. */
async function holdClock(p) {
  await p.page.evaluateOnNewDocument((patience) => {
    const { setTimeout: set, clearTimeout: clear } = window;
    window.held = new Map();
    window.setTimeout = (action, delay) => {
      const id = set(delay === patience ? () => {} : action, delay);
      if (delay === patience) held.set(id, action);
      return id;
    };
    window.clearTimeout = (id) => {
      held.delete(id);
      clear(id);
    };
  }, PATIENCE);
  return () =>
    p.until(() => {
      for (const action of [...held.values()]) action();
      return document.querySelector("#message").innerText.includes("stalled");
    });
}

/** Opens a link without waiting for its downloads, which may never end. */
const begin = (p, link) => p.page.goto(p.url + link, { waitUntil: "domcontentloaded" });

const isKept = (p) => p.until(() => navigator.serviceWorker.controller?.state === "activated");

/** Opens a link on a host that never sends more than some parts of the engine. */
async function beginWith(parts, p, host, link) {
  host.stall = (name) => (partOf(name) >= parts ? -1 : undefined);
  await begin(p, link);
}

// If one of these three waits in vain, a question has come to need a later part: see parts.go and rehearse.js in tools/site.
loading("the opening page, everyday rolls and drops need only the first part", async (p, host) => {
  await beginWith(1, p, host, "");
  await p.answers();
  await asks(p, [linkTo({ roll: "2d20kh1 + 4" }), "17.8"]);
  await asks(p, [linkTo({ roll: "d20 + 9 >= 16" }), "70%"]);
  await asks(p, ROLL);
  await asks(p, DROP);
});

loading("a build needs only the first two parts", async (p, host) => {
  await beginWith(2, p, host, BUILD[0]);
  await p.answers(BUILD[1]);
});

loading("other ordinary rolls need only the parts that come while the engine starts", async (p, host) => {
  await beginWith(3, p, host, "");
  await p.answers();
  const rolls = [
    ["4d6dl1", "12.24"],
    ["adv(d20) + 7 >= 16", "84%"],
    ["3d6!", "12.6"],
    ["2d6r1 + 300", "308"],
    ["4dF + 700", "700"],
    ["5d10cs>7 + 400", "401.5"],
    ["1000d100", "50,500"],
    ["max(d6, d6)", "4.47"],
    ["d6 * d6", "12.25"],
    ["(d4)d6", "8.75"],
    ["if chance(30%) then 2d6 else d6", "4.55"],
    ["let r = d20\nif r == 20 then 4d6 else 2d6", "7.35"],
  ];
  for (const [roll, figure] of rolls) await asks(p, [linkTo({ roll }), figure]);
  await asks(p, [linkTo({ roll: "adv(d20) >= dc", ask: "sweep", vary: "dc", over: "1..20" }), "9.75"]);
});

loading("a question that needs later parts is answered, and nothing comes twice", async (p, host) => {
  await p.open(LOOP[0]);
  await p.answers(LOOP[1]);
  assert.ok(host.asked.some((name) => partOf(name) > 2));
  for (const question of [COUNTS, BUILD, ROLL]) await asks(p, question);
  await isKept(p);
  const parts = host.asked.filter((name) => partOf(name) >= 0);
  assert.deepEqual(parts, [...new Set(parts)]);
});

loading("a crash is not taken for a missing part", async (p, host, { folder, build }) => {
  const crash = `let real;
    const luck = (question, ...rest) => {
      if (question.includes("666")) throw new WebAssembly.RuntimeError("unreachable");
      return real(question, ...rest);
    };
    Object.defineProperty(self, "luck", { get: () => luck, set: (f) => { real = f; } });`;
  const worker = join(folder, build, "js/worker.js");
  writeFileSync(worker, `${readFileSync(worker)};{${crash}}`);
  host.stall = (name) => (partOf(name) > 0 ? -1 : undefined);
  await begin(p, linkTo({ roll: "d666" }));
  await p.sees("#message", "more than the browser can hold");
  await asks(p, ROLL);
});

for (const [when, stalls, question] of [
  ["before the headers", (name) => (partOf(name) === 0 ? -1 : undefined), ROLL],
  ["half way", (name) => (partOf(name) === 0 ? 600_000 : undefined), ROLL],
  ["in a later part", (name) => (partOf(name) === 3 ? 50_000 : undefined), LOOP],
  ["in the worker's script", (name) => (name.endsWith("/worker.js") ? 0 : undefined), ROLL],
]) {
  loading(`a download that stalls ${when} says so, and can be tried again`, async (p, host) => {
    const runOut = await holdClock(p);
    await p.page.evaluateOnNewDocument(() => {
      const { compile } = WebAssembly;
      WebAssembly.compile = (bytes) => {
        window.hasFirstPart = true;
        return compile(bytes);
      };
    });
    host.stall = stalls;
    await begin(p, question[0]);
    if (stalls("engine-0.bin") === undefined) await p.until(() => window.hasFirstPart);
    if (when === "half way") await p.until(() => document.querySelector("#progress").value > 0.2);
    await runOut();
    await p.sees("#message", "download has stalled");
    host.stall = () => undefined;
    await p.click("#again");
    await p.answers(question[1]);
  });
}

loading("Stop and Escape work during the download", async (p, host) => {
  await holdClock(p);
  host.bytesPerSecond = 20_000;
  await begin(p, ROLL[0]);
  await p.sees("#busy", "Loading the engine");
  await p.click("#stop");
  await p.sees("#message", "Stopped");
  await p.click("#again");
  await p.sees("#busy", "Loading the engine");
  await p.press("Escape");
  await p.sees("#message", "Stopped");
  host.bytesPerSecond = Infinity;
  await isKept(p); // so the engine has come, and has had time to answer
  await p.sees("#message", "Stopped");
  await p.click("#again");
  await p.answers(ROLL[1]);
});

loading("after one visit, every view works offline", async (p, host, { folder }) => {
  await p.open(ROLL[0]);
  await p.answers(ROLL[1]);
  await isKept(p);
  host.isDown = true;
  // The browser's own cache must not be what serves it.
  if (p.browser === "chromium") await (await p.page.createCDPSession()).send("Network.clearBrowserCache");
  await p.open(`index.html?from=chat${COUNTS[0]}`);
  await p.answers(COUNTS[1]);
  await p.open(BUILD[0]);
  await p.answers(BUILD[1]);
  for (const question of [DROP, LOOP]) await asks(p, question);
  for (const id of await p.eval(() => [...document.querySelectorAll("#views a")].map((a) => a.id))) {
    await p.click(`#${id}`);
    await p.until(
      (id) =>
        document.getElementById(id).ariaCurrent === "page" &&
        document.querySelector("#form").childElementCount > 0 &&
        ["answered", "waiting"].includes(document.querySelector("#answer").dataset.state),
      id,
    );
  }
  const notices = await p.eval(async () => (await fetch("NOTICES.txt")).text());
  assert.equal(notices, readFileSync(join(folder, "NOTICES.txt"), "utf8"));
});

loading("a new build takes the old one's place, and other sites' caches stay", async (p, host, old) => {
  const engine = () => p.eval(() => document.querySelector("#engine").getAttribute("href"));
  await p.open(ROLL[0]);
  const others = ["other", `luck ${host.origin}/a/ ${old.build}`, `luck ${host.origin}/a/b/c/ ${old.build}`];
  await p.eval((names) => Promise.all(names.map((name) => caches.open(name))).then(() => {}), others);
  await isKept(p);

  const next = await copyOfSite("luck-0123456789ab/");
  host.folders = { "/a/b/": next.folder };
  await asks(p, COUNTS); // the open page goes on with its own build, which the host no longer has
  host.asked = [];
  await p.reload();
  await p.answers(COUNTS[1]);
  assert.equal(await engine(), `${next.build}engine-0.bin`);
  assert.deepEqual(
    host.asked.filter((name) => name.startsWith(old.build)),
    [],
  );

  const cache = `luck ${p.url} ${next.build}`;
  await p.until(async (cacheName, url) => Boolean(await caches.match(url, { cacheName })), cache, p.url);
  host.isDown = true;
  await p.reload();
  await p.answers(COUNTS[1]);
  assert.equal(await engine(), `${next.build}engine-0.bin`);

  // The old service worker lasts while it has a page.
  host.isDown = false;
  const last = p.page;
  p.page = await last.browserContext().newPage();
  await p.page.goto(`${host.origin}/elsewhere`);
  await last.close();
  await p.until(async (name) => !(await caches.has(name)), `luck ${p.url} ${old.build}`);
  assert.deepEqual((await p.eval(() => caches.keys())).sort(), [...others, cache].sort());
});

loading("a page whose build has gone says to reload", async (p, host) => {
  host.stall = (name) => (partOf(name) > 0 ? -1 : undefined);
  const runOut = await holdClock(p);
  await begin(p, ROLL[0]);
  await p.answers(ROLL[1]);
  await p.follow(COUNTS[0]);
  await runOut();
  host.folders = { "/a/b/": (await copyOfSite("luck-0123456789ab/")).folder };
  host.stall = () => undefined;
  await p.click("#again");
  await p.sees("#message", "Reload the page");
  await p.reload();
  await p.answers(COUNTS[1]);
});
