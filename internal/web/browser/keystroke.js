// Times a key's way to its answer: until that is placed in the document, and until the end of the frame that draws it.
// Run it with "npm run keystroke". It takes the builds and browsers that run.js would.

import { setTimeout as sleep } from "node:timers/promises";
import { BROWSERS } from "./browsers.js";
import { end } from "./lifetime.js";
import { WHOLE } from "./sites.js";
import { withTab } from "./tab.js";

const KEYS = 100;

function timeKeys() {
  const time = ({ timeStamp }) => {
    window.took = new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        const placed = performance.now() - timeStamp;
        requestAnimationFrame(() => setTimeout(() => resolve({ placed, drawn: performance.now() - timeStamp })));
      }).observe(document.querySelector("#parts"), { childList: true });
    });
  };
  addEventListener("keydown", time, { capture: true });
}

async function measure(p) {
  await p.open("#v=1&roll=4d6kh3&roll=d6");
  await p.fill("#roll-1", "3d6 + 1");
  await p.answers("11.5");
  await p.eval(timeKeys);
  const times = [];
  for (let i = 0; i < KEYS; i++) {
    await sleep(100); // a quick typist
    await p.press(i % 2 ? "Backspace" : "2");
    times.push(await p.eval(() => window.took));
  }
  const figures = ["placed", "drawn"].map((stage) => {
    const sorted = times.map((time) => Math.round(time[stage])).sort((a, b) => a - b);
    return `${stage}: median ${sorted[KEYS / 2]} ms, 95th percentile ${sorted[KEYS * 0.95]} ms`;
  });
  console.log(`${p.browser}-${p.site}`.padEnd(18), figures.join("; "));
}

try {
  for (const browser of Object.keys(BROWSERS)) {
    for (const site of WHOLE) await withTab({ browser, site }, measure);
  }
} finally {
  await end();
}
