// Guesses the stretch of values that is worth trying around one value, for a slider or a sweep.

/** @typedef {{value: number, low: number, high: number, step: number, unit: string}} Range */

/**
 * Returns nothing if text is not a plain number. Empty text stands for one that has yet to be chosen.
 * @param {string} text such as "15", "1.5" or "40%"
 * @returns {Range | undefined}
 */
export function rangeAround(text) {
  const match = /^(-?\d{1,15}(?:\.(\d{1,6}))?)(%?)$/.exec(text.trim() || "0");
  if (!match) return undefined;
  const [, digits, decimals = "", unit = ""] = match;
  const value = Number(digits);
  const size = Math.abs(value);
  let high = roundUp(Math.max(2 * size, decimals ? 1 : 20));
  if (unit && size <= 100) high = decimals && size < 5 ? 10 : 100;
  const step = Math.min(10 ** -decimals.length, high / 100 < 1 && (decimals || unit) ? 0.1 : 1);
  return { value, low: value < 0 ? -high : 0, high, step, unit };
}

/**
 * Returns the least of 1, 2, 3, 5, 10, 20, … that is at least x, which is 1 or more.
 * @param {number} x
 */
function roundUp(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return ([1, 2, 3, 5].find((factor) => factor * power >= x) ?? 10) * power;
}

/**
 * Returns an interval around a value, and 10 to 30 steps through it, as the engine reads them.
 * @param {string} text
 */
export function sweepAround(text) {
  const { low, high, step, unit } = rangeAround(text) ?? { low: 0, high: 20, step: 1, unit: "" };
  if (!unit && step === 1 && high <= 30) return { between: `${low || 1}..${high}`, over: `${low || 1}..${high}` };
  const between = `${low}${low ? unit : ""}..${high}${unit}`;
  return { between, over: `${between}:${high / (high % 20 ? 10 : 20)}${unit}` };
}

/**
 * Returns sweepAround, and then stretches that start ever nearer to the value, for a stat that may not go so low.
 * @param {string} text
 */
export function rangesAround(text) {
  const { value = 0, high = 0, step = 1, unit = "" } = rangeAround(text) ?? {};
  const stride = step < 1 ? high / 20 : Math.ceil(high / 20);
  const lows = [2 * stride, Math.ceil(value / 2 / stride) * stride, value].filter((low) => low > 0 && low <= value);
  const nearer = [...new Set(lows)]
    .filter((low) => low < high)
    .map((low) => `${Number(low.toFixed(6))}${unit}..${high}${unit}`);
  return [sweepAround(text), ...nearer.map((between) => ({ between, over: `${between}:${stride}${unit}` }))];
}

/**
 * Returns shifts of a value, from down by a half to up by as much again.
 * @param {string} text
 */
export function shiftsAround(text) {
  const { value = 0, step = 1, unit = "" } = rangeAround(text) ?? {};
  const stride = Math.max(step, Math.round(Math.abs(value) / 10 / step) * step);
  const [low, high] = [-Math.floor(Math.abs(value) / 2 / stride), 10].map((steps) =>
    Number((steps * stride).toFixed(6)),
  );
  const between = `${low}${unit}..${high}${unit}`;
  return { between, over: `${between}:${Number(stride.toFixed(6))}${unit}` };
}

/**
 * Returns a small step for a value, in its own unit.
 * @param {string} text
 * @param {number} [times]
 */
export function stepFor(text, times = 1) {
  return `${times}${rangeAround(text)?.unit ?? ""}`;
}
