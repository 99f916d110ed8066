// A track's value at a time among its keys.
import { easing } from './easing.js';
import { byChannel, round, upTo } from './numbers.js';

/** @import { Track } from './data.js' */
/** @import { Curve } from './inner.js' */

/** @type {(track: Track, values: any[], type: string) => Curve} The values are filled in. */
export function curveOf(track, values, type) {
  const { times, bends, snap } = track;
  const eases = track.eases.map(easing);
  const isColour = type === 'colour';
  return {
    track,
    values,
    at(ms, first) {
      const count = upTo(times, ms);
      const start = values[count && count - 1] ?? first;
      if (!count || count >= eases.length || ms === times[count - 1]) return start;
      const end = values[count];
      const share = eases[count]((ms - times[count - 1]) / (times[count] - times[count - 1]));
      if (isColour) return mixed(start, end, share);
      if (bends) return bent(start, end, share, bends[count]);
      const number = start + (end - start) * share;
      return snap ? round(number / snap) * snap : number;
    },
  };
}

/** @type {(start: number, end: number, share: number) => number} */
const mixed = (start, end, share) => byChannel(start, end, (one, other) => one + (other - one) * share);

/** @type {(start: number[], end: number[], share: number, bend: number) => number[]} */
function bent([x, y], [toX, toY], share, bend) {
  const bow = -4 * bend * share * (1 - share);
  return [x + ((toX - x) * share - (toY - y) * bow), y + ((toX - x) * bow + (toY - y) * share)];
}

/** @type {(track: Track, sinceMs: number) => number} The key time, that long after the first key. */
export function withinPass({ times, repeat, yoyo }, sinceMs) {
  const first = times[0];
  const length = times[times.length - 1] - first;
  if (sinceMs <= 0 || !length) return first + sinceMs;
  const pass = yoyo ? 2 * length : length;
  const into = sinceMs % pass;
  if (repeat >= 0 && round((sinceMs - into) / pass) > repeat) return yoyo ? first : first + length;
  return first + (into > length ? 2 * length - into : into);
}
