# yaml-language-server: $schema=../games/pack.schema.json
# A game that is not built in. docs/packs.md walks through this file.
format: 1
id: genshin
title: Genshin Impact
patch: The crit rules and three bonuses; no one patch was checked
about: Critical hits, and a weapon that turns them into energy. Nothing is rounded.

sources:
  wiki: {title: "Genshin Impact Wiki, Critical Hit", url: "https://genshin-impact.fandom.com/wiki/Critical_Hit"}
  gcsim: {title: "gcsim, a combat simulator", url: "https://github.com/genshinsim/gcsim"}

stats:
  damage: {title: damage before crits}
  crit_rate: {title: CRIT Rate, unit: percent, default: 5%, step: 3.3%, cap: 100%, source: wiki}
  crit_damage: {title: CRIT DMG, about: What a crit adds., unit: percent, default: 50%, step: 6.6%, source: wiki}
  refinement: {title: the weapon's refinement, default: 1, cap: 5}
  recharge: {title: Energy Recharge, unit: percent, default: 100%, step: 5.5%}

skills:
  crit:
    title: whether a hit crits
    formula: chance(crit_rate)
  hit:
    title: one hit
    damage: true
    formula: if crit then damage * (1 + crit_damage) else damage
  weak_spot:
    title: an aimed shot at a weak spot
    damage: true
    about: It always crits.
    stats: {crit_rate: 100%}
    formula: hit

events: [crit]

resources:
  energy: {max: 80}

effects:
  favonius:
    title: Favonius weapon
    about: A crit can make three clear particles, which are taken to give 6 energy at once.
    procs:
      - {if: crit, chance: 50% + 10% * refinement, lockout: 13.5 - 1.5 * refinement, gains: {energy: 6 * recharge}}
    source: gcsim
  shattering-ice:
    title: Shattering Ice
    about: The Cryo resonance, against an enemy that is frozen or affected by Cryo.
    gives: {crit_rate: 15%}
    source: gcsim
  blizzard-strayer:
    title: Blizzard Strayer
    about: Four pieces. Rank 1 is an enemy affected by Cryo, and rank 2 a frozen one.
    slot: artifact set
    ranks: 2
    gives: {crit_rate: [20%, 40%]}
    source: gcsim
  berserker:
    title: Berserker
    about: Four pieces. Rank 1 is at high health, and rank 2 below 70%.
    slot: artifact set
    ranks: 2
    gives: {crit_rate: [12%, 36%]}
    source: gcsim

rules:
  - {text: "A crit multiplies a hit by 1 + CRIT DMG, and a CRIT Rate above 100% is wasted.", source: wiki}

examples:
  - {title: no artifacts, roll: hit, stats: {damage: 1000}, mean: 1025}
  - {title: a frozen enemy, roll: crit, effects: [shattering-ice, blizzard-strayer], mean: 60%}
  - {title: the cap, roll: crit, stats: {crit_rate: 70%}, effects: blizzard-strayer, mean: 100%}
  - {title: a weak spot, roll: weak_spot, stats: {damage: 1000}, mean: 1500}
