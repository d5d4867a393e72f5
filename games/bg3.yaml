# yaml-language-server: $schema=pack.schema.json
format: 1
id: bg3
title: Baldur's Gate 3
patch: Patch 6 (March 2024), with Karmic Dice off
about: >
  Checks, saves and attacks on a d20, and spells that a save halves. Karmic Dice is on by default in the game and its method is not known, so
  these odds hold only with it off. An effect that you list is taken to be active. In a fight a turn is 6 seconds, so
  give the build tick: 6.
classes: [barbarian, bard, cleric, druid, fighter, monk, paladin, ranger, rogue, sorcerer, warlock, wizard]

sources:
  luck: {title: "bg3.wiki, Halfling Luck", url: "https://bg3.wiki"}
  wiki: {title: "bg3.wiki, pages on dice rolls, critical hits, and each feat and item", url: "https://bg3.wiki"}
  smite: {title: "bg3.wiki, Divine Smite", url: "https://bg3.wiki/wiki/Divine_Smite"}
  mark: {title: "bg3.wiki, Hunter's Mark", url: "https://bg3.wiki/w/index.php?title=Hunter%27s_Mark&oldid=22528"}
  reaction: {title: "bg3.wiki, Divine Smite (reaction)", url: "https://bg3.wiki/wiki/Divine_Smite_(reaction)"}
  sneak: {title: "bg3.wiki, Sneak Attack (Melee)", url: "https://bg3.wiki/wiki/Sneak_Attack_(Melee)"}
  data: {title: "The game's data files, unpacked", url: "https://github.com/Difficulty-Immersion-Quality/UnpackedData"}

