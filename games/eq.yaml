# yaml-language-server: $schema=pack.schema.json
format: 1
id: eq
title: EverQuest
patch: Underfoot (2009 to 2010); today's values may differ
about: >
  Critical hits of direct-damage spells (nukes) and of damage over time. Crit damage is the extra that a crit
  deals: 170% makes a crit 2.7 times the hit. A crit is rounded down. Resists are left out. The spells that a
  fight can cast are a level 115 wizard's, of 2021, without their side effects.
classes: [bard, beastlord, cleric, druid, enchanter, magician, necromancer, paladin, ranger, shadow knight, shaman, wizard] # those with spells

sources:
  magetower: {title: "Wire, Wired: Critical Conditions, on the EQ Mage Tower forum", url: "https://www.eqmagetower.com"}
  eqemu: {title: "EQEmu, a reimplementation of the server", url: "https://github.com/EQEmu/Server"}
  dpstool: {title: "kauffman12's DPS tool for casters, with the spell data of level 115 (February 2021)", url: "https://github.com/kauffman12/eq"}
  abilities: {title: "kauffman12's tables of abilities by rank (2022)", url: "https://github.com/kauffman12/eqcalc"}
  gift: {title: "eqmagicians.com, Gift of Mana", url: "http://eqmagicians.com/skill/gift-of-mana"}
  logparser: {title: "EQLogParser's table of crit buffs (2022 to 2023)", url: "https://github.com/kauffman12/EQLogParser"}

