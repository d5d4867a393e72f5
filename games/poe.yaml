# yaml-language-server: $schema=pack.schema.json
format: 1
id: poe
title: Path of Exile
patch: Path of Exile 1, patch 3.25; gems at level 20, of the patch that each names
about: >
  Hits, ailments and luck. The skills spell and attack roll one final range; spell_hit and attack_hit work it out from
  five damage types, your bonuses and the enemy's resistances. The ends of a range are rounded to the nearest whole
  number; a crit's multiplier comes after the roll, unrounded. An effect that you list is taken to be active.

sources:
  wiki: {title: "Path of Exile Wiki, Luck", url: "https://www.poewiki.net"}
  pob: {title: "Path of Building, 2.52 for patch 3.25, and its gem data for patch 3.29", url: "https://github.com/PathOfBuildingCommunity/PathOfBuilding"}
  blocking: {title: "Path of Exile Wiki, Blocking", url: "http://pathofexile.gamepedia.com/Block"}
  poedb: {title: "PoEDB, Arc", url: "https://poedb.tw/us/Arc"}

stats:
  min: {title: lowest damage of a hit, stack: multiply}
  max: {title: highest damage of a hit, stack: multiply}
  crit_chance:
    title: critical strike chance
    about: Before luck and accuracy; Path of Building calls it PreEffectiveCritChance.
    unit: percent
    default: 0%
    groups: {increased: {joins: multiply}}
    cap: 100%
    source: pob
  crit_multiplier: {title: critical strike multiplier, about: Write 1.5 or 150%., unit: factor, default: 1.5, step: 0.1, source: pob}
  hit_chance: {title: chance to hit, about: For attacks; a spell always hits., unit: percent, default: 100%, cap: 100%, source: pob}
  block_chance: {title: chance to block, unit: percent, default: 0%, cap: max_block, source: pob}
  max_block: {title: maximum chance to block, unit: percent, default: 75%, cap: 90%, minor: true, source: [blocking, pob]}
  suppress_chance: {title: chance to suppress spell damage, unit: percent, default: 0%, cap: 100%, source: pob}
  suppress_amount: {title: damage that suppression prevents, about: It was still 50% in patch 3.25., unit: percent, default: 40%, cap: 100%, minor: true, source: pob}
  lucky_chance: {title: chance that a hit's damage is lucky, about: It adds nothing to damage that is lucky already., unit: percent, default: 0%, cap: 100%, source: pob}
  normal_damage_luck: {title: luck of damage without a crit, about: 1 is lucky and -1 unlucky., default: 0, stack: cancel, minor: true, source: [wiki, pob]}
  crit_damage_luck: {title: luck of damage with a crit, default: 0, stack: cancel, minor: true, source: [wiki, pob]}
  crit_luck: {title: luck of the crit roll, default: 0, stack: cancel, minor: true, source: [wiki, pob]}
  block_luck: {title: luck of the block roll, default: 0, stack: cancel, minor: true, source: pob}
  suppress_luck: {title: luck of the suppression roll, default: 0, stack: cancel, minor: true, source: pob}
  extreme_luck: {title: luck takes the best or worst of three rolls, unit: switch, source: pob}
  unexciting: {title: luck takes the middle of three rolls, unit: switch, source: pob}
  bifurcated: {title: a hit rolls twice to crit, unit: switch, source: pob}
  lightning: {title: the enemy's hit is lightning damage, about: For Perquil's Toe., unit: switch, minor: false}

  physical_min: &end {title: base damage of one type, about: "With added damage and after conversion, before any increase.", default: 0, stack: multiply}
  physical_max: *end
  fire_min: *end
  fire_max: *end
  cold_min: *end
  cold_max: *end
  lightning_min: *end
  lightning_max: *end
  chaos_min: *end
  chaos_max: *end
  increased: {title: increased damage, about: Of hits and ailments. All increases that apply are added., unit: percent, default: 0%, step: 10%, source: pob}
  increased_hit: &increase {title: increased damage of one kind, about: "Spell and attack damage count as hit.", unit: percent, default: 0%, minor: true}
  increased_dot: *increase
  increased_elemental: *increase
  increased_physical: *increase
  increased_fire: *increase
  increased_cold: *increase
  increased_lightning: *increase
  increased_chaos: *increase
  more: {title: more damage, about: "Of hits and ailments. Each source multiplies: write 1.3 for 30% more.", unit: factor, default: 1, stack: multiply, source: pob}
  more_hit: &more {title: more damage of one kind, unit: factor, default: 1, stack: multiply, minor: true}
  more_dot: *more
  more_elemental: *more
  dot_multiplier: {title: damage over time multiplier, unit: percent, default: 0%, step: 10%, source: pob}
  crit_dot_multiplier: {title: what a crit adds to its ailment's multiplier, unit: percent, default: 50%, minor: true, source: pob}
  base_crit: {title: base critical strike chance, about: Of the gem or the weapon., unit: percent, default: 0%, source: pob}
  increased_crit: {title: increased critical strike chance, unit: percent, default: 0%, step: 10%, source: pob}
  accuracy: {title: accuracy rating, step: 100}
  evasion: {title: the enemy's evasion rating, about: An ordinary monster of level 84 has 8120., minor: true, source: pob}
  physical_reduction: {title: the enemy's physical damage reduction, about: Armour is not worked out., unit: percent, default: 0%, cap: 90%, minor: true, source: pob}
  resistance: {title: the enemy's elemental resistances, about: A pinnacle boss has 50%., unit: percent, default: 0%, minor: true, source: pob}
  fire_resistance: &resistance {title: one of the enemy's resistances, unit: percent, default: resistance, cap: 75%, minor: true}
  cold_resistance: *resistance
  lightning_resistance: *resistance
  chaos_resistance: {<<: *resistance, about: A pinnacle boss has 30%., default: 0%}
  penetration: {title: elemental penetration, about: For hits alone., unit: percent, default: 0%, source: pob}
  fire_penetration: &penetration {title: penetration of one resistance, unit: percent, default: penetration, minor: true}
  cold_penetration: *penetration
  lightning_penetration: *penetration
  cast_speed: {title: increased cast speed, unit: percent, default: 0%, source: pob}
  attack_speed: {title: increased attack speed, unit: percent, default: 0%, source: pob}
  weapon_speed: {title: the weapon's attacks a second}
  max_power_charges: {title: maximum power charges, default: 3, source: pob}
  more_per_charge: {title: more damage for each power charge, unit: percent, default: 0%, minor: true}
  ignite_chance: {title: chance to ignite without a crit, about: It needs the effect can-ignite., unit: percent, default: 0%, cap: 100%, source: pob}
  poison_chance: {title: chance to poison, about: It needs the effect can-poison., unit: percent, default: 0%, cap: 100%, source: pob}
  ignite_duration: {title: seconds that an ignite lasts, default: 4, source: pob}
  poison_duration: {title: seconds that a poison lasts, default: 2, source: pob}
  overloaded: {title: crits add no damage, about: For Elemental Overload., unit: switch}

defs: |
  def succeeds(level, p) =
    if level == 0 then chance(p)
    else if unexciting then sum(3, chance(p)) >= 2
    else if extreme_luck then luck(2 * level, chance(p))
    else if level == 1 then lucky(chance(p))
    else if level == -1 then unlucky(chance(p))
    else luck(level, chance(p))
  def between(level, low, high) =
    if level != 0 and unexciting then nth(2, 3, round(low)..round(high))
    else luck(if extreme_luck then 2 * level else level, round(low)..round(high))
  def ranged(level) = between(level, min, max)

  # A chance to be lucky is one more source of luck: it cancels an unlucky one, and adds nothing to a lucky one.
  def turns_lucky = chance(lucky_chance)
  def rolled(level) = if level < 1 and turns_lucky then ranged(level + 1) else ranged(level)

  def landed = chance(hit_chance)
  def lands_again = chance(hit_chance)
  def rolls_a_crit = succeeds(crit_luck, crit_chance)
  def rolls_another = bifurcated and succeeds(crit_luck, crit_chance)
  def normal_hit = rolled(normal_damage_luck)
  def crit_hit(times) = rolled(crit_damage_luck) * (1 + times * (crit_multiplier - 1))
  def confirmed_hit(def confirmed, times) = if confirmed then crit_hit(times) else normal_hit
  def bifurcated_hit(def confirmed) =
    if rolls_a_crit then confirmed_hit(confirmed, 1 + rolls_another)
    else if rolls_another then confirmed_hit(confirmed, 1)
    else normal_hit
  def struck(def confirmed) =
    if bifurcated then bifurcated_hit(confirmed)
    else if rolls_a_crit then confirmed_hit(confirmed, 1)
    else normal_hit

  # The chance is 125 A / (A + (E / 5)^0.9) percent, rounded. Tenth powers settle that in whole numbers.
  def rounds_to(percent) = (evasion / 5)^9 <= (accuracy * (250 / (2 * percent - 1) - 1))^10
  def bisect(low, high) =
    if low == high then low
    else if rounds_to((low + high + 1) // 2) then bisect((low + high + 1) // 2, high)
    else bisect(low, (low + high - 1) // 2)
  def chance_to_hit = bisect(5, 100) / 100

  def hit_scale(own) = (1 + increased + increased_hit + own) * more * more_hit
  def element_scale(own, resisted) = hit_scale(increased_elemental + own) * more_elemental * (1 - resisted)
  def of_type(level, low, high, scale) = between(level, low * scale, high * scale)
  def five_types(level) =
    of_type(level, physical_min, physical_max, hit_scale(increased_physical) * (1 - physical_reduction)) +
    of_type(level, fire_min, fire_max, element_scale(increased_fire, fire_resistance - fire_penetration)) +
    of_type(level, cold_min, cold_max, element_scale(increased_cold, cold_resistance - cold_penetration)) +
    of_type(level, lightning_min, lightning_max, element_scale(increased_lightning, lightning_resistance - lightning_penetration)) +
    of_type(level, chaos_min, chaos_max, hit_scale(increased_chaos) * (1 - chaos_resistance))
  def all_types(level) = if level < 1 and turns_lucky then five_types(level + 1) else five_types(level)
  def whole_crit(def confirmed, times) =
    if confirmed then all_types(crit_damage_luck) * (if overloaded then 1 else 1 + times * (crit_multiplier - 1))
    else all_types(normal_damage_luck)
  def whole_hit(def confirmed) =
    if rolls_a_crit then whole_crit(confirmed, 1 + rolls_another)
    else if rolls_another then whole_crit(confirmed, 1)
    else all_types(normal_damage_luck)

  def dot_scale(own) = (1 + increased + increased_dot + own) * more * more_dot
  def burn(seconds, multiplier) = 90% * seconds * multiplier *
    of_type(0, fire_min, fire_max, dot_scale(increased_elemental + increased_fire) * more_elemental * (1 - fire_resistance))
  def venom(multiplier) = 30% * poison_duration * multiplier * (
    of_type(0, physical_min, physical_max, dot_scale(increased_chaos + increased_physical) * (1 - chaos_resistance)) +
    of_type(0, chaos_min, chaos_max, dot_scale(increased_chaos) * (1 - chaos_resistance)))

events: [landed, lands_again, rolls_a_crit, rolls_another, {crit: landed and lands_again and (rolls_a_crit or rolls_another)}]

skills:
  spell:
    title: one hit of a spell
    damage: true
    tags: dealt
    formula: struck(true)
    events: &never_misses {landed: true, lands_again: true}
    source: [wiki, pob]
  attack:
    title: one attack
    damage: true
    about: It can miss, and a crit must pass the roll to hit a second time.
    tags: dealt
    formula: if landed then struck(lands_again) else 0
    source: pob
  crit:
    title: whether a spell crits
    tags: dealt
    formula: if bifurcated then rolls_a_crit or rolls_another else rolls_a_crit
    source: [wiki, pob]
  fireball: {title: Fireball, tags: dealt, stats: {min: 1095, max: 1643, crit_chance: 6%}, formula: spell, damage: true, source: wiki}
  spark: {title: Spark, tags: dealt, stats: {min: 63, max: 1198, crit_chance: 6%}, formula: spell, damage: true, source: wiki}
  arc: {title: Arc, about: Give its damage range from your gem., tags: dealt, stats: {crit_chance: 5%}, formula: spell, damage: true, source: poedb}
  vaal_arc: {title: Vaal Arc, tags: dealt, stats: {min: 924, max: 1539, crit_chance: 5%}, formula: spell, damage: true, source: wiki}
  spell_hit:
    title: one whole hit of a spell
    damage: true
    tags: [dealt, whole]
    stats: &crits {crit_chance: base_crit * (1 + increased_crit)}
    formula: whole_hit(true)
    events: *never_misses
    source: pob
  attack_hit:
    title: one whole attack
    damage: true
    about: Give accuracy and evasion, or else hit_chance.
    tags: [dealt, whole]
    stats: {<<: *crits, hit_chance: chance_to_hit}
    formula: if landed then whole_hit(lands_again) else 0
    source: pob
  fireball_3_25: &gem
    title: Fireball in patches 3.17 to 3.25
    damage: true
    tags: [dealt, whole]
    stats: {<<: *crits, fire_min: 1640, fire_max: 2460, base_crit: 6%, ignite_chance: 25%}
    formula: spell_hit
    source: pob
  fireball_3_29: {<<: *gem, title: Fireball in patch 3.29, stats: {<<: *crits, fire_min: 1883, fire_max: 2825, base_crit: 5%, ignite_chance: 25%}}
  spark_3_25: {<<: *gem, title: Spark in patches 3.17 to 3.29, stats: {<<: *crits, lightning_min: 104, lightning_max: 1983, base_crit: 6%}}
  ignite: {title: all of one ignite that is not from a crit, formula: "burn(ignite_duration, 1 + dot_multiplier)", damage: true, source: pob}
  poison: {title: all of one poison that is not from a crit, formula: venom(1 + dot_multiplier), damage: true, source: pob}
  taken:
    title: one hit that you take
    damage: true
    better: lower
    about: Block and suppression are yours; the other stats describe the enemy's hit.
    formula: |
      if block then 0
      else if suppress then attack * (1 - suppress_amount)
      else attack
    source: pob
  block: {title: whether you block, formula: "succeeds(block_luck, block_chance)", source: pob}
  suppress: {title: whether you suppress, formula: "succeeds(suppress_luck, suppress_chance)", source: pob}

actions:
  cast-fireball: {title: Cast Fireball, roll: fireball_3_25, cast: 0.75 / (1 + cast_speed), source: pob}
  cast-spark: {title: Cast Spark, about: "One projectile hits, once.", roll: spark_3_25, cast: 0.65 / (1 + cast_speed), source: pob}
  cast-flammability: {title: Cast Flammability, cast: &curse_time 0.5 / (1 + cast_speed), grants: flammability, source: pob}
  cast-conductivity: {title: Cast Conductivity, cast: *curse_time, grants: conductivity, source: pob}
  cast-despair: {title: Cast Despair, cast: *curse_time, grants: despair, source: pob}
  weapon-attack: {title: Attack, roll: attack_hit, cast: 1 / (weapon_speed * (1 + attack_speed)), source: pob}

effects:
  lucky-damage: {title: Lucky damage, about: "In taken, it is the enemy's damage.", gives: {normal_damage_luck: 1, crit_damage_luck: 1}, source: wiki}
  unlucky-damage: {title: Unlucky damage, about: "In taken, it is the enemy's damage.", gives: {normal_damage_luck: -1, crit_damage_luck: -1}, source: wiki}
  lucky-crit: {title: Lucky crit chance, gives: {crit_luck: 1}, source: wiki}
  unlucky-crit: {title: Unlucky crit chance, gives: {crit_luck: -1}, source: wiki}
  lucky-block: {title: Lucky block, gives: {block_luck: 1}, source: pob}
  unlucky-block: {title: Unlucky block, gives: {block_luck: -1}, source: pob}
  lucky-suppression: {title: Lucky suppression, gives: {suppress_luck: 1}, source: pob}
  unlucky-suppression: {title: Unlucky suppression, gives: {suppress_luck: -1}, source: pob}
  dance-with-death:
    title: Dance with Death
    about: Enemies' damage with crits against you is lucky too.
    gives:
      crit_luck: {amount: 1, for: dealt}
      crit_damage_luck: 1
    source: wiki
  calculated-risk:
    title: Calculated Risk
    about: Both your hits and enemies' hits against you are unlucky.
    gives:
      crit_luck: {amount: 1, for: dealt}
      normal_damage_luck: -1
      crit_damage_luck: -1
    source: [wiki, pob]
  azadi-crest: {title: Azadi Crest, aliases: extreme-luck, gives: {extreme_luck: true}, source: pob}
  runegraft-of-stability: {title: Runegraft of Stability, aliases: unexciting, gives: {unexciting: true}, source: pob}
  bifurcated-crit: {title: Bifurcated crits, aliases: bifurcated, for: dealt, gives: {bifurcated: true}, source: pob}
  perquils-toe:
    title: Perquil's Toe
    about: It makes your allies' damage lucky, not yours; give an ally lucky-damage.
    for: taken
    if: lightning
    gives: {normal_damage_luck: 1, crit_damage_luck: 1}
    source: [wiki, pob]
  loris-lantern:
    title: Lori's Lantern
    about: Hits against you are unlucky while you are at half life or less.
    for: taken
    if: life <= max_life / 2
    gives: {normal_damage_luck: -1, crit_damage_luck: -1}
    source: [wiki, pob]
  relic-of-the-pact: {title: Relic of the Pact, about: While you are on low life., for: dealt, gives: {crit_luck: 1}, source: [wiki, pob]}
  svalinn: {title: Svalinn, gives: {block_luck: 1, max_block: -10%}, source: [wiki, pob]}
  vaal-arc-buff:
    title: Vaal Arc's buff
    for: arc
    duration: 4
    gives: {normal_damage_luck: 1, crit_damage_luck: 1}
    source: wiki
  ryslathas-coil:
    title: Ryslatha's Coil
    about: For physical attacks. The rank is the belt's roll, taken to be the same at both ends.
    for: [attack, attack_hit]
    ranks: 30..40
    gives: {min: {per_rank: -1%}, max: {per_rank: 1%}, physical_min: {per_rank: -1%}, physical_max: {per_rank: 1%}}
    source: [wiki, pob]
  volatility:
    title: Volatility Support
    about: The rank is the gem's level.
    for: [attack, attack_hit]
    ranks: [1, 20]
    gives:
      - {min: &low [-50%, -69%], physical_min: *low, fire_min: *low, cold_min: *low, lightning_min: *low, chaos_min: *low}
      - {max: &high [30%, 58%], physical_max: *high, fire_max: *high, cold_max: *high, lightning_max: *high, chaos_max: *high}
    source: [wiki, pob]
  diamond-flask:
    title: Diamond Flask
    about: It no longer makes crits lucky. It adds to other increases, so give crit_chance before any of them, or use a whole hit.
    gives:
      crit_chance: {amount: 100%, group: increased, for: [spell, attack, crit, fireball, spark, arc, vaal_arc]}
      increased_crit: 100%
    source: [wiki, pob]

  can-ignite:
    title: Hits can ignite
    about: A crit always does. Only the strongest ignite burns, so a new one adds just the seconds that were not covered.
    procs:
      - name: ignite
        for: whole
        if: landed and fire_max > 0
        chance: if crit then 100% else ignite_chance
        rider: true
        roll: burn(ignite_duration - left(ignited), 1 + dot_multiplier)
        grants: ignited
      - name: ignite from a crit
        for: whole
        if: crit and fire_max > 0 and not overloaded
        rider: true
        roll: burn(ignite_duration - left(ignited_by_crit), crit_dot_multiplier)
        grants: ignited-by-crit
    source: pob
  ignited: {title: Ignited, about: Granted by can-ignite., duration: ignite_duration, source: pob}
  ignited-by-crit: {title: Ignited by a crit, about: Granted by can-ignite., duration: ignite_duration, source: pob}
  can-poison:
    title: Hits can poison
    about: Poisons stack without limit.
    procs:
      - name: poison
        for: whole
        if: landed
        chance: poison_chance
        rider: true
        roll: venom(1 + dot_multiplier + (if crit and not overloaded then crit_dot_multiplier else 0))
    source: pob
  elemental-overload:
    title: Elemental Overload
    about: The keystone. Crits add no damage, but grant its buff.
    for: whole
    gives: {overloaded: true}
    procs: [{for: whole, if: crit, grants: elemental-overload-buff}]
    source: pob
  elemental-overload-buff: {title: Elemental Overload's buff, duration: 8, gives: {more_elemental: 40%}, source: pob}
  power-charge: {title: Power charge, duration: 10, stacks: max_power_charges, gives: {increased_crit: 50%, more: more_per_charge}, source: pob}
  power-charge-on-critical:
    title: Power Charge On Critical Support
    gives: {more_per_charge: 4%}
    procs: [{if: crit, chance: 54%, grants: power-charge}]
    source: pob
  flammability: &curse {title: Flammability, slot: curse, strength: 1, duration: 11.8, gives: {fire_resistance: -36%, ignite_chance: 25%}, source: pob}
  conductivity: {<<: *curse, title: Conductivity, gives: {lightning_resistance: -36%}}
  despair: {<<: *curse, title: Despair, gives: {chaos_resistance: -30%}}

rules:
  - {text: "Lucky keeps the better of two rolls and unlucky the worse. Together they cancel, and several of one kind count once.", source: [wiki, pob]}
  - {text: "Luck with damage applies to the damage roll of hits alone, not to ailments, accuracy or crit chance.", source: wiki}
  - {text: "Crit chance is capped, then luck applies, then an attack must pass its roll to hit again.", source: pob}
  - {text: Extreme luck uses three rolls in place of two., source: pob}
  - {text: A chance to be lucky mixes lucky rolls with ordinary ones., source: pob}
  - {text: "Increases add, and each more multiplies. Resistance is capped at 75%; penetration then lowers it, for hits alone.", source: pob}
  - {text: "A whole hit rounds the ends of each type's range once, after resistance. Path of Building rounds before it, which moves an end by about a point.", source: pob}
  - {text: "Each second an ignite deals 90% of the base fire damage, and a poison 30% of the base physical and chaos damage, with their own bonuses.", source: pob}
  - text: Each damage type rolls on its own. One roll for all would keep the mean but widen the spread.
    for: whole
    when: (physical_max > 0) + (fire_max > 0) + (cold_max > 0) + (lightning_max > 0) + (chaos_max > 0) > 1
    confidence: low
  - text: An ailment's damage is all counted with its hit, at that moment's resistance, so a short fight or a kill gains it early.
    with: [can-ignite, can-poison]
    confidence: medium
  - text: Of overlapping ignites the first counts, or one from a crit. The game takes the highest roll, which adds a little.
    with: can-ignite
    source: pob
    confidence: medium
  - {text: "Elemental Overload's buff is for the skill that dealt the crit; here all skills share it.", source: pob}
  - {text: Suppression prevents 40% of a spell's damage., switch: suppress_amount, source: pob}
  - text: Unexciting replaces luck, good or bad, with the middle of three rolls, and leaves other rolls alone.
    when: unexciting
    source: pob
    confidence: medium
  - text: A bifurcated hit rolls twice to crit, each time with its luck, and two successes add the extra damage twice.
    for: [dealt, taken]
    when: bifurcated
    source: pob
    confidence: medium
  - text: Each attack rolls to hit on its own. The game is thought to even out streaks, which keeps the mean but narrows the spread over several attacks.
    for: [attack, attack_hit, taken]
    when: 0 < hit_chance < 1
    confidence: low
  - text: Fireball has its figures from before patch 3.17; see fireball_3_25 and fireball_3_29.
    for: fireball
    when: min == 1095
    source: pob
    confidence: medium
  - text: Spark has its figures from before patch 3.15; see spark_3_25.
    for: spark
    when: max == 1198
    source: pob
    confidence: medium
  - text: Arc and Vaal Arc have a base crit chance of 5%, as before patch 3.23, which made it 6%.
    for: [arc, vaal_arc]
    switch: crit_chance
    source: [poedb, pob]
    confidence: medium

examples:
  - {title: a lucky chance, roll: crit, stats: {crit_chance: 40%}, effects: lucky-crit, mean: 16/25}
  - {title: an unlucky chance, roll: crit, stats: {crit_chance: 40%}, effects: unlucky-crit, mean: 4/25}
  - {title: an extremely lucky chance, roll: crit, stats: {crit_chance: 40%}, effects: [lucky-crit, azadi-crest], mean: 98/125}
  - {title: an unexciting chance, roll: crit, stats: {crit_chance: 40%}, effects: [lucky-crit, runegraft-of-stability], mean: 44/125}
  - {title: lucky Fireball, roll: fireball, stats: {crit_chance: 0}, effects: lucky-damage, mean: 2405443/1647}
  - {title: lucky Spark, roll: spark, stats: {crit_chance: 0}, effects: lucky-damage, mean: 1862661/2272}
  - {title: unlucky Spark, roll: spark, stats: {crit_chance: 0}, effects: unlucky-damage, mean: 1002331/2272}
  - {title: extremely lucky Spark, roll: spark, stats: {crit_chance: 0}, effects: [lucky-damage, azadi-crest], mean: 4155487/4544}
  - {title: a lucky Spark of 1000 or more, roll: spark >= 1000, stats: {crit_chance: 0}, effects: lucky-damage, mean: 412527/1290496}
  - {title: a 30% chance to be lucky, roll: spell, stats: {min: 1, max: 100, lucky_chance: 30%}, mean: 110999/2000}
  - title: Dance with Death
    roll: attack
    stats: {min: 100, max: 200, crit_chance: 40%, hit_chance: 90%}
    effects: dance-with-death
    mean: 94419/505
  - title: how often that attack crits
    roll: attack > 100
    stats: {min: 100, max: 100, crit_chance: 40%, hit_chance: 90%}
    effects: dance-with-death
    mean: 324/625
  - {title: Volatility, roll: attack, stats: {min: 100, max: 200}, effects: "volatility:20", mean: 347/2}
  - {title: lucky Volatility, roll: attack, stats: {min: 100, max: 200}, effects: ["volatility:20", lucky-damage], mean: 126507/572}
  - {title: any bifurcated crit, roll: crit, stats: {crit_chance: 50%}, effects: [bifurcated-crit, lucky-crit], mean: 15/16}
  - {title: a double crit, roll: spell == 200, stats: {min: 100, max: 100, crit_chance: 50%}, effects: [bifurcated-crit, lucky-crit], mean: 9/16}
  - {title: "the ends are rounded, to 51 and 131", roll: attack, stats: {min: 101, max: 101}, effects: "volatility:1", mean: 91}
  - {title: the cap on block, roll: block, stats: {block_chance: 100%, max_block: 95%}, mean: 9/10}
  - {title: "Fireball, 2050 × 1.03", roll: fireball_3_25, mean: 4223/2}
  - {title: "a later Fireball, 2354 × 1.025", roll: fireball_3_29, mean: 48257/20}
  - {title: "Spark, 1043.5 × 1.03", roll: spark_3_25, mean: 214961/200}
  - {title: the chance to hit that the game shows, roll: chance_to_hit, stats: {accuracy: 495, evasion: 8120}, mean: 49/100}
  - {title: the least chance to hit, roll: chance_to_hit, stats: {accuracy: 1, evasion: 8120}, mean: 1/20}
  - title: "accuracy counts twice, 0.49 × 100 × (1 + 0.49 × 0.2)"
    roll: attack_hit
    stats: {physical_min: 100, physical_max: 100, base_crit: 5%, increased_crit: 200%, crit_multiplier: 2, accuracy: 495, evasion: 8120}
    effects: diamond-flask
    mean: 26901/500
  - title: "five types, 1.5 × 150 × (2 × 0.8 + 3.5 × 0.6 + 3 × 0.8 + 3 × 0.35 + 2 × 0.7), and 1/4 of rounding"
    roll: spell_hit
    stats:
      {physical_min: 100, physical_max: 200, fire_min: 100, fire_max: 200, cold_min: 100, cold_max: 200, lightning_min: 100,
       lightning_max: 200, chaos_min: 100, chaos_max: 200, increased: 100%, increased_elemental: 100%, increased_fire: 50%, more: 1.5,
       physical_reduction: 20%, resistance: 50%, lightning_resistance: 90%, chaos_resistance: 30%, penetration: 10%, cold_penetration: 30%}
    mean: 1924
  - title: "an ignite gains nothing from spell damage, penetration or luck, 4 × 0.9 × 150 × 2 × 0.5 × 1.5"
    roll: ignite
    stats: {fire_min: 100, fire_max: 200, increased_fire: 100%, increased_hit: 80%, resistance: 50%, penetration: 30%, dot_multiplier: 50%}
    effects: lucky-damage
    mean: 810
  - title: "a poison, 2 × 0.3 × (150 × 2.5 + 100 × 1.5) × 0.8"
    roll: poison
    stats: {physical_min: 100, physical_max: 200, chaos_min: 100, chaos_max: 100, increased_physical: 100%, increased_chaos: 50%, chaos_resistance: 20%}
    mean: 252
