// Puts everyday questions to an engine whose functions each set a bit when they run, and prints the bits after each
// round, in hex. The rounds are the engine's first parts. Usage: node rehearse.js LOADER ENGINE SIZE

const { readFileSync } = require("node:fs");

const DICE = [
  ...["d20", "d%", "1..100", "2d6", "6d6", "100d6", "1000d6", "4dF", "(d4)d6", "5d10cs>7", "sum(3, d6)"],
  ...["4d6kh3", "4d6dl1", "4d6dl", "2d20kl1", "20d6kh10", "adv(d20)", "dis(d20)", "lucky(63..1198)"],
  ...["d6!", "3d6!", "d8!!", "2d6r1", "2d6ro<3", "4d6r1kh3"],
];
const USES = ["#", "# + 3", "# + d4 >= 15", "(#) <= 12", "# - d6", "(#) / 2"];
const ROLLS = [
  ...DICE.flatMap((dice) => USES.map((use) => use.replace("#", dice))),
  ...["3d6 == 10", "d20 < d20", "6d6>=21", "7d10>=8", "2 * d6", "d6 * d6", "1.5 * d8", "1d20+1d4-1d6"],
  ...["max(d6, d8)", "min(d6, 3)", "abs(d6 - d6)", "floor(d20 / 3)", "ceil(d20 / 3)"],
  ...["d20 >= 8 and d6 > 1", "d20 == 20 or not chance(10%)"],
  "sum(20, chance(5%)) >= 1",
  "if chance(30%) then 2d6 else d6",
  "param bonus = 7\nparam ac = 15\nlet r = d20\nif r == 20 then 4d6 + 4\nelse if r > 1 and r + bonus >= ac then 2d6 + 4\nelse 0",
];
const SKILLS = [
  [["d3:hit", "damage=100", "chc=50%", "chd=100%"], "chc-=5% chd+=20%"],
  [["poe:spark", "crit_chance=30%"], "+lucky-damage"],
  [["poe:attack", "min=100", "max=200"], "+volatility"],
  [["bg3:attack", "bonus=7", "ac=16", "dice=2", "sides=6"], "+great-weapon-fighting +advantage"],
  [["eq:nuke", "damage=1000"], "+fury-of-magic:12 +glyph-of-courage"],
  [["rs3:hit", "min=1100", "max=1300"], "+biting:4 +level-20"],
];

const roll = (request, command = "odds") => ({ command, request, inputs: true });
const drop = (request) => ({ command: "drop", request });

const ROUNDS = [
  [
    roll({ subjects: ["3d6 + bonus", "4d6kh3"], params: { bonus: "1" } }),
    roll({ subjects: ["2d6 + 3", "d12 + 3", "3d4"], params: {}, view: "at-least" }),
    roll({ subjects: ["d20 >= 12", "adv(d20) >= 15"], view: "at-most", exact: true }),
    ...ROLLS.map((text) => roll({ subjects: [text] })),
    roll({ subjects: ["d20 >= dc", "adv(d20) >= dc"], for: ["dc=1..20"] }, "table"),
    roll({ subjects: ["d20 >= 10", "d20 + 2 >= 10"] }),
    roll({ subjects: ["3d6!", "d20", "2d8 + 1"] }),
    drop({ subjects: ["10%"], tries: "5" }),
    drop({ subjects: ["1/100"], tries: "50" }),
    drop({ subjects: ["1/512"], tries: "1000", copies: "1" }),
    drop({ subjects: ["0.5%"], since: "400" }),
    drop({ subjects: ["1 in 5000"], tries: "12,000", copies: "3" }),
    drop({ subjects: ["1/128"], tries: "300", got: "1" }),
  ],
  [
    { command: "games", request: {}, format: "json" },
    ...SKILLS.flatMap(([subjects, change]) => [
      { command: "odds", request: { subjects, with: [], files: {} } },
      { command: "odds", request: { subjects, vs: [change] } },
    ]),
  ],
];

// With a clock and a generator that never vary, neither do the bits.
let now = 0;
Date.now = () => 1e12;
performance.now = () => (now += 0.01);
crypto.getRandomValues = (array) => array.fill(7);

const [loader, engine, size] = process.argv.slice(2);
require(loader);
const go = new Go();
const instance = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(engine)), go.importObject);
go.run(instance);
for (const round of ROUNDS) {
  for (const [i, question] of round.entries()) {
    const page = { pixels: i % 2 ? 700 : 320, labels: { life: "Life" }, places: { kill: "Dice" }, uploads: [] };
    const { problem } = JSON.parse(luck(JSON.stringify({ ...page, ...question }), undefined, () => {}));
    if (problem) throw new Error(`${JSON.stringify(question)}: ${problem.message}`);
  }
  console.log(Buffer.from(instance.exports.mem.buffer, 0, Number(size)).toString("hex"));
}
process.exit();