stats:
  bonus: {title: total added to the d20, default: 0, step: 1}
  dc: {title: difficulty class}
  ac: {title: the target's armour class}
  dice: {title: number of weapon dice, default: 1, counts: dice}
  sides: {title: sides of a weapon die, counts: sides}
  damage_bonus: {title: flat damage, about: A crit does not double it., default: 0, step: 1}
  damage: {title: damage taken, about: For concentration.}
  targets: {title: creatures in a spell's area, default: 1}
  target_save: {title: total that a spell's target adds to its save, default: 0}
  target_advantage: {title: advantage on that save, about: 1 is advantage and -1 disadvantage., default: 0, stack: cancel, minor: true}
  spell_dice: {title: number of a spell's dice, counts: dice}
  spell_sides: {title: sides of a spell's die, counts: sides}
  off_hand_sides: {title: sides of the off-hand weapon's die, counts: sides}
  off_hand_damage_bonus: {title: flat damage of the off-hand weapon, about: Only Two-Weapon Fighting adds the ability modifier., default: 0}
  max_slots_1: {title: spell slots of level 1, default: 0}
  max_slots_2: {title: spell slots of level 2, default: 0}
  max_slots_3: {title: spell slots of level 3, default: 0}
  max_slots_4: {title: spell slots of level 4 and above, default: 0}
  attacks_per_action: {title: attacks that an action makes, default: 1, stack: highest, minor: true, source: wiki}
  bonus_actions: {title: bonus actions a turn, default: 1, minor: true, source: wiki}
  sneak_dice: {title: d6s of Sneak Attack, default: 0, minor: true, counts: dice, source: sneak}
  advantage: {title: advantage, about: 1 is advantage and -1 disadvantage., default: 0, stack: cancel, minor: true, source: wiki}
  crit_on: {title: lowest natural roll that crits, default: 20, source: wiki}
  crit_dice: {title: extra weapon dice on a crit, default: 0, minor: true, counts: dice, source: wiki}
  rider_d4: {title: extra d4s of damage, about: "Riders such as smites: a crit doubles them, and the feats apply.", default: 0, minor: true, counts: dice}
  rider_d6: {title: extra d6s of damage, default: 0, counts: dice}
  rider_d8: {title: extra d8s of damage, default: 0, counts: dice}
  rider_d10: {title: extra d10s of damage, default: 0, minor: true, counts: dice}
  rider_d12: {title: extra d12s of damage, default: 0, minor: true, counts: dice}
  reroll_ones: {title: a d20 that shows 1 is rerolled once, unit: switch, source: luck}
  reroll_low_damage: {title: a damage die that shows 1 or 2 is rerolled once, unit: switch, source: wiki}
  savage: {title: each damage die is rolled twice, unit: switch, source: wiki}
  forced_crit: {title: every hit is a crit, unit: switch, source: wiki}
  crit_immune: {title: the target cannot be crit, unit: switch}
  save_naturals: {title: a natural 1 fails and a natural 20 passes an ordinary save, unit: switch, default: true}
  concentration_naturals: {title: a natural 1 fails and a natural 20 passes a concentration save, unit: switch, default: true}
  concentration_rounds_up: {title: half the damage is rounded up for concentration, unit: switch}
  reroll_both_with_disadvantage: {title: both dice can be rerolled with disadvantage, unit: switch, default: true}
  savage_rerolls_both: {title: both of Savage Attacker's rolls get the low reroll, unit: switch}
  lowered_crits_hit: {title: a crit below 20 hits any armour class, unit: switch, default: true}
  twenty_hits_immune: {title: a natural 20 always hits a target that cannot be crit, unit: switch, default: true}
  ally_near: {title: an ally is within 1.5 m of the target, unit: switch, source: sneak}
  fiend_or_undead: {title: the target is a fiend or undead, unit: switch, source: reaction}
  savage_sneak_attack: {title: Savage Attacker rolls Sneak Attack's dice twice, unit: switch}
  reactions_gain_crit_dice: {title: the smite and Sneak Attack reactions gain the extra dice of a crit too, unit: switch}
  one_damage_roll: {title: a spell rolls its damage once for all its targets, unit: switch}
  half_rounds_up: {title: half a spell's damage is rounded up, unit: switch}

defs: |
  def face = if reroll_ones then reroll(d20, 1) else d20
  def reroll_one_of(first, second) = if min(first, second) == 1 then min(d20, max(first, second)) else min(first, second)
  def passes(natural, target, naturals) {
    let natural_1 = naturals and natural == 1
    let natural_20 = naturals and natural == 20
    if natural_1 then false else if natural_20 then true else natural + bonus >= target
  }
  def concentration_dc = max(10, if concentration_rounds_up then ceil(damage / 2) else damage // 2)

  def is_crit(natural) = natural != 1 and natural >= crit_on and not crit_immune
  def always_hits(natural) =
    (natural == 20 and (twenty_hits_immune or not crit_immune)) or (lowered_crits_hit and is_crit(natural))
  def connects(natural) = natural != 1 and (always_hits(natural) or natural + bonus >= ac)
  def grade(natural) = if not connects(natural) then 0 else if is_crit(natural) or (forced_crit and not crit_immune) then 2 else 1
  def outcome = grade(roll)

  def first_roll(faces) = if reroll_low_damage then reroll(d(faces), 2) else d(faces)
  def damage_die(faces) =
    if savage then max(first_roll(faces), if savage_rerolls_both then first_roll(faces) else d(faces))
    else first_roll(faces)
  def pool(count, faces) = if count == 0 then 0 else sum(count, damage_die(faces))
  def dealt(times, extra) = max(0,
    pool(times * dice + extra, sides) + damage_bonus + pool(times * rider_d4, 4) + pool(times * rider_d6, 6) +
    pool(times * rider_d8, 8) + pool(times * rider_d10, 10) + pool(times * rider_d12, 12))

  def reaction_dice(times, count) = times * count + (if times == 2 and reactions_gain_crit_dice then crit_dice else 0)
  def smite(level) = pool(reaction_dice(outcome, 1 + level + (if fiend_or_undead then 1 else 0)), 8)
  def sneak_damage = sum(reaction_dice(outcome, sneak_dice), if savage_sneak_attack then damage_die(6) else first_roll(6))

  def resists(natural) = if save_naturals and (natural == 1 or natural == 20) then natural == 20 else natural + target_save >= dc
  def target_saves = resists(luck(target_advantage, d20))
  def spell_damage = sum(spell_dice, d(spell_sides))
  def after_save(amount) = if target_saves then (if half_rounds_up then ceil(amount / 2) else amount // 2) else amount
  def same_for_all(amount) = sum(targets, after_save(amount))

events: [roll, outcome, {landed: outcome > 0}, {crit: outcome == 2}]

skills:
  roll:
    title: the natural d20 that counts
    formula: |
      if advantage < 0 and reroll_ones and not reroll_both_with_disadvantage then reroll_one_of(d20, d20)
      else luck(advantage, face)
    source: [luck, wiki]
  check:
    title: whether an ability check succeeds
    formula: passes(roll, dc, true)
    source: [luck, wiki]
  save:
    title: whether a saving throw succeeds
    tags: saves
    formula: passes(roll, dc, save_naturals)
    source: wiki
  concentration:
    title: whether concentration holds through one hit
    tags: saves
    formula: passes(roll, concentration_dc, concentration_naturals)
    source: [luck, wiki]
  attack:
    title: the damage of one weapon attack
    damage: true
    tags: attacks
    formula: |
      let result = outcome
      let missed = result == 0
      let critical = result == 2
      if missed then 0 else if critical then dealt(2, crit_dice) else dealt(1, 0)
    source: wiki
  hit:
    title: whether an attack hits
    tags: attacks
    formula: outcome > 0
    source: wiki
  crit:
    title: whether an attack roll lands in the crit range
    formula: is_crit(roll)
    source: wiki
  weapon:
    title: the damage of a hit that does not crit
    damage: true
    formula: dealt(1, 0)
    events: {landed: true, crit: false}
    source: wiki
  area_spell:
    title: the damage of a spell that a save halves, over all its targets
    damage: true
    tags: spells
    formula: if one_damage_roll then same_for_all(spell_damage) else sum(targets, after_save(spell_damage))
    events: {landed: true, crit: false}
    source: wiki
  fireball:
    title: Fireball
    damage: true
    about: Each slot level above 3 adds a die.
    tags: spells
    stats: {spell_dice: 8, spell_sides: 6}
    formula: area_spell
    source: wiki

resources:
  action: {max: 1, refill: 6}
  bonus_action: {max: bonus_actions, refill: 6}
  sneak_attacks: {title: Sneak Attacks left this turn, max: 1, refill: 6, source: sneak}
  smites: {title: smites left on this hit, max: 1, source: data}
  slots_1: {max: max_slots_1}
  slots_2: {max: max_slots_2}
  slots_3: {max: max_slots_3}
  slots_4: {max: max_slots_4}
  channel_oath: {max: 1, source: wiki}
  action_surges: {max: 1, source: wiki}

actions:
  main-hand-attack: {title: Main Hand Attack, roll: attack, hits: attacks_per_action, time: 0, cost: {action: 1}, source: wiki}
  off-hand-attack:
    title: Off-Hand Attack
    roll: attack
    stats: {dice: 1, sides: off_hand_sides, damage_bonus: off_hand_damage_bonus}
    time: 0
    cost: {bonus_action: 1}
    source: wiki
  great-weapon-master-attack:
    title: Great Weapon Master's bonus attack
    roll: attack
    if: stacks(bonus_attack_ready) > 0
    time: 0
    cost: {bonus_action: 1}
    source: wiki
  action-surge: {title: Action Surge, if: action == 0, time: 0, cost: {action_surges: 1}, gains: {action: 1}, source: wiki}
  vow-of-enmity: {title: Vow of Enmity, time: 0, cost: {bonus_action: 1, channel_oath: 1}, grants: vow-of-enmity, source: wiki}
  hunters-mark:
    title: Hunter's Mark
    about: Concentration holds.
    time: 0
    cost: {bonus_action: 1, slots_1: 1}
    grants: hunters-mark
    source: mark
  fireball-3: {title: Fireball at level 3, roll: fireball, time: 0, cost: {action: 1, slots_3: 1}, source: wiki}

effects:
  halfling-luck: {title: Halfling Luck, aliases: halfling, gives: {reroll_ones: true}, source: luck}
  advantage: {title: Advantage, gives: {advantage: 1}, source: wiki}
  disadvantage: {title: Disadvantage, gives: {advantage: -1}, source: wiki}
  heavily-encumbered:
    title: Heavily Encumbered
    about: Among saves, it touches only Strength, Dexterity and Constitution; leave it out for the others.
    gives: {advantage: -1}
    source: [luck, wiki]
  lucky-feat:
    title: Lucky (feat)
    about: One of its three points, spent on advantage for this roll.
    aliases: lucky
    gives: {advantage: 1}
    source: wiki
  bless: {title: Bless, for: [attacks, saves], gives: {bonus: d4}, source: wiki}
  bane: {title: Bane, for: [attacks, saves], gives: {bonus: -d4}, source: wiki}
  great-weapon-fighting: {title: Great Weapon Fighting, gives: {reroll_low_damage: true}, source: wiki}
  savage-attacker: {title: Savage Attacker, gives: {savage: true}, source: wiki}
  great-weapon-master:
    title: Great Weapon Master
    gives: {bonus: {amount: -5, for: attacks}, damage_bonus: 10}
    source: wiki
  brutal-critical: {title: Brutal Critical, gives: {crit_dice: 1}, classes: [barbarian], source: wiki}
  savage-attacks: {title: Savage Attacks, about: The half-orc's trait., gives: {crit_dice: 1}, source: wiki}
  divine-smite:
    title: Divine Smite
    classes: [paladin]
    about: The rank is the spell slot's level. Add rider_d8=1 against fiends and undead.
    ranks: 4
    gives: {rider_d8: {amount: 1, per_rank: 1}}
    source: smite
  hunters-mark: {title: Hunter's Mark, gives: {rider_d6: 1}, source: mark}

  extra-attack: {title: Extra Attack, gives: {attacks_per_action: 2}, source: wiki}
  improved-extra-attack: {title: Improved Extra Attack, gives: {attacks_per_action: 3}, classes: [fighter], source: wiki}
  fast-hands: {title: Fast Hands, gives: {bonus_actions: 1}, classes: [rogue], source: wiki}
  vow-of-enmity: {title: Vow of Enmity, duration: 60, for: attacks, gives: {advantage: 1}, classes: [paladin], source: wiki}
  great-weapon-master-bonus-attack:
    title: "Great Weapon Master: Bonus Attack"
    about: A crit allows great-weapon-master-attack that turn. So does a kill, which is left out.
    procs:
      - {for: great-weapon-master-attack, removes: bonus-attack-ready}
      - {for: attack, if: crit, grants: bonus-attack-ready}
    source: wiki
  bonus-attack-ready: {title: Bonus attack ready, duration: 6, source: wiki}
  divine-smite-reaction:
    title: Divine Smite (reaction)
    classes: [paladin]
    about: In a fight. The rotation names divine-smite-1 to divine-smite-4, by the slot's level; a hit takes the highest that it may.
    procs:
      - &smite {name: divine-smite-4, for: attack, if: landed, optional: true, rider: true, cost: {slots_4: 1, smites: 1}, roll: smite(4)}
      - {<<: *smite, name: divine-smite-3, cost: {slots_3: 1, smites: 1}, roll: smite(3)}
      - {<<: *smite, name: divine-smite-2, cost: {slots_2: 1, smites: 1}, roll: smite(2)}
      - {<<: *smite, name: divine-smite-1, cost: {slots_1: 1, smites: 1}, roll: smite(1)}
      - {for: attack, gains: {smites: 1}}
    source: [reaction, data]
  sneak-attack:
    title: Sneak Attack
    classes: [rogue]
    about: In a fight, whose rotation names it. The rank is the number of d6s, which is half the rogue's level, rounded up.
    ranks: 6
    gives: {sneak_dice: {per_rank: 1}}
    procs:
      - name: sneak-attack
        for: attack
        if: landed and (advantage > 0 or (ally_near and advantage == 0))
        optional: true
        rider: true
        cost: {sneak_attacks: 1}
        roll: sneak_damage
    source: sneak

  improved-critical: {title: Improved Critical Hit, gives: {crit_on: -1}, classes: [fighter], source: wiki}
  knife-of-the-undermountain-king: {title: Knife of the Undermountain King, about: Only its crit range., gives: {crit_on: -1}, source: wiki}
  bloodthirst: {title: Bloodthirst, gives: {crit_on: -1}, source: wiki}
  the-dead-shot: {title: The Dead Shot, aliases: dead-shot, gives: {crit_on: -1}, source: wiki}
  elixir-of-viciousness: {title: Elixir of Viciousness, gives: {crit_on: -1}, source: wiki}
  sarevoks-horned-helmet: {title: Sarevok's Horned Helmet, slot: helmet, gives: {crit_on: -1}, source: wiki}
  covert-cowl: {title: Covert Cowl, about: While obscured., slot: helmet, gives: {crit_on: -1}, source: wiki}
  dark-justiciar-helmet: {title: Dark Justiciar Helmet, about: While obscured., slot: helmet, gives: {crit_on: -1}, source: wiki}
  shade-slayer-cloak: {title: Shade-Slayer Cloak, about: While hiding., gives: {crit_on: -1}, source: wiki}
  duellists-prerogative: {title: Duellist's Prerogative, about: With an empty off-hand., gives: {crit_on: -1}, source: wiki}
  unseen-menace: {title: Unseen Menace, about: While the weapon is invisible; only its crit range., gives: {crit_on: -1}, source: wiki}
  spell-sniper: {title: Spell Sniper, about: For spell attacks., gives: {crit_on: -1}, source: wiki}
  a-most-bloody-inheritance: {title: A Most Bloody Inheritance, aliases: most-bloody-inheritance, gives: {crit_on: -2}, source: wiki}

  paralysed-target:
    title: Paralysed target
    about: Only the forced crit; add advantage yourself.
    aliases: [paralysed, paralyzed, paralyzed-target]
    gives: {forced_crit: true}
    source: wiki
  luck-of-the-far-realms: {title: Luck of the Far Realms, gives: {forced_crit: true}, source: wiki}
  killers-sweetheart: {title: Killer's Sweetheart, gives: {forced_crit: true}, source: wiki}

rules:
  - {text: A roll succeeds when the d20 and its bonuses reach the armour class or difficulty class., source: wiki}
  - {text: "On attacks and ability checks, a natural 1 fails and a natural 20 succeeds.", source: [luck, wiki]}
  - {text: "Advantage and disadvantage do not stack, and they cancel.", source: wiki}
  - {text: "Halfling Luck rerolls a 1 once. With advantage, both dice can be rerolled.", source: luck}
  - {text: "A crit doubles the dice, riders included, but not flat damage. Reductions of the crit range add.", source: wiki}
  - {text: "Great Weapon Fighting and Savage Attacker act on each die, riders included.", source: wiki}
  - {text: "Concentration is a save against 10 or half the damage, whichever is higher.", source: wiki}
  - {text: "A hit may take one Divine Smite, once it is known to hit or crit: 2d8, 1d8 for each slot level from 2 to 4, and 1d8 against fiends and undead.", source: [reaction, data]}
  - {text: "Sneak Attack works once a turn, with advantage, or with an ally near and no disadvantage.", source: sneak}
  - text: Karmic Dice is off. The game turns it on by default, and its method is not known.
    for: [roll, check, saves, attacks, crit, spells]
    source: wiki
    confidence: medium
  - text: With disadvantage, Halfling Luck can reroll both dice, as it can with advantage.
    for: [roll, check, saves, attacks, crit]
    when: reroll_ones and advantage < 0
    switch: reroll_both_with_disadvantage
    source: luck
    confidence: medium
  - text: A natural 1 fails an ordinary save, and a natural 20 passes it.
    for: save
    when: 1 + bonus >= dc or 20 + bonus < dc
    switch: save_naturals
    source: wiki
    confidence: low
  - text: A natural 1 fails a concentration save, and a natural 20 passes it.
    for: concentration
    when: 1 + bonus >= concentration_dc or 20 + bonus < concentration_dc
    switch: concentration_naturals
    source: luck
    confidence: medium
  - text: Half the damage is rounded down for a concentration save.
    for: concentration
    when: damage > 20 and mod(damage, 2) != 0
    switch: concentration_rounds_up
    confidence: low
  - text: With Savage Attacker, only the first of a die's two rolls gets Great Weapon Fighting's reroll.
    for: [attack, weapon]
    when: savage and reroll_low_damage
    switch: savage_rerolls_both
    source: wiki
    confidence: medium
  - text: A roll in a widened crit range hits, even where its total falls short.
    for: attacks
    when: crit_on < 20 and crit_on + bonus < ac and not crit_immune
    switch: lowered_crits_hit
    source: wiki
    confidence: medium
  - text: A natural 20 hits a target that cannot be crit, even where its total falls short.
    for: attacks
    when: crit_immune and 20 + bonus < ac
    switch: twenty_hits_immune
    confidence: low
  - text: Savage Attacker leaves Sneak Attack's dice alone, as it did until patch 7.
    together: [sneak-attack, savage-attacker]
    switch: savage_sneak_attack
    source: wiki
    confidence: medium
  - text: As in Honour mode, a crit's extra weapon die is not added again to a smite or a Sneak Attack.
    with: [sneak-attack, divine-smite-reaction]
    when: crit_dice > 0
    switch: reactions_gain_crit_dice
    source: wiki
    confidence: medium
  - text: A natural 1 fails a target's save, and a natural 20 passes it.
    for: spells
    when: 1 + target_save >= dc or 20 + target_save < dc
    switch: save_naturals
    source: wiki
    confidence: low
  - {text: Half a spell's damage is rounded down., for: spells, switch: half_rounds_up, confidence: medium}
  - text: A spell rolls its damage afresh for each target. One roll for all would give the same mean and a wider spread.
    for: spells
    when: targets > 1
    switch: one_damage_roll
    confidence: low

examples:
  - {title: a halfling fails on a 1, roll: not check, stats: {dc: 2}, effects: halfling-luck, mean: 1/400}
  - {title: with advantage, roll: not check, stats: {dc: 2}, effects: [halfling-luck, advantage], mean: 1/160000}
  - {title: with disadvantage, roll: not check, stats: {dc: 2}, effects: [halfling-luck, disadvantage], mean: 799/160000}
  - {title: a halfling needs 11, roll: check, stats: {dc: 11}, effects: halfling-luck, mean: 21/40}
  - {title: needs 11 with advantage, roll: check, stats: {dc: 11}, effects: [halfling-luck, advantage], mean: 1239/1600}
  - {title: needs 11 with disadvantage, roll: check, stats: {dc: 11}, effects: [halfling-luck, disadvantage], mean: 441/1600}
  - {title: a halfling's mean roll, roll: roll, effects: halfling-luck, mean: 439/40}
  - {title: mean roll with advantage, roll: roll, effects: [halfling-luck, advantage], mean: 226273/16000}
  - {title: crits on 17 with advantage, roll: crit, effects: [improved-critical, a-most-bloody-inheritance, advantage], mean: 9/25}
  - {title: the same for a halfling, roll: crit, stats: {crit_on: 17}, effects: [advantage, halfling-luck], mean: 3759/10000}
  - {title: +5 against armour class 18, roll: hit, stats: {bonus: 5, ac: 18}, mean: 2/5}
  - {title: with Bless, roll: hit, stats: {bonus: 5, ac: 18}, effects: bless, mean: 21/40}
  - {title: with Bane, roll: hit, stats: {bonus: 5, ac: 18}, effects: bane, mean: 11/40}
  - {title: Great Weapon Fighting, roll: weapon, stats: {dice: 2, sides: 6}, effects: great-weapon-fighting, mean: 25/3}
  - {title: Savage Attacker, roll: weapon, stats: {dice: 2, sides: 6}, effects: savage-attacker, mean: 161/18}
  - {title: both feats, roll: weapon, stats: {dice: 2, sides: 6}, effects: [great-weapon-fighting, savage-attacker], mean: 515/54}
  - title: both feats, if both rolls are rerolled
    roll: weapon
    stats: {dice: 2, sides: 6, savage_rerolls_both: true}
    effects: [great-weapon-fighting, savage-attacker]
    mean: 1607/162
  - title: a halfling's greatsword
    roll: attack
    stats: &greatsword {bonus: 7, ac: 16, dice: 2, sides: 6, damage_bonus: 4}
    effects: [halfling-luck, advantage, great-weapon-fighting]
    mean: 1839509/160000
  - title: with Great Weapon Master
    roll: attack
    stats: *greatsword
    effects: [halfling-luck, advantage, great-weapon-fighting, great-weapon-master]
    mean: 570031/40000
  - {title: concentration through three hits, roll: "sum(3, concentration) == 3", stats: {bonus: 9, damage: 10}, mean: 6859/8000}
  - title: a halfling's concentration
    roll: sum(3, concentration) == 3
    stats: {bonus: 9, damage: 10}
    effects: halfling-luck
    mean: 399/400 * 399/400 * 399/400
  - {title: "a smite on every hit: 55% × 3d8", roll: smite(1), stats: {ac: 11, fiend_or_undead: true}, mean: 7.425}
  - {title: "Savage Attacker leaves 55% × 3d6 alone", roll: sneak_damage, stats: {ac: 11}, effects: [sneak-attack:3, savage-attacker], mean: 5.775}
  - {title: "Fireball on three: 3 × (60% × 28 + 40% × 13.75)", roll: fireball, stats: &three {dc: 15, target_save: 2, targets: 3}, mean: 66.9}
  - {title: one roll for all has the same mean, roll: fireball, stats: {<<: *three, one_damage_roll: true}, mean: 66.9}
  - {title: with advantage 36% fail, roll: fireball, stats: {<<: *three, target_advantage: 1}, mean: 56.64}
  - {title: both fail and share a 6, roll: area_spell == 12, stats: {dc: 11, targets: 2, spell_dice: 1, spell_sides: 6, one_damage_roll: true}, mean: 1/24}
  - {title: both fail and each rolls a 6, roll: area_spell == 12, stats: {dc: 11, targets: 2, spell_dice: 1, spell_sides: 6}, mean: 1/144}
