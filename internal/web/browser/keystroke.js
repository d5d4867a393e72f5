// Times a key's way to its answer: until that is placed in the document, and until the end of the frame that draws it.
// Run it with "npm run keystroke". It takes the builds and browsers that run.js would.

import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "../page/js/link.js";
import { FIRST } from "../page/js/questions.js";
import { BROWSERS } from "./browsers.js";
import { end } from "./lifetime.js";
import { WHOLE } from "./sites.js";
import { withTab } from "./tab.js";

const KEYS = 40;

/** Each has a link, and a box with what is typed into it first. */
const QUESTIONS = {
  dice: ["#v=1&roll=4d6kh3&roll=d6", "#roll-1", "3d6 + 1"],
  fight: [encode(FIRST.fight), "#stats-chc", "0.2"],
};

function timeKeys() {
  const time = ({ timeStamp }) => {
    window.took = new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        const placed = performance.now() - timeStamp;
        requestAnimationFrame(() => setTimeout(() => resolve({ placed, drawn: performance.now() - timeStamp })));
      }).observe(document.querySelector("#verdict"), { childList: true });
    });
  };
  addEventListener("keydown", time, { capture: true });
}

async function measure(p, name, [link, box, text]) {
  await p.open(link);
  await p.answers();
  await sleep(3000); // the rest of the engine comes meanwhile
  await p.fill(box, text);
  await p.answers();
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
  console.log(`${name}, ${p.browser}-${p.site}`.padEnd(24), figures.join("; "));
}

try {
  for (const browser of Object.keys(BROWSERS)) {
    for (const site of WHOLE)
      for (const [name, question] of Object.entries(QUESTIONS))
        await withTab({ browser, site }, (p) => measure(p, name, question));
  }
} finally {
  await end();
}
