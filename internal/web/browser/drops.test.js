import assert from "node:assert/strict";
import { test } from "./suite.js";

const says = (p, ...texts) => p.sees("[data-state=answered] .verdict", ...texts);

test("a drop opens with how unlucky I am, and takes the drops received", async (p) => {
  await p.open("#v=1&view=drops");
  await p.fill("#chance", "1/512");
  await p.fill("#tries", "3000");
  await says(p, "unlucky", "3,000");
  await p.fill("#got", "2");
  await says(p, "unlucky");
  await p.answers("6.84%"); // the binomial's first three terms
});

test("rates and tries are read as people write them", async (p) => {
  await p.open("#v=1&view=drops&tries=1000");
  await p.fill("#chance", "1 out of 512");
  await p.answers("85.84%"); // 1 - (511/512)^1000
  await p.fill("#chance", "0,2%");
  await p.answers("86.49%"); // 1 - 0.998^1000
  await p.fill("#tries", "12.000");
  await p.sees("[data-state=problem] #message", "“Tries”", "12000");
});

test("a rare drop saves as a table that a person can open", async (p) => {
  await p.open("#v=1&view=drops&chance=1/5000");
  await p.answers();
  await p.click("#export");
  const rows = String(await p.saved("#save-csv", "luck.csv")).split("\n");
  assert.ok(rows.length > 20 && rows.length < 1000, `${rows.length} rows`);
  assert.match(
    rows.find((row) => /(^|,)5000,/.test(row)),
    /0\.63215/,
  ); // 1 - (4999/5000)^5000
});
