// Between the time for which a clip has played, and the time of its keys.
import { MS, NEVER, max, round, startsOf, ticks, upTo } from './numbers.js';

/** @import { Clip } from './data.js' */
/** @import { Clock } from './inner.js' */

/**
 * `passes` is how many of a looping section's are foreseen.
 * @type {(clip: Clip, lengths: number[], passes: number) => Clock}
 */
export function clockOf({ sections }, lengths, passes) {
  const keyStarts = startsOf(sections.map(({ ms }) => ms));
  const starts = startsOf(lengths);
  return {
    starts,
    keyTime(time) {
      const number = upTo(starts, time) - 1;
      const { ms, loops } = sections[number] ?? {};
      const since = time - starts[number];
      return keyStarts[number] + (ms ? (loops ? (since / MS) % ms : (ms * since) / lengths[number]) : 0);
    },
    passings(keyMs) {
      const number = upTo(keyStarts, keyMs) - 1;
      const { ms, loops } = sections[number] ?? {};
      const into = keyMs - keyStarts[number];
      const start = starts[number];
      const length = lengths[number];
      if (start >= NEVER) return [];
      if (!loops) return !into ? [start] : length < NEVER ? [start + round((into / ms) * length)] : [];
      const times = [];
      for (let time = ticks(into); time < length && times.length < passes; time += max(ticks(ms), 1)) {
        times.push(start + time);
      }
      return times;
    },
  };
}
