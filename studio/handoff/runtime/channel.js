// One property of one layer: its plain track, and those that start on marks.
import { curveOf, withinPass } from './curve.js';
import { MS, PI, crc32, floor, imul, lazy, sin, upTo } from './numbers.js';

/** @import { Channel } from './data.js' */
/** @import { Plan } from './inner.js' */

/** @type {(number: number) => number} From -1 to 1. */
function noise(number) {
  number = imul(number ^ (number >>> 16), 0x85ebca6b);
  number = imul(number ^ (number >>> 16), 0xc2b2ae35);
  return ((number ^ (number >>> 16)) >>> 0) / 2 ** 31 - 1;
}

/** @type {(plan: Plan, data: Channel) => import('./inner.js').Channel} */
export function channelOf(plan, data) {
  const { filled, comings, pace } = plan;
  const [isAdded, isMultiplied] = [data.joining === 'add', data.joining === 'multiply'];
  const rest = filled(data.rest);
  const seed = lazy(() => crc32(`${plan.seed}|${data.salt}`));
  const curves = data.tracks.map((track) => {
    const usual = filled(track.usual);
    // Keys with none of their own for portrait go along with the layer's rest there.
    const values = track.values.map(filled).map((value) => {
      if (usual === undefined || value === null) return value;
      return isAdded ? value + rest - usual : usual ? (value * rest) / usual : value;
    });
    const begun = lazy(() => comings(track.times[0])[0]);
    /** @type {(time: number) => number} A track that repeats keeps its own pace. */
    const keyTime = (time) =>
      track.cycles && begun() >= 0 ? withinPass(track, ((time - begun()) * pace) / MS) : plan.keyTime(time);
    /** @type {(time: number) => number} A wave stretches with its keys, and noise does not. */
    function wobble(time) {
      const { rateHz = 0, wave } = track.shake ?? {};
      if (wave === 'sine') return sin(((keyTime(time) * rateHz) / 1000) * 2 * PI);
      const turns = ((time / MS) * rateHz) / 1000;
      const share = turns % 1;
      const step = seed() + floor(turns);
      return noise(step) + (noise(step + 1) - noise(step)) * share * share * (3 - 2 * share);
    }
    return { ...curveOf(track, values, data.type), keyTime, wobble };
  });
  return {
    data,
    rest,
    curves,
    at(time, first) {
      /** @type {(curve: (typeof curves)[0]) => number} The plain track comes before any other. */
      const startOf = ({ track: { mark } }) => (mark ? (comings(mark)[upTo(comings(mark), time) - 1] ?? -1) : -1);
      let value = rest;
      for (const curve of [...curves].sort((one, other) => startOf(one) - startOf(other))) {
        const { track, at, keyTime, wobble } = curve;
        const start = startOf(curve);
        if (track.mark && start < 0) continue;
        const since = ((time - start) * pace) / MS;
        const change = track.mark
          ? at(track.cycles ? withinPass(track, since - track.times[0]) : since, +isMultiplied)
          : at(keyTime(time), first);
        if (track.shake) value += change * wobble(time);
        else value = !track.mark ? change : isAdded ? value + change : isMultiplied ? value * change : change;
      }
      return value;
    },
  };
}
