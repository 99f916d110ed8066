// An emitter layer in one playing of its clip: when it emits, how keys change it, and when it arrives.
import { NEVER, SECOND, ascending, clamp, crc32, floor, max, min, stepAt, stepStart, ticks, upTo } from './numbers.js';

/** @typedef {import('./types.js').Change} Change */
/** @typedef {import('./types.js').Particles} Particles */
/** @typedef {{seed: number, start: number, stop: number}} Emission A stretch of emitting, which is a fresh emitter. */

const SETTING = 'config.';
/** Ticks after a key, by when it has surely come. */
const PAST_ROUNDING = 1000;
/** Arrivals are counted for this long from an emitter's start. */
const LONGEST_FLIGHT = 60 * SECOND;
const DECIDES_ARRIVALS = /frequency|quantity|lifespan|timeScale/;

export class Emissions {
  #plan;
  #name;
  #preset;
  #channels;
  /** Fast Play hurries one that flies, whose particles would otherwise arrive after the clip's end. */
  #pace;
  /** @type {Emission[] | undefined} */
  #all;
  /** @type {number[] | undefined} */
  #arrivals;

  /**
   * @param {import('./plan.js').Plan} plan
   * @param {string} name
   * @param {{preset: string, flies: boolean}} emitter
   * @param {import('./channel.js').Channel[]} channels
   */
  constructor(plan, name, { preset, flies }, channels) {
    this.#plan = plan;
    this.#name = name;
    this.#preset = preset;
    this.#channels = channels;
    this.#pace = flies ? plan.pace : 1;
    let stretch = 1;
    for (const { data, plain, marked } of channels) {
      // An ease can overshoot its keys, and tracks on marks multiply.
      const values = plain && !plain.track.shake && !marked.length ? plain.values : data.limits;
      if (data.name === `${SETTING}lifespan`) stretch *= 2 * max(1, ...values);
      if (data.name === `${SETTING}timeScale`) stretch *= 2 / max(min(1, ...values), data.limits[0]);
    }
    /** How long a particle may outlive a stop. */
    this.coasting = ticks(plan.stage.data.presets[preset].longestLifeMs * stretch);
  }

  get all() {
    if (this.#all) return this.#all;
    const plan = this.#plan;
    const emitting = this.#channels.find(({ data }) => data.name === 'emitting');
    const keyed = emitting?.curves.flatMap(({ times, track: { mark } }) =>
      times.flatMap((ms) =>
        mark ? plan.comings(mark).map((time) => time + floor(ticks(ms) / plan.pace)) : plan.comings(ms),
      ),
    );
    const moments = [...new Set([0, plan.length, ...(keyed ?? [])])]
      .filter((time) => time <= plan.length)
      .sort(ascending);
    /** @type {Emission[]} */
    const all = [];
    for (let number = 1; number < moments.length; number++) {
      const [start, stop, last] = [moments[number - 1], moments[number], all[all.length - 1]];
      if (emitting && !emitting.at(min(start + PAST_ROUNDING, floor((start + stop) / 2)))) continue;
      if (last?.stop === start) last.stop = stop;
      else all.push({ seed: crc32(`${plan.seed}|${this.#name}|${all.length}`), start, stop });
    }
    return (this.#all = all);
  }

  /**
   * Returns a function that brings the emitter's content to a later time.
   * @param {Emission} emission
   * @param {import('./types.js').Point | null} home
   * @param {((time: number) => number[]) | undefined} aim Where its particles fly to, in its own pixels.
   * @param {RegExp} [only] The keys to follow.
   * @returns {(time: number) => Particles}
   */
  follow({ seed, start, stop }, home, aim, only = /./) {
    const { rate } = this.#plan.stage.data;
    /** @type {Change[]} */
    const changes = [];
    const stopStep = stop < NEVER ? stepAt(stop - start, rate) : null;
    /** @type {Particles} */
    const particles = { kind: 'particles', preset: this.#preset, seed, rate, stopStep, step: -1, home, changes };
    const keyed = this.#channels.filter(({ data }) => data.name.startsWith(SETTING) && only.test(data.name));
    /** @type {Record<string, number>} */
    let latest = { timeScale: 1 };
    for (const { data, rest } of keyed) latest[data.name.slice(SETTING.length)] = rest;
    return (until) => {
      while (particles.step < stepAt(until - start, rate)) {
        const step = ++particles.step;
        const time = start + stepStart(step, rate);
        /** @type {Record<string, number>} */
        const now = { timeScale: 1 };
        for (const channel of keyed)
          now[channel.data.name.slice(SETTING.length)] = clamp(channel.at(time), ...channel.data.limits);
        now.timeScale *= this.#pace;
        if (aim) [now.moveToX, now.moveToY] = aim(time);
        if (now.moveToX !== latest.moveToX || now.moveToY !== latest.moveToY) latest.moveToX = latest.moveToY = NaN;
        for (const key of Object.keys(now).sort())
          if (now[key] !== latest[key]) changes.push({ step, key, value: now[key] });
        latest = now;
      }
      return particles;
    };
  }

  /** When each particle's life ends, in order. Only Phaser's emitter knows, so the host is asked. */
  get arrivals() {
    if (this.#arrivals) return this.#arrivals;
    const { length, stage } = this.#plan;
    const arrivals = [];
    for (const emission of this.all) {
      const { start, stop } = emission;
      if (start > this.all[0].start + LONGEST_FLIGHT) break;
      const end = min(stop + this.coasting, length, start + LONGEST_FLIGHT);
      const counts = stage.host.arrivals?.(this.follow(emission, null, undefined, DECIDES_ARRIVALS)(end)) ?? [];
      let arrived = 0;
      for (const [step, count] of counts.entries()) {
        for (; arrived < count; arrived++) arrivals.push(start + stepStart(step, stage.data.rate));
      }
    }
    return (this.#arrivals = arrivals.sort(ascending));
  }

  /** @type {(time: number) => number} The share that has. */
  arrived(time) {
    const { arrivals } = this;
    return arrivals.length ? upTo(arrivals, time) / arrivals.length : 1;
  }
}
