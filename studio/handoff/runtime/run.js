// A clip that is playing: its time, and its marks and sounds as they come.
import { drawingOf } from './drawing.js';
import { find, guarded } from './errors.js';
import { MS, NEVER, max, min, ticks } from './numbers.js';
import { PASSES, planOf } from './plan.js';
import { REST, moved } from './poses.js';

/** @import { Fire, Moment, Plan, Player, Run, Staging } from './inner.js' */
/** @import { Listener } from './types.js' */

/** Whenever half of the foreseen passes of a loop are over, it foresees twice as many, up to this. */
const MOST_PASSES = 200_000;

/** @type {(player: Player, staging: Staging) => Run} */
export function startRun(player, staging) {
  const { poses, runs, agenda, hush, refresh } = player;
  const { name, repeats, hooks = [] } = staging;
  const lengths = (staging.lengths ??= {});
  const id = `${name}[${player.serial++}]`;
  /** @type {Map<string, number>} How often each moment has come, so that none comes again when it is laid out anew. */
  const come = new Map();
  /** @type {Moment[]} Those still to come, the next one last. */
  let moments = [];
  /** @type {[string, Listener][]} */
  let listeners = [];
  /** @type {Plan} */
  let plan;
  /** @type {Run['end']} */
  let settle;
  let [start, passes, skippedTo, finalTime] = [player.now, PASSES, 0, 0];
  staging.fast ??= player.show.fast;

  const age = () => player.now - start;
  const time = () =>
    run.isOver ? finalTime : repeats === undefined ? min(age(), plan.length) : age() % max(plan.length, 1);
  const schedule = () => (run.next = start + (moments.at(-1)?.at ?? NEVER));

  /** @type {(key: string, times: number[], fire: Fire) => void} */
  function foresee(key, times, fire) {
    for (let count = come.get(key) ?? 0; count < times.length; count++) {
      moments.push({ at: times[count], key, count, fire });
    }
  }

  function foreseeSoundsAndMarks() {
    const { clip, starts, comings } = plan;
    for (const cue of clip.sounds) {
      const { id, at, until, loop, key } = cue;
      // What starts at the very moment of a stop goes on.
      foresee(`${id} off`, comings(until ?? ''), () => hush((each) => each.owner === run && each.cue.id === id));
      foresee(`${id} on`, comings(at), (_, passed, time) => {
        if (!passed && !(loop && time >= plan.length)) player.play(key, loop, cue, run);
      });
    }
    // What is told to stop ends its loop, so nothing from there on is known before it comes.
    const known = starts[clip.looping] ?? NEVER;
    for (const { row, fire } of hooks) {
      const times = comings(row.mark).map((time) => (time < known ? max(time + min(row.offset, 0), 0) : time));
      foresee(`row ${row.id}`, times, fire);
    }
    for (const [mark, times] of plan.marks) {
      foresee(mark, times(), (_, passed) => {
        for (const entry of listeners) {
          const isHeard = (entry[0] === mark || entry[0] === '*') && listeners.includes(entry);
          if (isHeard) guarded(() => entry[1]({ mark, skipped: !!passed }));
        }
      });
    }
  }

  /** @type {Run['layOut']} */
  function layOut(isNew) {
    const { stage } = player;
    const fresh = planOf(stage, staging, passes);
    const { at } = (run.drawing = drawingOf(fresh, staging, id));
    const { clip, starts, spans, length } = (run.plan = plan = fresh);
    moments = [];
    if (repeats === undefined) foreseeSoundsAndMarks();
    clip.sections.forEach(({ ms, loops }, number) => {
      const foreseen = ticks(ms) * passes;
      if (!loops || !foreseen || foreseen >= spans[number] || passes >= MOST_PASSES) return;
      foresee(`${passes} passes`, [starts[number] + foreseen / 2], (_, passed) => {
        if (passed) return;
        passes *= 2;
        layOut();
      });
    });
    foresee('the end', [repeats ?? length], () => end(skippedTo ? 'skipped' : 'ended'));
    moments.sort((one, other) => one.at - other.at).reverse();
    run.entrance = staging.isCued && clip.draws ? at : undefined;
    if (isNew && run.entrance) poses.forget((other, layer) => other.isOver && layer === at.layer);
    poses.take(run, at.layer, isNew);
    schedule();
    refresh();
    return plan;
  }

  function release() {
    const { spans, starts, clip } = plan;
    if (run.isOver || !spans.includes(NEVER)) return;
    clip.sections.forEach(({ name }, number) => {
      if (spans[number] === NEVER) lengths[name] = max(time() - starts[number], 0);
    });
    layOut();
    // A row that ends something must come, even if the loop that has its mark never got so far.
    for (const { row, fire } of hooks) if (row.isOwed && !plan.comings(row.mark).length) fire(0, 'cut', 0);
  }

  function skip() {
    if (repeats !== undefined) end('skipped');
    release();
    const target = plan.starts[plan.clip.skipTo];
    if (run.isOver || target <= age()) return;
    start = player.now - (skippedTo = target);
    schedule();
    hush(({ owner }) => owner === run);
    refresh();
  }

  function stop() {
    end('stopped');
    hush(({ owner }) => owner === run, 0);
    poses.forget((other) => other === run);
    refresh();
  }

  /** @type {Run['end']} */
  function end(how) {
    if (run.isOver) return;
    finalTime = plan.length < NEVER ? plan.length : time();
    run.isOver = true;
    moments = [];
    listeners = [];
    runs.delete(run);
    agenda.delete(run);
    if (how !== 'stopped') hush(({ owner, cue }) => owner === run && (cue.loop || cue.until !== undefined));
    refresh();
    settle(how);
  }

  /** @type {Run['handle']} */
  const handle = {
    done: new Promise((resolve) => (settle = resolve)),
    get ms() {
      const length = repeats ?? plan.length;
      return length < NEVER ? length / MS : Infinity;
    },
    on(mark, listener) {
      find(plan.clip.markNames, mark, 'mark');
      listeners = [...listeners, [mark, listener]];
      return handle;
    },
    off(mark, listener) {
      listeners = listeners.filter((entry) => entry[0] !== mark || entry[1] !== listener);
      return handle;
    },
    skip,
    release,
    stop,
    move(place) {
      player.stage.point(place);
      staging.place = place;
    },
  };

  const run = /** @type {Run} */ ({
    staging,
    handle,
    time,
    age,
    layOut,
    skip,
    release,
    stop,
    end,
    step() {
      const { at, key, count, fire } = /** @type {Moment} */ (moments.pop());
      schedule();
      come.set(key, count + 1);
      fire(count, at < skippedTo ? 'skip' : '', at);
    },
    cut() {
      for (const { at, count, fire } of [...moments].reverse()) {
        if (hooks.some((hook) => hook.fire === fire)) fire(count, 'cut', at);
      }
      end('ended');
    },
    nodes() {
      const { at, nodes } = run.drawing;
      const { place, adorn } = staging;
      const drawn = adorn ? adorn(nodes(time()), run) : nodes(time());
      if (!place) return drawn;
      const [x, y] = plan.stage.point(place);
      return drawn.map((node) => moved(node, { ...REST, x: x - at.x, y: y - at.y }, at));
    },
  });
  const { warning } = layOut(true).clip;
  if (warning) player.warn(warning);
  runs.add(run);
  agenda.add(run);
  return run;
}
