// The gallery's questions, and those with which the views open. A game's first question is the one it opens with.

import { EXAMPLES } from "./generated/examples.js";
import { encode } from "./link.js";

/** @import {Question} from "./link.js" */

/** @typedef {{title: string, about: string, question: Partial<Question>}} Entry */

/**
 * @param {string} subject GAME:SKILL
 * @param {string[]} builds each with spaces between its stats and effects
 * @param {Partial<Question>} [rest]
 * @returns {Partial<Question>}
 */
function comparing(subject, builds, rest) {
  const [game = "", skill = ""] = subject.split(":");
  return { view: "builds", game, skill, build: builds.map((build) => build.replaceAll(" ", "\n")), ...rest };
}

const HALFLING = "+halfling-luck +advantage +great-weapon-fighting";
const MAGICIAN = "+spell-casting-fury +fury-of-magic:12 +power-of-the-keepers +destructive-fury";
const TRADE = ["damage=100 chc=50% chd=100%", "chc-=5% chd+=20%"];

const MAGE = `${EXAMPLES["mage.yaml"]}length: 60\n`;

const RUNS = `label,effects,crits,hits
no buffs,,531,2000
eye,fierce-eye,707,2000
spire and eye,first-spire-of-elements+fierce-eye,1161,2000
spire and intensity,first-spire-of-elements+intensity-of-the-resolute,1937,2000`;

/** @type {Record<"dice" | "builds" | "fight" | "drops", Partial<Question>>} */
export const FIRST = {
  dice: { view: "dice", roll: ["3d6 + bonus", "4d6kh3"], set: ["bonus=1"] },
  builds: comparing("poe:spark", ["crit_chance=30%", "+lucky-damage"]),
  fight: { view: "fight", yaml: [MAGE] },
  drops: { view: "drops", chance: "1/512", tries: "1000", copies: "1" },
};

/**
 * Returns the title of a question that is in the gallery.
 * @param {Question} question
 */
export function titleOf(question) {
  const link = encode(question);
  return SHELVES.flatMap(({ entries }) => entries).find((entry) => encode(entry.question) === link)?.title ?? "";
}

/** @param {keyof typeof EXAMPLES} name */
function fighting(name) {
  return { view: /** @type {const} */ ("fight"), yaml: [EXAMPLES[name]] };
}

