// Files that the tests give to the page.

/** Returns a log in which every fourth of some spells crits. */
export function combatLog(hits, spell) {
  return Array.from({ length: hits }, (_, i) => {
    const [damage, tag] = i % 4 === 0 ? [200, " (Critical)"] : [100, ""];
    return `[Tue Mar 04 20:14:58 2025] You hit a bog rat for ${damage} points of fire damage by ${spell}.${tag}\n`;
  }).join("");
}
