// An emitter layer in one playing of its clip: when it emits, how keys change it, and when it arrives.
import { NEVER, SECOND, ascending, clamp, crc32, floor, lazy, max, min, stepAt, stepStart, ticks } from './numbers.js';

/** @import { EmitterLayer } from './data.js' */
/** @import { Channel, Emission, Emissions, Plan } from './inner.js' */
/** @import { Change, Particles, Point } from './types.js' */

/** Ticks after a key, by when it has surely come. */
const PAST_ROUNDING = 1000;
/** Arrivals are counted for this long from an emitter's start. */
const LONGEST_FLIGHT = 60 * SECOND;

/**
 * An emitter's content at its start.
 * @type {(preset: string, rate: number, emission: Emission, home: Point | null, changes: Change[]) => Particles}
 */
export const particlesOf = (preset, rate, { seed, start, stop }, home, changes) => ({
  kind: 'particles',
  preset,
  seed,
  rate,
  stopStep: stop < NEVER ? stepAt(stop - start, rate) : null,
  step: -1,
  home,
  changes,
});

/** @type {(plan: Plan, name: string, emitter: EmitterLayer, channels: Channel[]) => Emissions} */
export function emissionsOf({ stage, seed, pace, length, comings }, name, { preset, flies }, channels) {
  const { rate, presets } = stage.data;
  const settings = channels.filter(({ data }) => data.setting);
  let stretch = 1;
  for (const { data, curves } of settings) {
    // An ease can overshoot its keys, and tracks on marks multiply.
    const values = data.keepsToKeys ? curves[0].values : data.limits;
    if (data.setting === 'lifespan') stretch *= 2 * max(1, ...values);
    if (data.setting === 'timeScale') stretch *= 2 / max(min(1, ...values), data.limits[0]);
  }
  const coasting = ticks(presets[preset].longestLifeMs * stretch);

  const all = lazy(() => {
    const emitting = channels.find(({ data }) => data.name === 'emitting');
    const keyed = (emitting?.data.tracks ?? []).flatMap(({ times, mark }) =>
      times.flatMap((ms) => (mark ? comings(mark).map((time) => time + floor(ticks(ms) / pace)) : comings(ms))),
    );
    /** @type {Emission[]} */
    const found = [];
    let start = 0;
    for (const stop of [...keyed, length].sort(ascending)) {
      if (stop <= start || stop > length) continue;
      const last = found.at(-1);
      if (!emitting || emitting.at(min(start + PAST_ROUNDING, floor((start + stop) / 2)))) {
        if (last?.stop === start) last.stop = stop;
        else found.push({ seed: crc32(`${seed}|${name}|${found.length}`), start, stop });
      }
      start = stop;
    }
    return found;
  });

  /** @type {Emissions['follow']} */
  function follow(emission, home, aim, keyed = settings) {
    /** @type {Change[]} */
    const changes = [];
    const particles = particlesOf(preset, rate, emission, home, changes);
    /** @type {Record<string, number>} */
    let latest = { timeScale: 1 };
    for (const { data, rest } of keyed) latest[data.setting] = rest;
    return (until) => {
      while (particles.step < stepAt(until - emission.start, rate)) {
        const step = ++particles.step;
        const time = emission.start + stepStart(step, rate);
        /** @type {Record<string, number>} */
        const now = { timeScale: 1 };
        for (const { data, at } of keyed) now[data.setting] = clamp(at(time), ...data.limits);
        // Fast Play hurries one that flies, whose particles would otherwise arrive after the clip's end.
        if (flies) now.timeScale *= pace;
        if (aim) [now.moveToX, now.moveToY] = aim(time);
        if (now.moveToX !== latest.moveToX || now.moveToY !== latest.moveToY) latest.moveToX = latest.moveToY = NaN;
        for (const key of Object.keys(now).sort()) {
          if (now[key] !== latest[key]) changes.push({ step, key, value: now[key] });
        }
        latest = now;
      }
      return particles;
    };
  }

  // Only Phaser's emitter knows, so the host is asked.
  const arrivals = lazy(() => {
    const deciding = settings.filter(({ data }) => data.decidesArrivals);
    const times = [];
    for (const emission of all()) {
      const { start, stop } = emission;
      if (start > all()[0].start + LONGEST_FLIGHT) break;
      const particles = follow(
        emission,
        null,
        undefined,
        deciding,
      )(min(stop + coasting, length, start + LONGEST_FLIGHT));
      let arrived = 0;
      for (const [step, count] of stage.host.arrivals(particles).entries()) {
        for (; arrived < count; arrived++) times.push(start + stepStart(step, rate));
      }
    }
    return times.sort(ascending);
  });

  return { all, coasting, follow, arrivals };
}
