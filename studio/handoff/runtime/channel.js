// One property of one layer: its plain track, and those that start on marks.
import { Curve } from './curve.js';
import { MS, crc32, floor, upTo } from './numbers.js';

/** @type {(number: number) => number} From -1 to 1. */
function noise(number) {
  number = Math.imul(number ^ (number >>> 16), 0x85ebca6b);
  number = Math.imul(number ^ (number >>> 16), 0xc2b2ae35);
  return ((number ^ (number >>> 16)) >>> 0) / 2 ** 31 - 1;
}

export class Channel {
  #plan;
  #seed = 0;
  /** @type {Map<Curve, number | undefined>} When each track that repeats comes to its first key. */
  #begun = new Map();

  /**
   * @param {import('./plan.js').Plan} plan
   * @param {string} layer
   * @param {import('./data.js').Channel} data
   */
  constructor(plan, layer, data) {
    this.#plan = plan;
    this.data = data;
    this.slot = data.slot;
    const rest = (this.rest = plan.filled(data.rest));
    const curves = data.tracks.map((track) => {
      const usual = plan.filled(track.usual);
      // Keys with none of their own for portrait go along with the layer's rest there.
      const values = track.values.map((stored) => {
        const value = plan.filled(stored);
        if (usual === undefined || value === null) return value;
        return data.joining === 'add' ? value + rest - usual : usual ? (value * rest) / usual : value;
      });
      const curve = new Curve(track, values, data.type);
      if (track.shake) this.#seed = crc32(`${plan.seed}|${layer}.${data.name}`);
      if (curve.cycles) this.#begun.set(curve, plan.clock.comings(track.times[0])[0]);
      return curve;
    });
    this.curves = curves;
    const plain = (this.plain = curves.find((curve) => !curve.track.mark));
    this.marked = curves.filter((curve) => curve !== plain);
    /** Most tracks are numbers that follow the clip's keys and nothing else. */
    this.simple =
      data.type === 'number' && !curves[1] && !(plain?.cycles || plain?.track.shake || plain?.track.snap)
        ? plain
        : undefined;
  }

  /** @type {(time: number, first?: number) => any} `first` is where a stage layer was when the clip began. */
  at(time, first) {
    const { plain, marked } = this;
    const plan = this.#plan;
    let value = plain ? plain.at(this.#keyTime(plain, time), first) : this.rest;
    if (plain?.track.shake) value = this.rest + value * this.#wobble(plain, time);
    if (!marked.length) return value;
    const started = marked.map((curve) => {
      const comings = plan.comings(curve.track.mark);
      return { curve, start: comings[upTo(comings, time) - 1] ?? -1 };
    });
    for (const { curve, start } of started.sort((one, other) => one.start - other.start)) {
      if (start < 0) continue;
      const { joining } = this.data;
      const since = ((time - start) * plan.pace) / MS;
      const change = curve.at(
        curve.cycles ? curve.withinPass(since - curve.times[0]) : since,
        Number(joining === 'multiply'),
      );
      if (curve.track.shake) value += change * this.#wobble(curve, time);
      else value = joining === 'add' ? value + change : joining === 'multiply' ? value * change : change;
    }
    return value;
  }

  /** @type {(curve: Curve, time: number) => number} A track that repeats keeps its own pace. */
  #keyTime(curve, time) {
    const begun = this.#begun.get(curve);
    const { clock, pace } = this.#plan;
    return begun === undefined ? clock.keyTime(time) : curve.withinPass(((time - begun) * pace) / MS);
  }

  /** @type {(curve: Curve, time: number) => number} A wave stretches with its keys, and noise does not. */
  #wobble(curve, time) {
    const { rateHz = 0, wave } = curve.track.shake ?? {};
    if (wave === 'sine') return Math.sin(((this.#keyTime(curve, time) * rateHz) / 1000) * 2 * Math.PI);
    const turns = ((time / MS) * rateHz) / 1000;
    const share = turns % 1;
    const step = this.#seed + floor(turns);
    const one = noise(step);
    return one + (noise(step + 1) - one) * share * share * (3 - 2 * share);
  }
}
