// A build, as a link holds it: a line for each stat ("chc=50%", "chd+=20%") and each effect ("+ring", "+paragon:30").
// Builds after the first take the first one's stats where they give none, but have their own effects.

/**
 * @typedef {object} Build
 * @property {Map<string, string>} stats as typed: a value, or a shift such as "+=5%"
 * @property {string[]} effects each a name or name:rank, once for each copy
 */

/** @param {number} index of a build */
export function letter(index) {
  return "ABCD".charAt(index);
}

/**
 * @param {string} text
 * @returns {Build}
 */
export function parseBuild(text) {
  /** @type {Build} */
  const build = { stats: new Map(), effects: [] };
  for (const line of text.split("\n")) {
    const [, name = "", value = ""] = /^(\w*)=?(.*)$/s.exec(line) ?? [];
    if (line.startsWith("+")) build.effects.push(line.slice(1));
    else if (line) build.stats.set(name, value);
  }
  return build;
}

/** @param {Build} build */
export function formatBuild(build) {
  return [...changesOf(build, (value) => value), ...build.effects.map((effect) => `+${effect}`)].join("\n");
}

/**
 * Returns a build's stats as the engine's changes.
 * @param {Build} build
 * @param {(value: string) => string} guard
 */
export function changesOf(build, guard) {
  return [...build.stats]
    .filter(([, value]) => value.trim())
    .map(([name, typed]) => {
      const [, sign = "=", value = ""] = /^([+-]=)?(.*)$/s.exec(typed.trim()) ?? [];
      return name + sign + guard(value.trim());
    });
}

/** @param {string | undefined} typed a stat's value */
export function isShift(typed) {
  return /^\s*[+-]=/.test(typed ?? "");
}

/** @param {string} effect a name or name:rank */
export function effectName(effect) {
  return effect.replace(/:.*/s, "");
}

/**
 * Returns what an effect gives at the rank that is picked, which by default is its highest.
 * @param {import("./types.js").Effect} effect
 * @param {string} pick a name or name:rank
 */
export function givenBy({ ranks, gives, gives_by_rank }, pick) {
  return gives_by_rank?.[ranks?.indexOf(Number(pick.split(":")[1])) ?? -1] ?? gives;
}

/**
 * Returns what turns the first build into another, as --vs takes it; nothing if they are alike.
 * @param {Build} first
 * @param {Build} other
 */
export function difference(first, other) {
  const added = [...other.effects];
  const removed = first.effects.filter((effect) => {
    const at = added.indexOf(effect);
    if (at >= 0) added.splice(at, 1);
    return at < 0;
  });
  const replaced = new Set(added.map(effectName)); // a new rank takes the old one's place
  return [
    ...changesOf(other, (value) => (/\s/.test(value) ? `(${value})` : value)),
    ...removed.map(effectName).flatMap((name) => (replaced.has(name) ? [] : `-${name}`)),
    ...added.map((effect) => `+${effect}`),
  ].join(" ");
}
