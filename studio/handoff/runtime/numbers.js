// Time and arithmetic, as the studio has them.

/** Time is a whole number of ticks, so that steps of any length add up to the same moment. */
export const MS = 705_600;
export const SECOND = 1000 * MS;
export const NEVER = 2 ** 62;
export const WHITE = 0xffffff;
export const { PI, abs, ceil, cos, floor, imul, max, min, sin, trunc } = Math;
export const RADIANS = PI / 180;

/**
 * Halves go to the even side, as in Python.
 * @param {number} number
 */
export function round(number) {
  const near = Math.round(number);
  return near - number === 0.5 && near % 2 ? near - 1 : near;
}

/** @type {(value: number, low?: number, high?: number) => number} */
export const clamp = (value, low = 0, high = 1) => (value < low ? low : value > high ? high : value);

/** @type {(ms: number) => number} */
export const ticks = (ms) => min(round(ms * MS), NEVER);

/** @type {(time: number, rate: number) => number} */
export const stepAt = (time, rate) => floor((time * rate) / SECOND);

/** @type {(step: number, rate: number) => number} */
export const stepStart = (step, rate) => ceil((step * SECOND) / rate);

/** @type {(one: number, other: number) => number} */
export const ascending = (one, other) => one - other;

/** @type {(sorted: number[], value: number) => number} How many are at most `value`. */
export function upTo(sorted, value) {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @type {(lengths: number[]) => number[]} Where each starts, and then where the last ends. */
export function startsOf(lengths) {
  let sum = 0;
  return [0, ...lengths.map((length) => (sum = min(sum + length, NEVER)))];
}

/** @type {(one: number, other: number, mix: (one: number, other: number) => number) => number} */
export function byChannel(one, other, mix) {
  let colour = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    colour |= clamp(round(mix((one >> shift) & 255, (other >> shift) & 255)), 0, 255) << shift;
  }
  return colour;
}

const product = (/** @type {number} */ one, /** @type {number} */ other) => (one * other) / 255;

/** @type {(one: number, other: number) => number} One colour, tinted by another. */
export const multiplied = (one, other) => (one === WHITE ? other : byChannel(one, other, product));

/** @type {<T>(compute: () => T) => () => T} Works it out when it is first asked for. */
export function lazy(compute) {
  /** @type {any} */
  let value;
  return () => (value ??= compute());
}

/** @type {(text: string, start?: number) => number} Seeds are made with this. */
export function crc32(text, start = 0) {
  let sum = ~start;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (0xedb88320 & -(sum & 1));
  }
  return ~sum >>> 0;
}
