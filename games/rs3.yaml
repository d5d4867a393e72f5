# yaml-language-server: $schema=pack.schema.json
format: 1
id: rs3
title: RuneScape
patch: RuneScape 3, as of August 2026
about: >
  Melee abilities and adrenaline, perks on hits dealt and taken, and the odds of rolling Lucky. A hit is equally likely
  anywhere in its range, whose ends are rounded down; nothing else in a hit is rounded, and accuracy and damage caps are
  left out. The top rank of each perk needs an ancient gizmo.
tick: 0.6

sources:
  wiki: {title: "RuneScape Wiki, Lucky and the other perks' pages", url: "https://runescape.wiki"}
  pvme: {title: "PvM Encyclopedia guides, August 2026", url: "https://github.com/pvme/pvme-guides"}
  analysis: {title: "RS Analysis damage calculator, July 2026", url: "https://github.com/ocditia/ability-damage-analysis"}
  solver: {title: "Runescape perk solver, July 2023", url: "https://github.com/CephHunter/Runescape-perk-solver"}

stats:
  min: {title: lowest damage of a hit, about: "For a hit taken, give it after armour and prayers.", round: down}
  max: {title: highest damage of a hit, round: down}
  activation: {title: factor on a perk's chance to activate, default: 1, stack: multiply, minor: true, source: wiki}
  lucky_chance: {title: chance that a hit taken becomes 1, unit: percent, default: 0%, step: 0.5%, stack: highest, cap: 100%, minor: true, source: wiki}
  absorb_chance: {title: chance that Absorbative activates, unit: percent, default: 0%, stack: highest, cap: 100%, minor: true, source: wiki}
  absorb_share: {title: share of a hit that Absorbative removes, unit: percent, default: 0%, step: 5%, stack: highest, cap: 100%, minor: true, source: wiki}
  warpriest_chance: {title: chance that warpriest armour activates, unit: percent, default: 0%, stack: highest, cap: 100%, minor: true, source: wiki}
  warpriest_share: {title: share of a hit that warpriest armour removes, unit: percent, default: 0%, stack: highest, cap: 100%, minor: true, source: wiki}
  shield_chance: {title: chance that Crystal Shield activates, unit: percent, default: 0%, stack: highest, cap: 100%, minor: true, source: wiki}
  shield_share: {title: share of damage that Crystal Shield banks, unit: percent, default: 0%, step: 5%, stack: highest, minor: true, source: wiki}
  shield_hits: {title: hits taken in the 10 seconds that Crystal Shield banks}
  devoted_chance: {title: chance that Devoted activates, unit: percent, default: 0%, step: 3%, stack: highest, cap: 100%, minor: true, source: wiki}
  attack_interval: {title: seconds between the enemy's hits}
  level: {title: your level in the combat style, default: 99}
  boost: {title: levels that a potion adds, default: 0, stack: highest, minor: true}
  weapon_tier: {title: "tier of your two-handed weapon, or of both weapons", step: 1}
  damage_bonus: {title: damage bonus of your other gear, default: 0, step: 10}
  base_damage: {title: "ability damage, before perks", default: main_hand + main_hand // 2, source: analysis}
  crit_chance: {title: critical strike chance, unit: percent, default: 10%, cap: crit_cap, source: [wiki, pvme]}
  crit_cap: {title: cap on critical strike chance, unit: percent, default: 100%, cap: 100%, minor: true}
  crit_damage:
    title: what a crit adds
    about: 15% at level 20, 5 points more each ten levels, and 50% from level 90.
    unit: percent
    default: by_level
    step: 5%
    source: [wiki, pvme]
  ability_damage: {title: factor on ability damage, unit: factor, default: 1, step: 0.01, stack: multiply, source: wiki}
  precision: {title: share of the maximum that is added to the minimum, unit: percent, default: 0%, step: 1.5%, minor: true, source: wiki}
  raise_min: {title: share of the range's width that is added to the minimum, unit: percent, default: 0%, minor: true, source: wiki}
  lower_max: {title: share of the range's width that is taken from the maximum, unit: percent, default: 0%, minor: true, source: wiki}
  basic_bonus: {title: extra adrenaline from a basic ability, default: 0, minor: true}
  ultimate_refund: {title: adrenaline that an ultimate gives back, default: 0, minor: true}
  impatient_chance: {title: chance that Impatient activates, unit: percent, default: 0%, stack: highest, cap: 100%, minor: true}
  crackling_share: {title: share of ability damage that Crackling deals, unit: percent, default: 0%, stack: highest, minor: true}
  berserk_seconds: {title: how long Berserk lasts, default: 19.8, minor: true, source: [analysis, pvme]}
  bloodlust: {title: stacks of Bloodlust, default: 0, minor: true}
  berserking: {title: Berserk is up, unit: switch}
  lucky_raises_zero: {title: Lucky turns a hit of 0 into 1, unit: switch}
  warpriest_wins: {title: "warpriest armour counts, not Lucky, when both are worn", unit: switch}
  invention: {title: "your Invention level, with boosts", default: 120}
  ancient: {title: the gizmo is ancient, unit: switch, minor: false}
  silent: {title: slots of Silent components, default: 0}
  fortunate: {title: slots of Fortunate components, default: 0}
  light: {title: slots of Light components, default: 0}
  delicate: {title: slots of Delicate parts, default: 0}

defs: |
  def lucky_activates = chance(lucky_chance)
  def warpriest_activates = chance(warpriest_chance)
  def absorbative_activates = chance(absorb_chance)
  def crystal_shield_activates = chance(shield_chance)
  def absorbed = if absorbative_activates then (min..max) * (1 - absorb_share) else min..max
  def devoted_activates = chance(devoted_chance)
  def covered_hits = ceil(3 / attack_interval)
  def devoted_is_up = chance(devoted_chance * covered_hits / (1 - devoted_chance + devoted_chance * covered_hits))

  # 362.5 ln(1 + 0.6 levels / 145) / ln 1.6, by a series that rounds to the same up to level 199.
  def from_level(y) = round(1542.5414 * (y + y^3 / 3 + y^5 / 5 + y^7 / 7 + y^9 / 9))
  def main_hand = floor(from_level((level + boost) / (level + boost + 1450 / 3)) + 9.6 * weapon_tier + damage_bonus)
  def by_level = clamp(5% + 5% * (level // 10), 10%, 50%)
  def narrowed(low) = (floor(low + raise_min * (max - low)))..(floor(max - lower_max * (max - low)))
  def ability = narrowed(max(min, min(max, floor(min + precision * max)))) * ability_damage
  def bloodlust_from(n) = if berserking then 2 * n else min(n, 4 - bloodlust)

  def in_shell(n) = if ancient then n * 8 // 10 else n
  def points(slots, least, roll) = sum(slots, in_shell(least) + (0..(in_shell(roll) - 1)))
  def lucky_points = points(silent, 45, 8) + points(fortunate, 13, 40) + points(light, 9, 33) + points(delicate, 5, 15)
  def lucky_rank(p) = if p < 80 then 0 else 2 + (p >= 130) + (p >= 170) + (p >= 210) + (p >= 250 and ancient)
  def lucky_cost(r) = if r == 6 then 205 else if r == 5 then 195 else if r == 4 then 160 else if r == 3 then 120 else 65
  def afforded(r) = if max(invention, sum(5 + ancient, 0..(invention // 2 + 19))) > lucky_cost(r) then r else 0

skills:
  taken:
    title: one hit that you take
    damage: true
    better: lower
    about: Ordinary typeless damage, reflected damage and bleeds count as such.
    formula: |
      if lucky_activates then (if lucky_raises_zero then 1 else min(1, min..max))
      else if warpriest_activates then absorbed * (1 - warpriest_share)
      else absorbed
    source: wiki
  taken_praying:
    title: one hit of a long stream that you pray against
    damage: true
    better: lower
    about: Devoted turns the hit that activates it, and all for 3 seconds, into 1.
    formula: if devoted_is_up then min(1, min..max) else taken
    source: [wiki, pvme]
  taken_hard:
    title: one hit of hard typeless damage
    damage: true
    better: lower
    about: Araxxor's cleave, for one. No perk reduces it.
    formula: min..max
    source: [wiki, pvme]
  proc:
    title: whether Lucky activates
    formula: lucky_activates
    source: wiki
  shield:
    title: the shield that one hit starts
    about: While Crystal Shield is off its cooldown of 60 seconds.
    formula: if crystal_shield_activates then shield_share * sum(shield_hits, taken) else 0
    source: wiki
  hit:
    title: one hit of your ability
    damage: true
    formula: if crit then ability * (1 + crit_damage) else ability
    source: [wiki, pvme]
  crit:
    title: whether your hit crits
    formula: chance(crit_chance)
    source: [wiki, pvme]
  dot:
    title: one tick of your damage over time
    damage: true
    formula: (min..max) * ability_damage
    events: {crit: false}
    source: wiki
  gizmo:
    title: the rank of Lucky from one attempt at an armour gizmo
    about: >
      These four materials are all that give Lucky; a shell has 5 slots, or 9 if ancient. Rank 1 counts as 0, because it
      competes with their other perks.
    formula: |
      given silent + fortunate + light + delicate <= 5 + 4 * ancient
      afforded(lucky_rank(lucky_points))
    source: [solver, wiki]

events: [devoted_activates]

resources:
  adrenaline: {max: 100, source: pvme}
  bloodlust: {about: Basic abilities fill it only to 4 outside Berserk., max: 8, start: 0, source: [pvme, analysis]}

actions:
  attack: &basic
    title: Attack
    roll: hit
    tags: basic
    time: 1.8
    stats: {min: 110% * base_damage, max: 130% * base_damage}
    gains: {adrenaline: 9 + basic_bonus, bloodlust: bloodlust_from(1)}
    source: [analysis, pvme]
  adaptive-strike:
    <<: *basic
    title: Adaptive Strike
    about: With a two-handed weapon. The calculator has it give 9 adrenaline, and the guide 12.
    cooldown: 5.4
    stats: {min: 120% * base_damage, max: 140% * base_damage}
    gains: {adrenaline: 12 + basic_bonus, bloodlust: bloodlust_from(1)}
    confidence: medium
  rend:
    <<: *basic
    title: Rend
    about: The calculator has its cooldown at 5.4 seconds, and the guide at 10.2.
    cooldown: 10.2
    stats: {min: 135% * base_damage, max: 165% * base_damage}
    gains: {adrenaline: 9 + basic_bonus, bloodlust: bloodlust_from(2)}
    confidence: medium
  assault:
    title: Assault
    about: It spends 4 Bloodlust, if you have them, on harder hits. Here they all land as it starts; in the game they take 3.6 seconds.
    roll: hit
    hits: 4
    time: 4.2
    cooldown: 6
    cost: {adrenaline: 25}
    stats: {min: (130% + 40% * (bloodlust >= 4)) * base_damage, max: (150% + 40% * (bloodlust >= 4)) * base_damage}
    gains: {bloodlust: -4 * (bloodlust >= 4)}
    source: [analysis, pvme]
  dismember: {title: Dismember, time: 1.8, cooldown: 24, grants: bleed, source: [analysis, pvme]}
  overpower:
    title: Overpower
    roll: hit
    time: 1.8
    cooldown: if berserking then 9 else 30
    cost: {adrenaline: 60}
    stats: {min: 520% * base_damage, max: 570% * base_damage}
    gains: {adrenaline: ultimate_refund}
    source: [analysis, pvme]
  berserk:
    title: Berserk
    time: 1.8
    cooldown: 60
    cost: {adrenaline: 100}
    grants: berserk-buff
    gains: {adrenaline: ultimate_refund, bloodlust: 4}
    source: [analysis, pvme]
  adrenaline-potion: {title: Adrenaline potion, time: 0, cooldown: 120, gains: {adrenaline: 25}, source: pvme}

effects:
  lucky:
    title: Lucky
    ranks: 6
    slot: lucky or warpriest
    strength: not warpriest_wins
    gives: {lucky_chance: {per_rank: 0.5% * activation}}
    source: [wiki, pvme]
  level-20:
    title: Level-20 gear
    about: It raises a perk's chance to activate, not its effect.
    gives: {activation: 10%}
    source: wiki
  warpriest:
    title: Warpriest of Saradomin or Zamorak
    about: The rank is the number of pieces.
    ranks: 3..6
    slot: lucky or warpriest
    strength: warpriest_wins
    gives:
      warpriest_chance: {per_rank: 1%}
      warpriest_share: {amount: 90%, per_rank: 1%}
    source: wiki
    confidence: low
  absorbative:
    title: Absorbative
    about: It does nothing against other players.
    ranks: 4
    gives: {absorb_chance: 20% * activation, absorb_share: {per_rank: 5%}}
    source: wiki
  crystal-shield:
    title: Crystal Shield
    about: It leaves the hit itself alone; see the skill shield.
    ranks: 4
    gives: {shield_chance: 10% * activation, shield_share: {per_rank: 5%}}
    source: wiki
  devoted: {title: Devoted, ranks: 4, slot: devoted, strength: 0, gives: {devoted_chance: {per_rank: 3% * activation}}, source: [wiki, pvme]}
  enhanced-devoted:
    title: Enhanced Devoted
    about: It takes both slots of its gizmo.
    ranks: 4
    slot: devoted
    strength: 1
    gives: {devoted_chance: {per_rank: 4.5% * activation}}
    source: [wiki, pvme]
  biting: {title: Biting, ranks: 4, gives: {crit_chance: {per_rank: 2% * activation}}, source: [wiki, pvme]}
  precise: {title: Precise, ranks: 6, gives: {precision: {per_rank: 1.5%}}, source: wiki}
  eruptive: {title: Eruptive, ranks: 4, slot: eruptive, gives: {ability_damage: {per_rank: 0.5%}}, source: [wiki, analysis]}
  equilibrium:
    title: Equilibrium
    about: Today's perk, which stops you from critting.
    ranks: 4
    gives: {ability_damage: {amount: 6%, per_rank: 2%}, crit_cap: -100%}
    source: [wiki, pvme]
    confidence: medium
  old-equilibrium:
    title: Equilibrium before March 2024
    about: The perk that became Eruptive.
    aliases: equilibrium-old
    ranks: 4
    slot: eruptive
    gives: {raise_min: {per_rank: 3%}, lower_max: {per_rank: 1%}}
    source: wiki
  erethdors-grimoire: {title: Erethdor's grimoire, slot: pocket, gives: {crit_chance: 12%}, source: pvme}
  chaotic-grimoire: {title: Chaotic grimoire, slot: pocket, gives: {crit_chance: 7%}, source: pvme}
  reavers-ring: {title: Reaver's ring, about: Its loss of accuracy is left out., gives: {crit_chance: 5%}, source: pvme}
  overload: {title: Overload, gives: {boost: 3 + floor(level * 15%)}, source: wiki}
  elder-overload: {title: Elder overload, gives: {boost: 5 + floor(level * 17%)}, source: pvme}
  piety: {title: Piety, slot: prayer, for: hit, gives: {ability_damage: 8%}, source: analysis}
  turmoil: {title: Turmoil, slot: prayer, for: hit, gives: {ability_damage: 10%}, source: analysis}
  malevolence: {title: Malevolence, slot: prayer, for: hit, gives: {ability_damage: 12%}, source: analysis}
  berserk-buff:
    title: Berserk's buff
    about: The extra damage that you take is left out.
    duration: berserk_seconds
    gives: {ability_damage: {amount: 75%, for: hit}, berserking: true}
    source: [analysis, pvme]
  bleed:
    title: Dismember's bleed
    duration: 9.6
    every: 1.2
    roll: dot
    stats: {min: 25% * base_damage, max: 35% * base_damage}
    source: [analysis, pvme]
  impatient:
    title: Impatient
    ranks: 4
    gives: {impatient_chance: {per_rank: 9% * activation}}
    procs: [{for: basic, chance: impatient_chance, gains: {adrenaline: 3}}]
    source: [pvme, analysis]
  crackling:
    title: Crackling
    ranks: 4
    gives: {crackling_share: {per_rank: 50%}}
    procs: [{lockout: 60, roll: crackling_share * base_damage * ability_damage}]
    source: [pvme, analysis]
  fury-of-the-small: {title: Fury of the Small, gives: {basic_bonus: 1}, source: analysis}
  conservation-of-energy: {title: Conservation of Energy, gives: {ultimate_refund: 10}, source: [pvme, analysis]}
  ring-of-vigour: {title: Ring of vigour, gives: {ultimate_refund: 10}, source: [pvme, analysis]}

rules:
  - {text: "Lucky turns a hit taken into 1, with a chance of 0.5% a rank.", source: wiki}
  - {text: Level-20 gear multiplies a perk's chance to activate by 1.1., source: wiki}
  - {text: Copies of a perk do not stack; the highest rank counts., source: wiki}
  - {text: Lucky does not stack with warpriest armour., source: wiki}
  - {text: Lucky does not work on hard typeless damage., source: [wiki, pvme]}
  - text: Lucky leaves a hit of 0 at 0.
    for: [taken, taken_praying, shield]
    when: lucky_chance > 0 and min < 1
    switch: lucky_raises_zero
    confidence: low
  - text: When both are worn, Lucky counts and warpriest armour does not.
    for: [taken, taken_praying, proc, shield]
    together: [lucky, warpriest]
    switch: warpriest_wins
    confidence: low
  - text: Absorbative rolls on its own, and a hit that Lucky has turned into 1 is reduced no further.
    for: [taken, taken_praying, shield]
    when: lucky_chance > 0 and absorb_chance > 0
    confidence: medium
  - {text: "Devoted needs the right protection prayer, and does not activate again while it is up.", source: wiki}
  - text: Each hit is drawn on its own, though Devoted covers hits in a row. For the odds of a total, or the time that you last, use a fight.
    for: taken_praying
    when: devoted_chance > 0 and attack_interval < 3
    confidence: medium
  - text: Devoted adds nothing beside Enhanced Devoted, though one guide has it activate while the other is up.
    together: [devoted, enhanced-devoted]
    source: [wiki, pvme]
    confidence: medium
  - text: Eruptive and Equilibrium multiply, though the calculator adds them.
    together: [eruptive, equilibrium]
    source: analysis
    confidence: low
  - text: The ability's ticks neither crit nor gain from Precise, like most damage over time; for one that does, use hit.
    for: dot
    source: wiki
    confidence: medium

examples:
  - {title: Lucky 6 on level-20 gear, roll: proc, effects: ["lucky:6", level-20], mean: 33/1000}
  - {title: the share that it prevents, roll: 1 - taken / 1000, stats: {min: 1000, max: 1000}, effects: ["lucky:6", level-20], mean: 32967/1000000}
  - {title: the share that Lucky 5 prevents, roll: 1 - taken / 1500, stats: {min: 1000, max: 2000}, effects: "lucky:5", mean: 1499/60000}
  - {title: living through three hits, roll: "sum(3, taken) < 9900", stats: {min: 4000, max: 4000}, effects: ["lucky:6", level-20], mean: 95768937/1000000000}
  - {title: 21 hits give an even chance of a proc, roll: "P(sum(20, proc) > 0) < 50% <= P(sum(21, proc) > 0)", effects: ["lucky:6", level-20], mean: 1}
  - {title: the mean wait for one, roll: 1 / P(proc), effects: ["lucky:6", level-20], mean: 1000/33}
  - {title: Lucky with Absorbative, roll: taken, stats: {min: 1000, max: 1000}, effects: ["lucky:6", "absorbative:4", level-20], mean: 184897/200}
  - {title: Precise 6, roll: hit, stats: {min: 1100, max: 1300, crit_chance: 0}, effects: "precise:6", mean: 2517/2}
  - {title: Biting 4, roll: hit, stats: {min: 1, max: 1}, effects: ["biting:4", level-20], mean: 547/500}
  - {title: Biting 4 with a grimoire, roll: hit, stats: {min: 1, max: 1}, effects: ["biting:4", level-20, erethdors-grimoire], mean: 577/500}
  - {title: Equilibrium 4, roll: hit, stats: {min: 1, max: 1}, effects: "equilibrium:4", mean: 57/50}
  - {title: the crit chance that matches it, roll: hit, stats: {min: 1, max: 1, crit_chance: 28%}, mean: 57/50}
  - {title: "Devoted 3 against a hit each tick: the wiki's 33.09%", roll: 1001 - taken_praying, stats: {min: 1001, max: 1001, attack_interval: 0.6}, effects: "devoted:3", mean: 5625/17}
  - {title: "Enhanced Devoted 4 against one each 2.4 s: the guide's 30.5%", roll: 1001 - taken_praying, stats: {min: 1001, max: 1001, attack_interval: 2.4}, effects: "enhanced-devoted:4", mean: 18000/59}
  - {title: the calculator's ability damage at tier 75, roll: base_damage, stats: {weapon_tier: 75}, mean: 1477}
  - {title: and at level 120, roll: base_damage, stats: {weapon_tier: 100}, effects: [overload, elder-overload], mean: 1906}
  - {title: a prayer leaves a bleed alone, roll: hit + dot, stats: {min: 100, max: 100, crit_chance: 0}, effects: [turmoil, piety], mean: 210}
  - {title: Lucky 5 from five Silent components, roll: gizmo == 5, stats: {silent: 5}, mean: 84373/163840}
  - {title: Lucky 6 from seven, roll: gizmo == 6, stats: {silent: 7, ancient: true, invention: 137}, mean: 4270390273/5277319168}