stats:
  damage: {title: damage before crits, about: "A number or a roll, such as 900..1100."}
  crit_chance:
    title: crit chance of nukes
    unit: percent
    default: 0%
    groups: {ability: {stack: add}}
    cap: spell_crit_cap
    ceiling: 100%
    source: [magetower, eqemu]
  crit_damage:
    title: extra damage of a nuke's crit
    about: The best ability, the best buff and the best item add up.
    unit: percent
    default: 0%
    step: 5%
    groups: {ability: {stack: highest}, buff: {stack: highest}, item: {stack: highest}}
    source: [magetower, eqemu]
  dot_crit_chance:
    title: crit chance of ticks
    unit: percent
    default: 0%
    groups: {ability: {stack: add}}
    cap: spell_crit_cap
    ceiling: 100%
    source: eqemu
  dot_crit_damage: {title: extra damage of a tick's crit, about: Every source adds., unit: percent, default: 100%, step: 5%, source: [magetower, eqemu]}
  focus: {title: damage focus, about: A share of the spell's damage., unit: percent, default: 0%, step: 5%, source: eqemu}
  spell_haste: {title: share taken off cast times, unit: percent, default: 0%, cap: 50%, minor: true, source: dpstool}
  twincast_chance: {title: chance that a nuke is cast twice, unit: percent, default: 0%, cap: 100%, minor: true, source: [eqemu, dpstool]}
  max_mana: {title: the most mana}
  mana_regen: {title: mana regained in 6 seconds, default: 0}
  mana_step: {title: mana costs are rounded to a multiple of this, about: A larger one makes a fight smaller., default: 1, minor: true}
  free_casts: {title: spells cost no mana, unit: switch}
  spell_crit_cap: {title: the spell's own cap on its crit chance, unit: percent, default: 100%, minor: true, source: eqemu}
  innate_crit_chance: {title: a wizard's second chance to crit, unit: percent, default: 0%, cap: 100%, minor: true, source: eqemu}
  round_crits: {title: crits are rounded down, unit: switch, default: true}
  round_focus_apart: {title: a tick's crit rounds the spell's damage and its focus separately, unit: switch, default: true}
  spires_conflict: {title: the two spires in slot 11 push each other out, unit: switch}
  fierce_eye_is_song: {title: "Fierce Eye is a song, and so conflicts with no other buff", unit: switch}

defs: |
  def whole(amount) = if round_crits then floor(amount) else amount
  def with_focus(amount) = amount + whole(amount * focus)
  def rolls_a_crit = chance(crit_chance)
  def innate_crit = chance(innate_crit_chance)

  # Without focus the damage is used once, which keeps wide ranges cheap.
  def focused = if focus == 0 then damage else with_focus(damage)
  def crit_with_focus(amount, extra) = whole(amount * (1 + extra)) + whole(amount * focus)
  def scaled(extra) = if round_crits then floor(focused * (1 + extra)) else focused * (1 + extra)
  def critical(extra) = if focus == 0 then scaled(extra) else crit_with_focus(damage, extra)
  def tick_with_focus(amount, extra) = whole(amount * (1 + extra)) + whole(whole(amount * focus) * (1 + extra))
  def critical_tick(extra) = if focus != 0 and round_focus_apart then tick_with_focus(damage, extra) else scaled(extra)

  def hasted(seconds) = seconds * (1 - spell_haste)
  def mana_cost(amount) = if free_casts then 0 else round(amount / mana_step) * mana_step

events: [rolls_a_crit, innate_crit, crit, dot_crit]

skills:
  nuke:
    title: one direct-damage spell
    damage: true
    formula: |
      if rolls_a_crit then critical(crit_damage)
      else if innate_crit then critical((20..70) / 100)
      else focused
    source: [magetower, eqemu]
  crit:
    title: whether a nuke crits
    formula: if rolls_a_crit then true else innate_crit
    logged_as: spell
    source: [magetower, eqemu]
  dot:
    title: one tick of damage over time
    damage: true
    formula: if dot_crit then critical_tick(dot_crit_damage) else focused
    events: {crit: dot_crit}
    source: [magetower, eqemu]
  dot_crit:
    title: whether a tick crits
    formula: chance(dot_crit_chance)
    logged_as: dot
    source: eqemu

resources:
  mana: {max: max_mana, per_second: mana_regen / 6}

actions:
  ethereal-brand: &ethereal
    title: Ethereal Brand Rk. III
    roll: nuke
    stats: {damage: 55705}
    cast: hasted(3.75)
    time: hasted(3.75) + 1.5
    cooldown: 5.5
    cost: {mana: mana_cost(9294)}
    source: dpstool
  ethereal-blast: {<<: *ethereal, title: Ethereal Blast Rk. III, stats: {damage: 47133}, cost: {mana: mana_cost(8975)}}
  restless-ice-comet: {<<: *ethereal, title: Restless Ice Comet Rk. III, stats: {damage: 50099}, cooldown: 5.25, cost: {mana: mana_cost(8360)}}
  claw-of-sontalak:
    title: Claw of Sontalak Rk. III
    roll: nuke
    stats: {damage: 36211}
    cast: hasted(3)
    time: hasted(3) + 1.5
    cooldown: 6
    cost: {mana: mana_cost(2518)}
    source: dpstool
  twincast: {title: Twincast Rk. III, time: 1.5, cooldown: 300, grants: twincast, source: dpstool}
  glyph-of-destruction: {title: Glyph of Destruction, time: 0, cooldown: 600, grants: glyph-of-destruction, source: eqemu}

effects: # the classes of abilities are EQEmu's; a buff that another can cast on you lists none
  spell-casting-fury:
    title: Spell Casting Fury
    ranks: 3
    group: ability
    gives: {crit_chance: [2%, 4%, 7%], crit_damage: 100%}
    source: [magetower, eqemu]
  fury-of-magic:
    title: Fury of Magic
    classes: [cleric, druid, enchanter, magician, necromancer, shaman]
    about: For priests, and for casters other than wizards.
    ranks: 15
    group: ability
    gives:
      crit_chance: [2%, 4%, 6%, 7%, 8%, 9%, 11%, 13%, 15%, 16%, 17%, 18%, 23%, 25%, 27%]
      crit_damage: 100%
    source: [magetower, eqemu]
  power-of-the-keepers:
    title: Power of the Keepers
    aliases: dark-reign
    group: ability
    gives: {crit_chance: 1%, crit_damage: 100%, dot_crit_chance: 1%}
    source: [magetower, eqemu]
  destructive-fury:
    title: Destructive Fury
    classes: [cleric, druid, enchanter, magician, necromancer, shaman]
    about: For priests, and for casters other than wizards.
    ranks: 12
    group: ability
    gives: {crit_damage: [107%, 115%, 125%, 130%, 135%, 140%, 145%, 150%, 155%, 160%, 165%, 170%]}
    source: [magetower, eqemu]
  wizard-destructive-fury:
    title: Destructive Fury (wizard)
    classes: [wizard]
    ranks: 12
    group: ability
    gives: {crit_damage: [107%, 115%, 125%, 133%, 141%, 150%, 155%, 160%, 165%, 170%, 175%, 180%]}
    source: eqemu
    confidence: medium
  critical-affliction:
    title: Critical Affliction
    classes: [bard, beastlord, cleric, druid, enchanter, necromancer, ranger, shadow knight, shaman]
    ranks: 9
    group: ability
    gives: {dot_crit_chance: {per_rank: 3%}}
    source: eqemu
    confidence: medium
  wizard:
    title: Wizard's innate crit
    classes: [wizard]
    about: From level 12.
    gives: {innate_crit_chance: 7%}
    source: eqemu
  twincast-ability:
    title: Twincast (ability)
    classes: [cleric, druid, enchanter, magician, necromancer, shaman, wizard]
    about: In a fight. Underfoot had three of the ranks.
    ranks: 5
    slot: twincast
    gives: {twincast_chance: {per_rank: 1%}}
    procs: [{name: twincast-ability, for: nuke, chance: twincast_chance, repeats: true}]
    source: [eqemu, abilities]
  twincast:
    title: Twincast (spell)
    about: Other classes may have it too; the source covers only these and the enchanter.
    classes: [magician, wizard]
    slot: twincast
    duration: 18
    gives: {twincast_chance: 100%}
    procs: [{name: twincast-spell, for: nuke, chance: twincast_chance, repeats: true}]
    source: dpstool
  gift-of-mana:
    title: Gift of Mana
    classes: [beastlord, cleric, druid, enchanter, magician, necromancer, paladin, ranger, shadow knight, shaman, wizard]
    about: In a fight. The next spell's cost of 1 mana is counted as 0.
    procs:
      - {for: nuke, removes: mana-gift}
      - {for: nuke, chance: 10%, grants: mana-gift}
    source: [gift, abilities]
  mana-gift: {title: Gift of Mana (buff), gives: {free_casts: true}, classes: [beastlord, cleric, druid, enchanter, magician, necromancer, paladin, ranger, shadow knight, shaman, wizard], source: gift}

  auspice-of-the-hunter:
    title: Auspice of the Hunter
    about: Rank 4 is inferred from a count of crits.
    slot: chance 1
    ranks: [4, 12]
    gives: {crit_chance: [13%, 21%], dot_crit_chance: [13%, 21%]}
    log:
      lands: Your instincts are sharpened by the auspice of the hunter.
      lands_on_other: "'s instincts are sharpened by the auspice of the hunter."
      wears_off: Your mind dulls.
    source: [magetower, dpstool]
  first-spire-of-elements:
    title: First Spire of Elements
    classes: [magician]
    slot: chance 2
    gives: {crit_chance: 21%}
    log:
      lands: You focus on the first spire of elements.
      lands_on_other: focuses on the first spire of elements.
    source: magetower
  circle-of-power:
    title: Circle of Power
    slot: chance 4
    gives: {crit_chance: 3%}
    log:
      lands: A circle of power forms around you.
      lands_on_other: is surrounded by a circle of power.
    source: magetower
  intensity-of-the-resolute:
    title: Intensity of the Resolute
    slot: chance 5
    gives: {crit_chance: 50%, dot_crit_chance: 50%}
    log:
      lands: Your mind sharpens and strength flows into your body.
      lands_on_other: "'s mind sharpens and strength flows into their body."
      wears_off: Your intensity fades.
    source: [magetower, dpstool, logparser]
  glyph-of-courage:
    title: Glyph of Courage
    slot: chance 5
    duration: 90
    gives: {crit_chance: 15%, dot_crit_chance: 15%}
    source: magetower
  fierce-eye:
    title: Fierce Eye
    slot: chance 5
    slot_if: not fierce_eye_is_song
    duration: 60
    gives: {crit_chance: 10%, crit_damage: {amount: 10%, group: buff}, dot_crit_chance: 10%, dot_crit_damage: 10%}
    log:
      lands: [You feel an aura of fierceness come over you., You feel fierceness consume you.]
      lands_on_other: [is enveloped in the fierce eye aura., "'s eyes look fierce."]
      wears_off: You are not quite as fierce as you were a moment ago.
    source: [magetower, dpstool]
  glyph-of-destruction:
    title: Glyph of Destruction
    about: Later renamed Glyph of Ultimate Power.
    slot: damage 7
    duration: 120
    gives: {crit_damage: {amount: 50%, group: buff}, dot_crit_damage: 50%}
    log:
      lands: You activate your Glyph of Ultimate Power.
      lands_on_other: [is infused for destruction., is infused with ultimate power.]
      wears_off: Your Glyph of Ultimate Power fades away.
    source: magetower
  glyph-of-the-cataclysm:
    title: Glyph of the Cataclysm
    slot: damage 7
    gives: {crit_damage: {amount: 75%, group: buff}, dot_crit_damage: 75%}
    source: magetower
  spirit-of-vesagran:
    title: Spirit of Vesagran
    slot: chance 9
    gives: {crit_chance: 12%, dot_crit_chance: 12%}
    log:
      lands: You are filled with the spirit of Vesagran.
      lands_on_other: is filled with the spirit of Vesagran.
      wears_off: The draconic spirit fades.
    source: [magetower, dpstool, logparser]
  third-spire-of-enchantment:
    title: Third Spire of Enchantment
    slot: spire 11
    slot_if: spires_conflict
    gives: {crit_chance: 7%}
    log:
      lands: You focus on the third spire of enchantment.
      lands_on_other: focuses on the third spire of enchantment.
    source: magetower
  third-spire-of-the-pathfinders:
    title: Third Spire of the Pathfinders
    slot: spire 11
    slot_if: spires_conflict
    gives: {crit_damage: {amount: 30%, group: buff}, dot_crit_damage: 30%}
    log:
      lands: You focus on the third spire of the pathfinders.
      lands_on_other: focuses on the third spire of the pathfinders.
    source: magetower

rules:
  - {text: "A nuke's crit chance is the sum of abilities, items and buffs. It starts at 0, and 100% always crits.", source: [magetower, eqemu]}
  - {text: Two buffs conflict when they give the same thing in the same slot., source: [magetower, eqemu]}
  - {text: "A nuke's crit adds the best ability's value, the best buff's and the best item's.", source: [magetower, eqemu]}
  - {text: "Any crit ability makes a crit add 100%, and Destructive Fury replaces that value.", source: eqemu}
  - {text: "After a spell lands, 1.5 seconds pass before the next can start.", source: dpstool}
  - {text: "A twincast costs no mana, and rolls its own crit.", source: eqemu}
  - {text: "Mana returns evenly, rather than once in 6 seconds.", when: mana_regen > 0, confidence: medium}
  - text: The weaker of two buffs in a slot is lost whole, so a stronger buff takes Fierce Eye's crit damage too.
    for: [nuke, dot]
    together: fierce-eye
    with: [intensity-of-the-resolute, glyph-of-courage]
    switch: fierce_eye_is_song
    source: eqemu
    confidence: medium
  - text: The two third spires share slot 11, but stack because one gives chance and the other damage.
    together: [third-spire-of-enchantment, third-spire-of-the-pathfinders]
    switch: spires_conflict
    source: eqemu
    confidence: low
  - text: With no crit ability, a nuke's crit adds nothing. Any crit ability makes it add 100%.
    for: nuke
    when: crit_chance > 0 and crit_damage < 100%
    switch: crit_damage
    source: eqemu
    confidence: low
  - text: A crit is rounded down.
    for: nuke
    when: crit_chance > 0 and mod(damage * crit_damage, 1) != 0
    switch: round_crits
    source: eqemu
    confidence: medium
  - text: A crit is rounded down.
    for: dot
    when: dot_crit_chance > 0 and (mod(damage * dot_crit_damage, 1) != 0 or mod(focused * dot_crit_damage, 1) != 0)
    switch: round_crits
    source: eqemu
    confidence: medium
  - text: A crit multiplies a tick's focus damage, but not a nuke's.
    for: [nuke, dot]
    when: focus != 0
    source: eqemu
    confidence: medium
  - text: A tick's crit rounds down the spell's damage and its focus separately, which can lose a point.
    for: dot
    when: dot_crit_chance > 0 and focus != 0 and round_crits and mod(damage * dot_crit_damage, 1) != 0
    switch: round_focus_apart
    source: eqemu
    confidence: medium
  - text: Auspice and Fierce Eye add as much crit chance to ticks as to nukes. That is known only of their later ranks, which by 2022 add 33% and 17% to both.
    for: [dot, dot_crit]
    with: [auspice-of-the-hunter, fierce-eye]
    source: [dpstool, logparser]
    confidence: medium
  - text: Glyph of Courage adds as much crit chance to ticks as to nukes, as later glyphs do.
    for: [dot, dot_crit]
    with: glyph-of-courage
    source: logparser
    confidence: low
  - text: When a wizard's crit roll fails, a second roll of 7% adds 20 to 70%, with nothing from abilities or buffs.
    for: [nuke, crit]
    with: wizard
    switch: innate_crit_chance
    source: eqemu
    confidence: medium
  - text: Each tick rolls its own crit, from a chance of its own. A crit adds 100% and the sum of all bonuses, each as large as for a nuke.
    for: dot
    when: dot_crit_chance > 0
    switch: dot_crit_damage
    source: [magetower, eqemu]
    confidence: medium

examples:
  - {title: every crit ability, roll: crit, effects: [spell-casting-fury, fury-of-magic, power-of-the-keepers], mean: 35%}
  - title: the baseline
    roll: nuke
    stats: {damage: 1000}
    effects: &baseline "spell-casting-fury, fury-of-magic:12, power-of-the-keepers, destructive-fury"
    mean: 1442
  - {title: different slots add, roll: nuke, stats: {damage: 1000}, effects: [*baseline, first-spire-of-elements, intensity-of-the-resolute], mean: 2649}
  - {title: one buff holds a slot, roll: nuke, stats: {damage: 1000}, effects: [*baseline, intensity-of-the-resolute, glyph-of-courage, fierce-eye], mean: 2292}
  - {title: only the best crit damage buff counts, roll: nuke, stats: {damage: 1000}, effects: [*baseline, fierce-eye, glyph-of-destruction], mean: 1792}
  - title: 109% always crits
    roll: nuke == 2700
    stats: {damage: 1000}
    effects: [*baseline, first-spire-of-elements, intensity-of-the-resolute, spirit-of-vesagran]
    mean: 1
  - {title: Courage's gain in seconds of base damage, roll: 90 * (nuke - 1442) / 1000, stats: {damage: 1000}, effects: [*baseline, glyph-of-courage], mean: 459/20}
  - {title: Destruction's gain, roll: 120 * (nuke - 1442) / 1000, stats: {damage: 1000}, effects: [*baseline, glyph-of-destruction], mean: 78/5}
  - title: at 38.25% Destruction gains as much as Courage
    roll: 120 * (nuke / 1000 - 1 - 170% * crit_chance)
    stats: {damage: 1000, crit_chance: 38.25%}
    effects: [destructive-fury, glyph-of-destruction]
    mean: 459/20
  - {title: a wizard with no abilities, roll: nuke, stats: {damage: 1000}, effects: wizard, mean: 2063/2}
  - {title: how often that wizard crits, roll: crit, effects: wizard, mean: 7%}
  - title: crit damage adds on ticks
    roll: dot
    stats: {damage: 100, dot_crit_damage: 115%}
    effects: [critical-affliction, third-spire-of-the-pathfinders]
    mean: 2783/20
  - {title: a tick's crit is 252 and 27 from focus, roll: dot, stats: &focused {damage: 101, focus: 11%, dot_crit_chance: 100%}, effects: glyph-of-destruction, mean: 279}
  - {title: rounded once it is 112 × 2.5, roll: dot, stats: {<<: *focused, round_focus_apart: false}, effects: glyph-of-destruction, mean: 280}
  - {title: buffs raise the chance of ticks, roll: dot_crit, effects: [intensity-of-the-resolute, auspice-of-the-hunter, spirit-of-vesagran], mean: 83%}
  - {title: so does Courage, roll: dot_crit, effects: [critical-affliction, glyph-of-courage, first-spire-of-elements], mean: 42%}