/** @type {{title: string, entries: Entry[]}[]} */
export const SHELVES = [
  {
    title: "Whole fights",
    entries: [
      {
        title: "Crit chance or crit damage?",
        about: "A mage whose crits refresh a buff, with five points of one traded for twenty of the other.",
        question: {
          ...FIRST.fight,
          yaml: [MAGE, MAGE.replace("chc: 25%, chd: 100%", "chc: 20%, chd: 120%")],
        },
      },
      {
        title: "Which hits get a smite?",
        about: "The best play of a paladin with six spell slots and ten turns.",
        question: { ...fighting("bg3-paladin.yaml"), play: "best" },
      },
      {
        title: "Where does my damage come from?",
        about: "A Diablo III barbarian who builds Fury and spends it on fire's turn.",
        question: fighting("d3-hammer.yaml"),
      },
      {
        title: "How long is Berserk up?",
        about: "A RuneScape melee rotation, with adrenaline and a bleed.",
        question: fighting("rs3-melee.yaml"),
      },
    ],
  },
  {
    title: "Dice",
    entries: [
      {
        title: "What is advantage worth?",
        about: "One d20 against the better and the worse of two, at every difficulty.",
        question: { roll: ["d20 >= dc", "adv(d20) >= dc", "dis(d20) >= dc"], ask: "sweep", vary: "dc", over: "1..20" },
      },
      {
        title: "Greatsword or greataxe?",
        about: "How many swings of 2d6, or of d12, fell an ogre.",
        question: { roll: ["2d6 + 3", "d12 + 3"], ask: "kill", life: "59" },
      },
      {
        title: "An attack, with its crits",
        about: "A small model, with sliders for the bonus and the armour.",
        question: {
          roll: [
            "param bonus = 7\nparam ac = 15\nlet r = d20\nif r == 20 then 4d6 + 4\nelse if r > 1 and r + bonus >= ac\n  then 2d6 + 4\nelse 0",
          ],
        },
      },
      {
        title: "Should I roll again?",
        about: "A choice, and the rule that plays it best.",
        question: { roll: ["let r = d6\nlet again = choose(false, true)\nif again { r = d6 }\nmaximize r"] },
      },
      {
        title: "How often is it a full house?",
        about: "The pairs and triples among five dice.",
        question: { roll: ["sets(pool(5, d6)) == [3, 2]"] },
      },
      {
        title: "How many lands will I draw?",
        about: "Seven cards from a deck of sixty.",
        question: { roll: ['count(draw(7, deck(24: "land", 36: "spell")), "land")'] },
      },
      {
        title: "What is my best ability score?",
        about: "A program from AnyDice, as it stands.",
        question: { roll: ['output 1@6d[highest 3 of 4d6] named "best of six"'] },
      },
      {
        title: "Roll me a character",
        about: "Six ability scores, with their dice.",
        question: { roll: ["4d6kh3"], ask: "roll", n: "6" },
      },
    ],
  },
  {
    title: "Baldur's Gate 3",
    entries: [
      {
        title: "Which damage feat?",
        about: "Great Weapon Fighting against Savage Attacker, on a greatsword.",
        question: comparing("bg3:weapon", ["dice=2 sides=6", "+great-weapon-fighting", "+savage-attacker"]),
      },
      {
        title: "Great Weapon Master: on or off?",
        about: "The damage of a swing against each armour class.",
        question: comparing(
          "bg3:attack",
          [`bonus=7 ac=16 dice=2 sides=6 damage_bonus=4 ${HALFLING}`, `${HALFLING} +great-weapon-master`],
          {
            ask: "sweep",
            vary: "ac",
            over: "12..26",
          },
        ),
      },
      {
        title: "How lucky is a halfling?",
        about: "The chance of passing a check, with and without Halfling Luck.",
        question: comparing("bg3:check", ["bonus=5 dc=15", "+halfling-luck"], {
          ask: "sweep",
          vary: "dc",
          over: "5..25",
        }),
      },
      {
        title: "Will I keep concentration?",
        about: "Three hits in a row, where only a natural 1 fails.",
        question: comparing("bg3:concentration", ["bonus=9 damage=10", "+halfling-luck"], {
          formula: "sum(3, concentration) == 3",
        }),
      },
    ],
  },
  {
    title: "Diablo III",
    entries: [
      {
        title: "Is this trade an upgrade?",
        about: "Five points of crit chance for twenty of crit damage.",
        question: comparing("d3:hit", TRADE),
      },
      {
        title: "When does the trade pay?",
        about: "The crit chance at which the two break even.",
        question: comparing("d3:hit", TRADE, { ask: "solve", vary: "chc", between: "5%..75%" }),
      },
      {
        title: "Which stat next?",
        about: "What a step of crit chance, or of crit damage, adds.",
        question: comparing("d3:hit", ["damage=100 chc=50% chd=400%"], { ask: "weights" }),
      },
      {
        title: "Is there a cap?",
        about: "Where crit chance stops, and what gets past it.",
        question: comparing("d3:hit", ["damage=100 chc=70% chd=500% +wrath-of-the-berserker +battle-rage +iceblink"], {
          ask: "explain",
        }),
      },
    ],
  },
  {
    title: "EverQuest",
    entries: [
      {
        title: "Courage or Destruction?",
        about: "A nuke under each of the two glyphs.",
        question: comparing("eq:nuke", [
          `damage=1000 ${MAGICIAN} +glyph-of-courage`,
          `${MAGICIAN} +glyph-of-destruction`,
        ]),
      },
      {
        title: "Which buffs stack?",
        about: "Every source of crit chance, and those that add nothing.",
        question: comparing(
          "eq:nuke",
          [`damage=1000 ${MAGICIAN} +intensity-of-the-resolute +fierce-eye +glyph-of-destruction`],
          { ask: "explain" },
        ),
      },
      {
        title: "Which two buffs are best?",
        about: "A search of every pair that a magician can have.",
        question: comparing("eq:nuke", [`damage=1000 ${MAGICIAN}`], { ask: "best", choose: "2", class: "magician" }),
      },
      {
        title: "Overlap the buffs, or stagger them?",
        about: "When to press each of two, in five minutes.",
        question: comparing("eq:nuke", [`damage=1000 ${MAGICIAN}`], {
          ask: "plan",
          fight: "300",
          use: "glyph-of-destruction\nfierce-eye",
        }),
      },
      {
        title: "Do my buffs add?",
        about: "The rule of stacking that four made-up runs point to.",
        question: { view: "logs", evidence: "counts", data: RUNS, model: "eq:crit", rule: "crit_chance" },
      },
      {
        title: "Do my counts fit the rules?",
        about: "Four made-up runs, tested against the game's stacking.",
        question: { view: "logs", evidence: "counts", data: RUNS, model: "eq:crit", stats: "crit_chance=26%" },
      },
    ],
  },
  {
    title: "Path of Exile",
    entries: [
      {
        title: "What is lucky damage worth?",
        about: "Spark, whose range is as wide as they come.",
        question: FIRST.builds,
      },
      {
        title: "What is lucky crit chance worth?",
        about: "Lucky and unlucky, at every crit chance.",
        question: comparing("poe:crit", ["", "+lucky-crit", "+unlucky-crit"], {
          ask: "sweep",
          vary: "crit_chance",
          over: "0..100%:5%",
        }),
      },
      {
        title: "Should I take Dance with Death?",
        about: "The hits that an attack needs, with and without it.",
        question: comparing("poe:attack", ["min=100 max=200 crit_chance=40% hit_chance=90%", "+dance-with-death"], {
          ask: "kill",
          life: "5000",
        }),
      },
      {
        title: "Is a wider range worth it?",
        about: "Volatility, alone and with lucky damage.",
        question: comparing("poe:attack", ["min=100 max=200", "+volatility", "+volatility +lucky-damage"]),
      },
    ],
  },
  {
    title: "RuneScape",
    entries: [
      {
        title: "Biting or Equilibrium?",
        about: "Two perks on one ability.",
        question: comparing("rs3:hit", ["min=1100 max=1300 +biting:4 +level-20", "+equilibrium:4 +level-20"]),
      },
      {
        title: "How much does Lucky prevent?",
        about: "The damage taken from a hit, with the perk and without.",
        question: comparing("rs3:taken", ["min=1000 max=2000", "+lucky:6 +level-20"], { chart: "at-most" }),
      },
      {
        title: "Will it save me?",
        about: "The chance of living through three hits of 4,000.",
        question: comparing("rs3:taken", ["min=4000 max=4000 +lucky:6 +level-20"], { formula: "sum(3, taken) < 9900" }),
      },
      {
        title: "What does Lucky stack with?",
        about: "Three defences, branch by branch.",
        question: comparing("rs3:taken", ["min=1000 max=1000 +lucky:6 +absorbative:4 +warpriest:6 +level-20"], {
          ask: "explain",
        }),
      },
    ],
  },
  {
    title: "Drops and doubts",
    entries: [
      { title: "How dry am I?", about: "A thousand kills for a drop of 1 in 512.", question: FIRST.drops },
      {
        title: "How long for all three?",
        about: "Three copies of a rare drop.",
        question: { view: "drops", chance: "3/1088", tries: "2176", copies: "3" },
      },
      {
        title: "How near is pity?",
        about: "A chance that climbs from the 74th pull, forty pulls in.",
        question: { view: "drops", chance: "min(1, 0.6% + 6% * max(0, n - 73))", tries: "38", since: "40" },
      },
      {
        title: "Is the stated rate true?",
        about: "Whether 2,822 crits in 10,907 hits could be 26%.",
        question: { view: "logs", evidence: "counts", data: "2822/10907", model: "chance(26%)" },
      },
      {
        title: "Am I behind on drops?",
        about: "Two drops of 1 in 512, in 3,000 kills.",
        question: { view: "drops", chance: "1/512", tries: "3000", got: "2" },
      },
      {
        title: "How long must I test?",
        about: "The hits that tell a crit chance of 56% from one of 57%.",
        question: { view: "logs", evidence: "samples", model: "56%", rival: "57%" },
      },
    ],
  },
];
