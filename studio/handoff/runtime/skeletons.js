// A skeleton layer in one playing of its clip: which animation has each track when, and when events come.
// A show loads this only if it has a skeleton.
import { own } from './errors.js';
import { MS, NEVER, ascending, floor, lazy, max, min, ticks } from './numbers.js';

/** @import { ClipLayer, SkeletonAnimation } from './data.js' */
/** @import { Plan } from './inner.js' */
/** @import { Skeleton, Stint } from './types.js' */

/** @type {SkeletonAnimation} */
const NOTHING = { ms: 0, events: {} };
/** @type {(ms: number, speed: number) => number} */
const played = (ms, speed) => floor((ms * MS) / speed + 0.5);

/**
 * Adds its events as marks, and returns its content at a time.
 * @param {Plan} plan
 * @param {ClipLayer} layer
 * @param {(mark: string, times: () => number[]) => unknown} addMark
 * @param {number} passes How many of a loop are foreseen.
 * @returns {(time: number) => Skeleton}
 */
export function skeletonOf(plan, layer, addMark, passes) {
  const { key, skin, plays, marks } = /** @type {NonNullable<ClipLayer['skeleton']>} */ (layer.skeleton);
  const facts = /** @type {NonNullable<typeof plan.stage.data.skeletons>} */ (plan.stage.data.skeletons)[key];
  const animation = (/** @type {string} */ name) => own(facts.animations, name) ?? NOTHING;
  /** @type {(name: string) => string} */
  const named = (name) =>
    own(facts.animations, name) || !name
      ? name
      : (own(facts.loosely, name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')) ?? '');

  /** @type {(queue: typeof plays, start: number, until: number) => Generator<Stint>} */
  function* queued(queue, start, until) {
    let length = 0;
    for (const play of queue) {
      const mix = floor(ticks(play.mixMs) / plan.pace);
      if ((start += max(length - mix, 0)) >= until) return;
      const name = named(plan.worded(play.animation, start));
      const [{ ms }, room] = [animation(name), min(until, plan.length) - start];
      const fills = !play.speed && ms > 0 && room > 0 && room < NEVER / 2;
      const speed = fills ? (ms * MS) / room : (play.speed ?? 1) * plan.pace;
      yield { start, track: play.track, animation: name, loop: play.loop && ms > 0, speed, mix };
      length = played(ms, speed);
    }
  }

  const stints = lazy(() => {
    /** @type {Map<number, (typeof plays)[]>} */
    const tracks = new Map();
    for (const play of plays) {
      const queues = tracks.get(play.track);
      if (queues && play.at === undefined) queues.at(-1)?.push(play);
      else tracks.set(play.track, [...(queues ?? []), [play]]);
    }
    const all = [...tracks.values()].flatMap((queues) => {
      const starts = queues
        .flatMap((queue) =>
          (queue[0].at === undefined ? [0] : plan.comings(queue[0].at)).map((time) => ({ time, queue })),
        )
        .sort((one, other) => one.time - other.time);
      return starts.flatMap(({ time, queue }, at) => [...queued(queue, time, starts[at + 1]?.time ?? NEVER)]);
    });
    return all.sort((one, other) => one.start - other.start);
  });

  /** @type {(event: string) => Generator<number>} As in Spine, an animation that is being mixed out has none. */
  function* comings(event) {
    /** @type {Map<number, number>} */
    const ends = new Map();
    for (const { start, track, loop, speed, ...stint } of stints().toReversed()) {
      const end = min(ends.get(track) ?? NEVER, plan.length);
      const { ms: length, events } = animation(stint.animation);
      const times = own(events, event) ?? [];
      ends.set(track, start);
      for (let count = 0; count < times.length * (loop ? passes : 1); count++) {
        const ms = times[count % times.length];
        const time = start + played(floor(count / times.length) * length + ms, speed);
        if (time > end || (time === end && ms < length)) break;
        yield time;
      }
    }
  }

  for (const event of facts.events) {
    const mark = `${layer.name}_${event}`;
    if (marks.includes(mark)) addMark(mark, () => [...new Set(comings(event))].sort(ascending));
  }
  return (time) => ({
    kind: 'skeleton',
    key,
    time,
    stints: stints().filter(({ start }) => start <= time),
    skin: plan.worded(skin, time),
  });
}
