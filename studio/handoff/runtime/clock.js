// Between the time for which a clip has played, and the time of its keys.
import { MS, NEVER, max, min, round, startsOf, ticks, upTo } from './numbers.js';

export class Clock {
  #sections;
  #lengths;
  #keyStarts;
  #passes;

  /**
   * @param {import('./data.js').Clip['sections']} sections
   * @param {number[]} lengths
   * @param {number} passes How many of a looping section's are foreseen.
   */
  constructor(sections, lengths, passes) {
    this.#sections = sections;
    this.#lengths = lengths;
    this.#passes = passes;
    this.#keyStarts = startsOf(sections.map(({ ms }) => ms));
    /** Of each section, and then the clip's end. */
    this.starts = startsOf(lengths);
    /** When half of the foreseen passes are over, if more are to come. */
    this.runsLow = NEVER;
    for (const [number, { ms, loops }] of sections.entries()) {
      const foreseen = ticks(ms) * passes;
      if (loops && foreseen && foreseen < lengths[number]) {
        this.runsLow = min(this.runsLow, this.starts[number] + foreseen / 2);
      }
    }
  }

  /** @param {number} time */
  keyTime(time) {
    const number = upTo(this.starts, time) - 1;
    const section = this.#sections[number];
    const start = this.#keyStarts[number];
    const since = time - this.starts[number];
    if (!section?.ms) return start;
    return start + (section.loops ? (since / MS) % section.ms : (section.ms * since) / this.#lengths[number]);
  }

  /** @type {(keyMs: number) => number[]} When the clip passes that key time: once, or in each pass of a loop. */
  comings(keyMs) {
    const number = upTo(this.#keyStarts, keyMs) - 1;
    const section = this.#sections[number];
    const into = keyMs - this.#keyStarts[number];
    const start = this.starts[number];
    const length = this.#lengths[number];
    if (start >= NEVER) return [];
    if (!section?.loops) return !into ? [start] : length < NEVER ? [start + round((into / section.ms) * length)] : [];
    const times = [];
    const period = max(ticks(section.ms), 1);
    for (let time = ticks(into); time < length && times.length < this.#passes; time += period) times.push(start + time);
    return times;
  }
}
