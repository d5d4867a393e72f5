// The guards of every other test: each must be able to fail.

import assert from "node:assert/strict";
import { test } from "./suite.js";

test("a test fails if the page logs, throws, breaches its policy or leaves its site", {
  sites: ["static"],
}, async (p) => {
  const misbehave = async (other) => {
    await other.open("#v=1&view=gallery");
    await other.eval(async () => {
      console.log("hello");
      setTimeout(() => {
        throw new Error("thrown");
      });
      const breach = new Promise((resolve) => addEventListener("securitypolicyviolation", resolve));
      document.head.append(Object.assign(document.createElement("style"), { textContent: "p { color: red }" }));
      await Promise.all([breach, fetch(".", { method: "POST" }), fetch("/outside")]);
    });
  };
  const message = await p.elsewhere(misbehave).catch((error) => error.message);
  for (const fault of [/shows: hello/, /shows: .*thrown/, /style-src/, /for POST /, /for GET \S+\/outside/]) {
    assert.match(message ?? "it passed", fault);
  }
});

test("a test starts with empty storage", async (p) => {
  await p.open("#v=1&view=gallery");
  await p.eval(() => localStorage.setItem("left", "over"));
  await p.elsewhere(async (other) => {
    await other.open("#v=1&view=gallery");
    assert.equal(await other.eval(() => localStorage.getItem("left")), null);
  });
});
