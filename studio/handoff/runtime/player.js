// The show's time, and all that is going on in it.
import { guarded } from './errors.js';
import { MS, NEVER, max, round, ticks } from './numbers.js';
import { stagePoses } from './poses.js';

/** @import { Player, Posed, Sounding } from './inner.js' */
/** @import { SoundPlayer } from './types.js' */

/** @type {(show: Player['show'], stage: Player['stage'], sound: SoundPlayer) => Player} */
export function playerOf(show, stage, sound) {
  const [agenda, runs, emitters, poses] = [new Set(), new Set(), new Set(), stagePoses()];
  /** @type {Set<Sounding>} */
  const sounding = new Set();
  const warned = new Set();
  /** With the fractions of a tick that steps leave. */
  let elapsed = 0;
  let isBusy = false;
  let isStale = false;

  function draw() {
    /** @type {Posed[]} */
    const nodes = [];
    const { effects } = show;
    for (const shown of [...runs, ...emitters]) {
      for (const node of poses.posed(shown.nodes(), player.stage, shown.entrance)) {
        if (node.alpha > 0 && (effects || node.content.kind !== 'particles')) nodes.push(node);
      }
    }
    stage.host.draw(nodes.sort((one, other) => one.depth - other.depth));
  }

  /** @type {Player} */
  const player = {
    now: 0,
    serial: 0,
    show,
    stage,
    agenda,
    runs,
    emitters,
    poses,
    update(ms) {
      elapsed += ms * MS;
      if (isBusy || show.destroyed) return;
      isBusy = true;
      for (;;) {
        /** @type {any} */
        let first;
        for (const due of agenda) if (!first || due.next < first.next) first = due;
        if (!first || first.next > round(elapsed)) break;
        player.now = max(player.now, first.next);
        guarded(first.step);
      }
      player.now = round(elapsed);
      for (const each of sounding) if (each.over <= player.now) sounding.delete(each);
      poses.update(player.stage, show.objects);
      isBusy = isStale = false;
      if (!show.destroyed) draw();
    },
    refresh() {
      if (!isStale) queueMicrotask(() => isStale && guarded(() => player.update(0)));
      isStale = true;
    },
    play(key, loop, cue, owner) {
      if (show.muted || !show.effects) return;
      const lateMs = (round(elapsed) - player.now) / MS;
      const voice = guarded(() => sound.play(key, { gain: cue.gain, loop, fadeInMs: cue.fadeInMs ?? 0, lateMs }));
      let isFading = false;
      const each = {
        owner,
        cue,
        over: loop ? NEVER : player.now + ticks(player.stage.data.sounds[key].durationMs),
        stop(fadeOutMs = cue.fadeOutMs) {
          if (each.over <= player.now || (isFading && fadeOutMs)) return;
          isFading = true;
          each.over = player.now + ticks(fadeOutMs);
          guarded(() => voice?.stop(fadeOutMs));
        },
      };
      sounding.add(each);
    },
    hush(which, fadeOutMs) {
      for (const each of sounding) if (which(each)) each.stop(fadeOutMs);
    },
    warn(message) {
      if (!warned.has(message)) console.warn(`Winstage: ${message}`);
      warned.add(message);
    },
  };
  return player;
}
