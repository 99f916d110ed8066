// A track's value at a time among its keys.
import { easing, linear } from './easing.js';
import { NEVER, byChannel, round, upTo } from './numbers.js';

export class Curve {
  // The stretch between two keys that `write` was last asked about, which the next frame is likely to be in too.
  #from = 0.5;
  #to = 0.5;
  #start = 0.5;
  #change = 0.5;
  #ease = linear;

  /**
   * @param {import('./data.js').Track} track
   * @param {any[]} values Those of its keys, filled in.
   * @param {string} type
   */
  constructor(track, values, type) {
    this.track = track;
    this.times = track.times;
    this.values = values;
    this.type = type;
    this.eases = track.eases.map(easing);
    this.cycles = Boolean(track.repeat || track.yoyo);
  }

  /** @type {(numbers: Float64Array, slot: number, ms: number) => void} As `at`, for a number with no snap. */
  write(numbers, slot, ms) {
    if (ms > this.#from && ms < this.#to) {
      numbers[slot] = this.#start + this.#change * this.#ease((ms - this.#from) / (this.#to - this.#from));
      return;
    }
    const { times, values } = this;
    const count = upTo(times, ms);
    this.#from = count ? times[count - 1] : -1;
    this.#to = times[count] ?? NEVER;
    this.#start = values[count && count - 1];
    this.#change = (values[count] ?? this.#start) - this.#start;
    this.#ease = this.eases[count] ?? linear;
    numbers[slot] = this.at(ms);
  }

  /** @type {(ms: number, first?: number) => any} `first` stands for a first key that has no value. */
  at(ms, first) {
    const { times, values, type, track } = this;
    const count = upTo(times, ms);
    const start = values[count && count - 1] ?? first;
    const since = times[count - 1];
    if (!count || count === times.length || ms === since || type === 'flag' || type === 'words') return start;
    const end = values[count];
    const share = this.eases[count]((ms - since) / (times[count] - since));
    if (type === 'colour') return byChannel(start, end, (one, other) => one + (other - one) * share);
    if (track.bends) {
      const [across, down] = [end[0] - start[0], end[1] - start[1]];
      const bow = -4 * track.bends[count] * share * (1 - share);
      return [start[0] + (across * share - down * bow), start[1] + (across * bow + down * share)];
    }
    const number = start + (end - start) * share;
    return track.snap ? round(number / track.snap) * track.snap : number;
  }

  /** @type {(sinceMs: number) => number} The key time, that long after the first key. */
  withinPass(sinceMs) {
    const { times } = this;
    const { repeat, yoyo } = this.track;
    const first = times[0];
    const length = times[times.length - 1] - first;
    if (sinceMs <= 0 || !length) return first + sinceMs;
    const pass = yoyo ? 2 * length : length;
    const into = sinceMs % pass;
    if (repeat >= 0 && round((sinceMs - into) / pass) > repeat) return yoyo ? first : first + length;
    return first + (into > length ? 2 * length - into : into);
  }
}
