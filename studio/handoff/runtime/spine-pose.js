// Poses a Spine skeleton directly, for any time. The studio runs this same module, so it imports nothing.

/**
 * An animation that takes over a track. An empty one lets the track go. Times are in seconds.
 * @typedef {{start: number, track: number, animation: string, loop: boolean, speed: number, mix: number}} Stint
 */

/** Spine's `Physics.update`. */
const UPDATE = 2;
const STEP_RATE = 60;
const CHECKPOINT_STEPS = 30;
const MOST_CHECKPOINTS = 4000;

/** From 4.3 on, what is drawn is kept apart from its bone or slot. */
export const applied = (/** @type {any} */ part) => part.appliedPose ?? part;

/** @type {(skeleton: any, state: any) => (skin: string, stints: Stint[], time: number) => void} `state` is its alone. */
export function poserOf(skeleton, state) {
  const physicsOf = (/** @type {any} */ each) => each.physics ?? each.physicsConstraints ?? [];
  /** @type {(each: any) => object[]} All that physics carries from one step to the next. */
  const memoryOf = (each) =>
    physicsOf(each).map((/** @type {object} */ constraint) =>
      Object.fromEntries(
        Object.entries(constraint).filter(([key, value]) => key !== 'active' && Object(value) !== value),
      ),
    );
  const atRest = memoryOf(new skeleton.constructor(skeleton.data));
  /** @type {Map<string, object[]>} */
  const checkpoints = new Map();
  /** @type {[string, object[]] | undefined} */
  let latest;

  /**
   * Plays again, in a few long steps, only the stints that still count at `from`.
   * @type {(stints: Stint[], from: number, to: number, atFrom?: () => void) => void}
   */
  function animate(stints, from, to, atFrom) {
    /** @type {Map<number, Stint[]>} */
    const tracks = new Map();
    for (const stint of stints) {
      if (stint.start > to) break;
      tracks.get(stint.track)?.push(stint) ?? tracks.set(stint.track, [stint]);
    }
    /** @type {(own: Stint[]) => Stint[]} From the last whose mix ran its whole course. */
    function stillCounting(own) {
      const first = own.findLastIndex(
        ({ start, mix }, at) => start + mix <= Math.min(own[at + 1]?.start ?? from, from),
      );
      return first < 0 ? own : [{ ...own[first], mix: 0 }, ...own.slice(first + 1)];
    }
    const counting = [...tracks.values()].flatMap(stillCounting).sort((one, other) => one.start - other.start);
    state.clearTracks();
    (skeleton.setupPose ?? skeleton.setToSetupPose).call(skeleton);
    let now = Math.min(counting[0]?.start ?? from, from);
    /** @param {number} time */
    function reach(time) {
      state.update(time - now);
      state.apply(skeleton);
      now = time;
    }
    /** @param {number} time */
    function pass(time) {
      if (atFrom && time > from) {
        reach(from);
        atFrom();
        atFrom = undefined;
      }
      reach(time);
    }
    for (const { start, track, animation, loop, speed, mix } of counting) {
      if (mix && !state.tracks[track]) state.setEmptyAnimation(track, 0).trackEnd = Infinity;
      if (mix || start > now) pass(start);
      const found = animation && skeleton.data.findAnimation(animation);
      const entry = found ? state.setAnimation(track, animation, loop) : state.setEmptyAnimation(track, mix);
      Object.assign(entry, { mixDuration: mix, timeScale: speed, trackEnd: Infinity });
      // A mix turns each bone the way that is shortest as it begins.
      if (mix) reach(start);
    }
    pass(to);
    atFrom?.();
  }

  /** @type {(stints: Stint[], memory: object[], from: number, to: number) => object[]} */
  function step(stints, memory, from, to) {
    const constraints = physicsOf(skeleton);
    animate(stints, from, to, () => memory.forEach((each, at) => Object.assign(constraints[at], each)));
    // Spine leaves out a step that rounding has made a hair too short.
    skeleton.time = to * (1 + 1e-9);
    skeleton.updateWorldTransform(UPDATE);
    return memoryOf(skeleton);
  }

  return (skin, stints, time) => {
    const wanted = (skin && skeleton.data.findSkin(skin)) || null;
    if (skeleton.skin !== wanted) skeleton.setSkin(wanted);
    if (!atRest.length) {
      animate(stints, time, time);
      return skeleton.updateWorldTransform(UPDATE);
    }
    // Physics has a history, so it is stepped at one rate from the start, or from a checkpoint.
    const keyOf = (/** @type {number} */ count) =>
      JSON.stringify([count, skin, stints.filter(({ start }) => start <= count / STEP_RATE)]);
    const kept = (/** @type {string} */ key) => (latest?.[0] === key ? latest[1] : checkpoints.get(key));
    const last = Math.max(Math.ceil(time * STEP_RATE - 1e-6) - 1, 0);
    let count = last;
    let memory;
    while (count > 0 && !(memory = kept(keyOf(count)))) {
      count -= last - count < CHECKPOINT_STEPS ? 1 : count % CHECKPOINT_STEPS || CHECKPOINT_STEPS;
    }
    memory ??= step(stints, atRest, 0, (count = 0));
    for (; count < last; count++) {
      memory = step(stints, memory, count / STEP_RATE, (count + 1) / STEP_RATE);
      if ((count + 1) % CHECKPOINT_STEPS) continue;
      if (checkpoints.size >= MOST_CHECKPOINTS) checkpoints.clear();
      checkpoints.set(keyOf(count + 1), memory);
    }
    latest = [keyOf(last), memory];
    step(stints, memory, last / STEP_RATE, time);
  };
}
