# yaml-language-server: $schema=pack.schema.json
format: 1
id: d3
title: Diablo III
patch: Reaper of Souls at level 70, as of August 2020
about: >
  Direct hits, ticks and thorns. The skills hit and dot start from a damage that you give; weapon_hit and weapon_dot work it
  out from your weapon and bonuses. Damage is not rounded. An effect that you list is taken to be active, and gear has
  its best roll; for your own rolls, set chc and chd from your character sheet.
classes: [barbarian, crusader, demon hunter, monk, necromancer, witch doctor, wizard]

sources:
  maxroll: {title: "Maxroll, Critical Hit Chance & Hit Damage Explained", url: "https://maxroll.gg"}
  planner: {title: "d3planner, August 2020", url: "https://github.com/d07RiV/d3planner"}
  wiki: {title: "Diablo Wiki, Critical hit", url: "https://www.diablowiki.net"}

stats:
  damage: {title: damage before crits, about: "A number or a roll, such as 100..200."}
  chc:
    title: critical hit chance
    about: Bonuses on the enemy or on one skill are added after the cap.
    unit: percent
    default: 5%
    groups: {after cap: {after_cap: true}}
    cap: chc_cap
    ceiling: 100%
    source: [planner, wiki]
  chd: {title: critical hit damage, about: What a crit adds; it has no cap., unit: percent, default: 50%, step: 10%, source: [planner, wiki]}
  chc_cap: {title: cap on critical hit chance, unit: percent, default: 75%, minor: true, source: planner}
  ticks: {title: number of ticks}
  area_damage: {title: area damage, about: The share of a hit that is copied., unit: percent, step: 10%}
  area_chance: {title: chance that a hit deals area damage, unit: percent, default: 20%, minor: true, source: planner}
  nearby_enemies: {title: enemies near you, about: For Into the Fray.}
  fury: {title: your Fury, about: For Hammer of the Ancients.}
  seconds_since_crit: {title: seconds that Sharpshooter has been building}
  thorns_crit: {title: what a crit adds to thorns, unit: percent, default: 0%, minor: true}
  sharpshooter_capped: {title: Sharpshooter stops at the cap, unit: switch}
  enemy_bonuses: {title: crit bonuses on the enemy count, about: Turn it off to leave them out of a tick., unit: switch, default: true}

  weapon_min: {title: the weapon's lowest damage, about: With the damage from jewellery and the off-hand., source: planner}
  weapon_max: {title: the weapon's highest damage, source: planner}
  weapon_share: {title: the skill's share of weapon damage, about: As on its tooltip., unit: percent, default: 100%, minor: true, source: planner}
  main_stat: {title: "Strength, Dexterity or Intelligence", about: Each point adds 1%., default: 0, step: 100, source: planner}
  skill_bonus: {title: damage increased by skills, about: "Most buffs, and gear's bonus to one skill. They add.", unit: percent, default: 0%, source: planner}
  elemental_bonus: {title: bonus to the skill's element, unit: percent, default: 0%, source: planner}
  elite_bonus: {title: bonus against elites, about: Leave it out against other enemies., unit: percent, default: 0%, source: planner}
  multiplier: {title: bonuses of sets and legendary items, about: Each multiplies., unit: factor, default: 1, stack: multiply, minor: true, source: planner}
  weapon_speed: {title: the weapon's attacks a second, source: planner}
  attack_speed: {title: increased attack speed, unit: percent, default: 0%, source: planner}
  skill_speed: {title: attack speed of one skill, unit: factor, default: 1, stack: multiply, minor: true, source: planner}
  proc_coefficient: {title: proc coefficient, about: Each skill has its own. It scales a chance on hit., default: 1, minor: true, source: planner}
  elements: {title: elements that the class has, about: "A Barbarian has cold, fire, lightning and physical, in that order.", default: 4, minor: true, source: planner}
  element_turn: {title: the place of the skill's element among those, default: 0, minor: true, source: planner}
  element_clock: {title: seconds left of a round of Convention of Elements, minor: true}
  max_fury: {title: maximum Fury, default: 100, source: planner}

defs: |
  def weapon_damage =
    (weapon_min..weapon_max) * (weapon_share * (1 + main_stat / 100) * (1 + skill_bonus) * (1 + elemental_bonus) * (1 + elite_bonus) * multiplier)

  # The seconds that an animation of so many frames takes. The game runs 60 whole frames a second.
  def swing(frames) = (frames // (min(5, weapon_speed * (1 + attack_speed)) * skill_speed) + 1) / 60
  def hammer_crit = 1% * (fury // 5)

skills:
  hit:
    title: one direct hit
    damage: true
    formula: if crit then damage * (1 + chd) else damage
    source: [maxroll, planner]
  crit:
    title: whether a hit crits
    formula: chance(chc)
    source: [maxroll, planner]
  dot:
    title: one tick of damage over time
    damage: true
    about: A tick never crits; it is scaled by the mean worth of a crit.
    formula: damage * (1 + chc * chd)
    <<: &no_hit {stats: {proc_coefficient: 0}, events: {crit: false}}
    source: maxroll
  vanilla_dot:
    title: all the ticks of the original game's damage over time
    damage: true
    about: One crit roll stands for every tick.
    formula: if crit then sum(ticks, damage) * (1 + chd) else sum(ticks, damage)
    source: maxroll
  thorns:
    title: one instance of thorns damage
    damage: true
    formula: damage * (1 + thorns_crit)
    <<: *no_hit
    source: [maxroll, planner]
  area:
    title: the area damage that one hit deals to a nearby enemy
    damage: true
    formula: if chance(area_chance) then area_damage * hit else 0
    source: planner
  weapon_hit:
    title: one whole hit
    damage: true
    formula: if crit then weapon_damage * (1 + chd) else weapon_damage
    source: planner
  weapon_dot:
    title: one whole tick of damage over time
    damage: true
    formula: weapon_damage * (1 + chc * chd)
    <<: *no_hit
    source: [maxroll, planner]

resources:
  fury: {max: max_fury, start: 0, source: planner}
  element_clock: {max: 4 * elements, per_second: -1, refill: 4 * elements, source: planner}

actions:
  bash-instigation:
    title: Bash (Instigation)
    tags: fire
    roll: weapon_hit
    stats: {weapon_share: 320%, element_turn: 2}
    time: swing(57.272724)
    gains: {fury: 9}
    source: planner
  hammer-of-the-ancients-smash:
    title: Hammer of the Ancients (Smash)
    about: It has its crit chance from the Fury left after its cost, so leave the effect hammer-of-the-ancients off.
    tags: [fire, hammers]
    roll: weapon_hit
    stats: {weapon_share: 640%, element_turn: 2, proc_coefficient: 0.667, chc: chc + hammer_crit, chc_cap: chc_cap + hammer_crit}
    time: swing(56.666664)
    cost: {fury: 20}
    source: planner
  wrath-of-the-berserker-insanity:
    title: Wrath of the Berserker (Insanity)
    time: swing(57.142845)
    cooldown: 120
    grants: [wrath-of-the-berserker, insanity]
    source: planner

effects: # what a party shares lists no classes
  helm: {title: Helm, gives: {chc: 6%}, source: planner}
  bracers: {title: Bracers, gives: {chc: 6%}, source: planner}
  ring: {title: Ring, copies: 2, gives: {chc: 6%, chd: 50%}, source: planner}
  gloves: {title: Gloves, gives: {chc: 10%, chd: 50%}, source: planner}
  amulet: {title: Amulet, gives: {chc: 10%, chd: 100%}, source: planner}
  off-hand: {title: Off-hand item, gives: {chc: 10%}, source: planner}
  the-witching-hour: {title: The Witching Hour, aliases: witching-hour, gives: {chd: 50%}, source: planner}
  emerald: {title: Best emerald, about: One in each weapon., copies: 2, gives: {chd: 130%}, source: planner}
  paragon:
    title: Paragon points
    about: The rank is the number of points in each of the two crit stats.
    ranks: 50
    gives: {chc: {per_rank: 0.1%}, chd: {per_rank: 1%}}
    source: planner

  battle-rage: {title: Battle Rage, slot: battle rage, gives: {chc: 3%, skill_bonus: 10%}, classes: [barbarian], source: planner}
  into-the-fray:
    title: Battle Rage (Into the Fray)
    classes: [barbarian]
    slot: battle rage
    strength: 1
    gives: {chc: 3% + 1% * nearby_enemies, skill_bonus: 10%}
    source: planner
  wrath-of-the-berserker: {title: Wrath of the Berserker, duration: 20, gives: {chc: 10%, attack_speed: 25%}, classes: [barbarian], source: planner}
  insanity: {title: Insanity, about: What that rune adds to Wrath of the Berserker., duration: 20, gives: {multiplier: 50%}, classes: [barbarian], source: planner}
  killing-spree: {title: Killing Spree, gives: {chc: 8%}, classes: [barbarian], source: planner}
  best-served-cold: {title: Best Served Cold, gives: {chc: 8%}, classes: [barbarian], source: planner}
  weapons-master: {title: Weapons Master, about: With a mace or an axe., gives: {chc: 5%}, classes: [barbarian], source: planner}
  archery-hand-crossbow: {title: Archery with hand crossbow, slot: archery, gives: {chc: 5%}, classes: [demon hunter], source: planner}
  archery-crossbow: {title: Archery with crossbow, slot: archery, gives: {chd: 50%}, classes: [demon hunter], source: planner}
  bait-the-trap: {title: Bait the Trap, gives: {chc: 10%}, classes: [demon hunter], source: planner}
  deep-freeze: {title: Deep Freeze, gives: {chc: 10%}, classes: [wizard], source: planner}
  pinpoint-barrier: {title: Pinpoint Barrier, gives: {chc: 5%}, classes: [wizard], source: planner}
  laws-of-valor: {title: Laws of Valor (Critical), gives: {chd: 50%}, source: planner}
  grievous-wounds: {title: Impale (Grievous Wounds), aliases: impale, gives: {chd: 330%}, classes: [demon hunter], source: planner}
  stinging-steel: {title: Strafe (Stinging Steel), aliases: strafe, gives: {chd: 140%}, classes: [demon hunter], source: planner}

  iceblink: {title: Iceblink, about: Against a chilled enemy., group: after cap, if: enemy_bonuses, gives: {chc: 10%}, source: planner}
  single-out: {title: Single Out, about: Against an isolated enemy., group: after cap, if: enemy_bonuses, gives: {chc: 25%}, classes: [demon hunter], source: planner}
  conflagration: {title: Conflagration, group: after cap, if: enemy_bonuses, gives: {chc: 6%}, source: planner}
  judgment: {title: Judgment (Resolved), aliases: resolved, group: after cap, if: enemy_bonuses, gives: {chc: 8%}, source: planner}
  hammer-of-the-ancients: {title: Hammer of the Ancients, group: after cap, gives: {chc: hammer_crit}, classes: [barbarian], source: planner}
  slash-crush: {title: Slash (Crush), aliases: [slash, crush], group: after cap, gives: {chc: 20%}, classes: [crusader], source: planner}

  envious-blade:
    title: Envious Blade
    about: Always crits an enemy at full life, even with thorns.
    if: life >= max_life
    gives:
      chc: {amount: 100%, group: after cap}
      thorns_crit: chd
    source: [maxroll, planner]
  shi-mizus-haori:
    title: Shi Mizu's Haori
    about: While you are below its threshold of 20 to 25% life.
    gives: {chc: {amount: 100%, group: after cap}}
    source: planner
  broken-promises:
    title: Broken Promises
    about: The buff, for the 2 to 3 seconds after five hits in a row that did not crit. In a fight, wear broken-promises-ring.
    duration: 3
    gives: {chc: {amount: 100%, group: after cap}}
    source: planner
  broken-promises-ring:
    title: Broken Promises ring
    procs:
      - {name: streak broken, if: crit, removes: dry-streak}
      - {name: streak grows, if: not crit and proc_coefficient > 0, lockout: 0.25, grants: dry-streak}
      - {if: stacks(dry_streak) == 5, grants: broken-promises, removes: dry-streak}
    source: planner
  dry-streak: {title: Hits in a row without a crit, about: Counted for Broken Promises., stacks: 5, source: planner}
  sharpshooter:
    title: Sharpshooter
    classes: [demon hunter]
    about: It builds each second, and resets one second after a crit.
    gives:
      - chc: {amount: 4% * seconds_since_crit, if: sharpshooter_capped}
      - chc: {amount: 4% * seconds_since_crit, if: not sharpshooter_capped, group: after cap}
    source: planner

  convention-of-elements:
    title: Convention of Elements
    about: Each of the class's elements has 4 seconds in turn. A fight starts with the first.
    if: elements + 1 - ceil(element_clock / 4) == element_turn
    gives: {multiplier: 200%}
    source: planner
  bracers-of-the-first-men: {title: Bracers of the First Men, for: hammers, gives: {multiplier: 500%, skill_speed: 50%}, classes: [barbarian], source: planner}
  the-gavel-of-judgment:
    title: The Gavel of Judgment
    classes: [barbarian]
    about: Against three enemies or fewer.
    for: hammers
    gives: {multiplier: 800%}
    procs: [{for: hammers, gains: {fury: 25}}]
    source: planner
  mirinae:
    title: Mirinae
    about: At rank 0. Its smite is holy, and gains no bonus to an element.
    procs: [{chance: 15% * proc_coefficient, roll: weapon_hit, stats: {weapon_share: 3000%, elemental_bonus: 0%, element_turn: 0}}]
    source: planner

rules:
  - {text: "Characters start with 5% crit chance and 50% crit damage, and the sources of each add.", source: [planner, wiki]}
  - {text: "A crit multiplies a hit by 1 + chd. Each hit on each target rolls separately.", source: [maxroll, planner]}
  - {text: "Damage over time never crits; each tick is multiplied by 1 + chc × chd.", source: maxroll}
  - {text: "Thorns neither crits nor gains that factor.", source: [maxroll, planner]}
  - {text: "Main stat, skill bonuses, the element's bonus, the bonus against elites and each legendary bonus multiply one another.", source: planner}
  - text: Crit chance from gear, paragon and buffs stops at 75%; bonuses on the enemy or on one skill, and sure crits, come after that.
    for: &crits [hit, crit, dot, vanilla_dot, area, weapon_hit, weapon_dot]
    when: chc >= chc_cap
    switch: chc_cap
    source: planner
    confidence: medium
  - {text: "An attack takes a whole number of frames, so attack speed gains only at breakpoints. The actions have a two-handed weapon's frames.", source: planner}
  - text: Broken Promises counts hits that have a proc coefficient, at most one each quarter second.
    with: broken-promises-ring
    source: planner
    confidence: medium
  - text: Envious Blade makes the first instance of thorns damage a crit.
    for: thorns
    with: envious-blade
    source: maxroll
    confidence: medium
  - text: A tick gains from crit bonuses on the enemy.
    for: [dot, weapon_dot]
    with: [iceblink, single-out, conflagration, judgment]
    switch: enemy_bonuses
    source: planner
    confidence: medium
  - text: Sharpshooter passes the cap, as on d3planner's stat sheet but not in its simulator.
    for: *crits
    with: sharpshooter
    when: chc >= chc_cap
    switch: sharpshooter_capped
    source: planner
    confidence: low
  - text: One hit in five deals area damage, which copies a share of the hit and makes no crit roll of its own.
    for: area
    switch: area_chance
    source: planner
    confidence: medium

examples:
  - {title: a coin-flip crit, roll: hit, stats: {damage: 100, chc: 50%, chd: 100%}, mean: 150}
  - {title: its variance, roll: (hit - 150)^2, stats: {damage: 100, chc: 50%, chd: 100%}, mean: 2500}
  - {title: 5 points of chance traded for 20 of damage, roll: hit, stats: {damage: 100, chc: 45%, chd: 120%}, mean: 154}
  - {title: every tick is the mean hit, roll: dot == 150, stats: {damage: 100, chc: 50%, chd: 100%}, mean: 1}
  - {title: thorns gains nothing, roll: thorns == 100, stats: {damage: 100, chc: 50%, chd: 100%}, mean: 1}
  - {title: no gear, roll: hit, stats: {damage: 1}, mean: 41/40}
  - title: perfect gear
    roll: hit
    stats: {damage: 1}
    effects: [helm, bracers, ring, ring, gloves, amulet, off-hand, emerald, paragon]
    mean: 509/125
  - {title: the cap, roll: hit, stats: {damage: 1, chc: 80%, chd: 500%}, mean: 19/4}
  - {title: Iceblink passes the cap, roll: hit, stats: {damage: 1, chc: 80%, chd: 500%}, effects: iceblink, mean: 21/4}
  - {title: hits to kill, roll: "hits(400, hit)", stats: {damage: 100, chc: 50%, chd: 100%}, mean: 23/8}
  - {title: a kill on the third hit, roll: "hits(400, hit) == 3", stats: {damage: 100, chc: 50%, chd: 100%}, mean: 5/8}
  - {title: ticks to kill, roll: "hits(400, dot) == 3", stats: {damage: 100, chc: 50%, chd: 100%}, mean: 1}
  - {title: the original game's ticks, roll: vanilla_dot == 1000, stats: {damage: 100, chc: 50%, chd: 100%, ticks: 5}, mean: 1/2}
  - {title: Envious Blade on thorns, roll: thorns, stats: {damage: 100, chd: 400%}, effects: envious-blade, mean: 500}
  - title: "a whole hit, 150 × 3.2 × 11 × 1.25 × 1.2 × 1.3 × 2 × 1.5"
    roll: weapon_hit
    stats: &whole
      {weapon_min: 100, weapon_max: 200, weapon_share: 320%, main_stat: 1000, skill_bonus: 15%, elemental_bonus: 20%, elite_bonus: 30%,
       multiplier: 2, chc: 47%, chd: 100%}
    effects: battle-rage
    mean: 30888
  - {title: a whole tick, roll: weapon_dot, stats: *whole, effects: battle-rage, mean: 30888}
