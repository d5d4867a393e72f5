// What several tests hold the page to.

import assert from "node:assert/strict";

/** Returns the text of each cell of the answer that runs off the side of its table or of the screen. */
export function cutOff(p) {
  return p.eval(() =>
    [...document.querySelectorAll("#parts td")]
      .filter((cell) => {
        const edge = Math.min(innerWidth, cell.closest(".scroll").getBoundingClientRect().right);
        return cell.checkVisibility() && cell.getBoundingClientRect().right > edge + 1;
      })
      .map((cell) => cell.textContent),
  );
}

/** Waits until the page has stopped working, and fails if it then speaks as the command line does. */
export async function speaksPlainly(p) {
  await p.until(() => !document.querySelector("#answer[aria-busy]"));
  const text = await p.eval(() => [...document.querySelectorAll("#answer, .mistake")].map((e) => e.innerText).join());
  assert.doesNotMatch(text, /(^|[\s(])--[a-z]|["“]luck [a-z]|command line/, await p.eval(() => location.hash));
}

/** Returns the gallery's links. */
export async function gallery(p) {
  await p.open("#v=1&view=gallery");
  await p.sees(".shelf a");
  return p.eval(() => [...document.querySelectorAll(".shelf a")].map((a) => a.hash));
}
