// One playing of a clip, laid out: its length, its marks, and its values at any time from its start.
import { Channel } from './channel.js';
import { Clock } from './clock.js';
import { countUp } from './count.js';
import { Emissions } from './emissions.js';
import { own } from './errors.js';
import { NEVER, WHITE, floor, min, ticks, trunc } from './numbers.js';
import { general, money } from './words.js';

const MENTION = /\{([\p{L}\p{N}_-]+)(:digits)?\}/gu;

/**
 * @typedef {object} Playing How a clip is played.
 * @property {string} name
 * @property {Record<string, any>} given Its parameters. Samples stand in for the others.
 * @property {number} seed
 * @property {boolean} fast
 * @property {number} passes How many of a looping section's are foreseen.
 * @property {Record<string, number>} lengths In ticks, by section.
 * @property {number} [total] In ticks.
 * @property {boolean} [loop]
 */

export class Plan {
  /** @type {ReturnType<typeof countUp> | undefined} */
  #count;
  #countStart = 0;
  /** @type {Map<string, number[] | (() => number[])>} Arrivals are worked out from the other marks, when asked for. */
  #marks = new Map();

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {Playing} playing
   */
  constructor(stage, { name, given, seed, fast, passes, lengths, total, loop }) {
    const clip = (this.clip = stage.clip(name));
    const { sections, tiers, elastic } = clip;
    this.stage = stage;
    this.seed = seed;
    const pace = (this.pace = fast && clip.fast ? 2 : 1);
    const values = (this.given = Object.fromEntries(
      Object.entries(clip.parameters).map(([key, { type, sample }]) => {
        const value = own(given, key) ?? sample;
        return [key, type === 'place' && !stage.spot(value).layer ? stage.point(value) : value];
      }),
    ));

    const spans = sections.map(({ ms }) => floor(ticks(ms) / pace));
    const counting = sections.findIndex((section) => section.name === tiers?.section);
    if (tiers) {
      const [first, each, landing] = tiers.legsMs.map(ticks);
      const legs = [lengths['tiers.first'] ?? floor(first / pace), lengths['tiers.each'] ?? floor(each / pace), landing];
      this.#count = countUp(stage.data.tiers, values[tiers.amount], values[tiers.bet], legs, tiers.ease);
      spans[counting] = this.#count.length;
    }
    if (total !== undefined) {
      // If time is short, the first sections hurry.
      for (let number = spans.length; number--;)
        if (number !== elastic) total -= spans[number] = min(spans[number], total);
      spans[elastic] = total > NEVER / 2 ? NEVER : total;
    }
    this.looping = sections.findIndex(({ loops }) => loops);
    if (loop && this.looping >= 0) spans[this.looping] = NEVER;
    sections.forEach((section, number) => (spans[number] = own(lengths, section.name) ?? spans[number]));
    if (this.#count) spans[counting] = this.#count.length;
    this.spans = spans;
    const clock = (this.clock = new Clock(sections, spans, passes));
    this.length = clock.starts[spans.length];
    this.#countStart = clock.starts[counting];

    // Marks that come at one moment come in this order.
    /** @type {(mark: string, times: number[]) => unknown} */
    const add = (mark, times) =>
      this.#marks.set(
        mark,
        times.filter((time) => time < NEVER),
      );
    add('start', [0]);
    for (const [mark, times] of this.#count?.marks ?? [])
      add(
        mark,
        times.map((time) => this.#countStart + time),
      );
    sections.forEach((section, number) => add(section.name, [clock.starts[number]]));
    for (const [mark, ms] of clip.marks) add(mark, clock.comings(ms));

    /** @type {{data: import('./data.js').ClipLayer, channels: Channel[], emissions: Emissions | undefined}[]} */
    this.layers = ((stage.orientation === 'portrait' && clip.portrait) || clip.layers).map((data) => {
      const channels = data.channels.map((channel) => new Channel(this, data.name, channel));
      const emissions = data.emitter && new Emissions(this, data.name, data.emitter, channels);
      if (emissions && data.emitter?.flies) {
        this.#marks.set(`${data.name}_arrive`, () => [...new Set(emissions.arrivals)]);
        this.#marks.set(`${data.name}_done`, () => emissions.arrivals.slice(-1));
      }
      return { data, channels, emissions };
    });
    add('end', [this.length]);
  }

  get marks() {
    return [...this.#marks.keys()];
  }

  /** @type {(moment: string | number) => number[]} Of a mark, or of a time among the keys. */
  comings(moment) {
    if (typeof moment === 'number') return this.clock.comings(moment);
    let times = this.#marks.get(moment) ?? [];
    if (typeof times === 'function') this.#marks.set(moment, (times = times()));
    return times;
  }

  /** @type {(value: import('./data.js').Value) => any} A stored value as it is played. */
  filled(value) {
    if (!value?.parameter) return value?.layer ? this.stage.point(value.layer) : value;
    let given = this.given[value.parameter];
    if (typeof given === 'number') given = given * value.times + value.plus;
    if (value.type === 'place') return this.stage.point(given);
    if (value.type === 'colour')
      return /^\s*(#|0x)?[\da-f]+\s*$/i.test(given) ? parseInt(given.trim().replace('#', '').slice(-6), 16) : WHITE;
    return value.type === 'flag' ? Number(Boolean(given)) : given;
  }

  /**
   * With each mention filled in. Amounts and numbers are `roll` of the way up from `first`.
   * @type {(words: string, time: number, roll?: number, first?: number) => string}
   */
  worded(words, time, roll = 1, first = 0) {
    return words.replace(MENTION, (mention, name, bare) => {
      const type = own(this.clip.parameters, name)?.type;
      let value = type ? this.given[name] : own(this.#count?.at(time - this.#countStart) ?? {}, name);
      if (Array.isArray(value)) return `${general(value[0], 6)}, ${general(value[1], 6)}`;
      if (typeof value !== 'number') return value ?? mention;
      if (roll !== 1) value = trunc(first + (value - first) * roll);
      if (type !== 'number') return money(value, this.stage.data.currency, bare);
      return roll === 1 ? general(value, 12) : value;
    });
  }
}
