// The built-in sound player, on Web Audio.
import { read } from './errors.js';

/** @import { SoundPlayer } from './types.js' */

/** Any later than this, a sound starts part of the way in, so that a long frame sets off no pile of them. */
const LATE_MS = 100;

/** @returns {SoundPlayer} */
export function webAudio() {
  /** @type {AudioContext} Made for the first sound that is loaded. */
  let context;
  /** @type {Map<string, {files: string[], buffer: AudioBuffer}>} */
  let sounds = new Map();
  // A browser allows sound only after a press.
  const wake = () => context?.resume().catch(() => {});
  const presses = new AbortController();
  const { signal } = presses;
  for (const type of ['pointerup', 'keydown']) globalThis.addEventListener?.(type, wake, { capture: true, signal });
  return {
    async load(show, base) {
      if (!globalThis.AudioContext || signal.aborted) return;
      /** @type {(files: string[]) => Promise<AudioBuffer>} Not every browser decodes every format. */
      const decode = ([file, ...others]) =>
        read(file, base, async (got) => context.decodeAudioData(await got.arrayBuffer())).catch(async (error) => {
          if (!others.length) throw error;
          return decode(others).catch(() => Promise.reject(error));
        });
      const loading = Object.entries(show.sounds).map(async ([key, { files }]) => {
        context ??= new AudioContext();
        const old = sounds.get(key);
        return /** @type {[string, any]} */ ([
          key,
          `${old?.files}` === `${files}` ? old : { files, buffer: await decode(files) },
        ]);
      });
      sounds = new Map(await Promise.all(loading));
    },
    play(key, { gain, loop, fadeInMs, lateMs }) {
      const buffer = sounds.get(key)?.buffer;
      // Until the first press, sounds would only queue up.
      if (!buffer || (!loop && context.state !== 'running' && !navigator.userActivation?.hasBeenActive)) return;
      /** @type {(node: GainNode, from: number, to: number, ms: number) => unknown} */
      const ramp = (node, from, to, ms) =>
        ms &&
        node.gain
          .setValueAtTime(from, context.currentTime)
          .linearRampToValueAtTime(to, context.currentTime + ms / 1000);
      const source = new AudioBufferSourceNode(context, { buffer, loop });
      const [fadeIn, fadeOut] = [new GainNode(context, { gain }), new GainNode(context)];
      ramp(fadeIn, 0, gain, fadeInMs);
      source.connect(fadeIn).connect(fadeOut).connect(context.destination);
      source.onended = () => fadeOut.disconnect();
      source.start(0, loop || lateMs < LATE_MS ? 0 : lateMs / 1000);
      wake();
      return {
        stop(fadeOutMs) {
          ramp(fadeOut, 1, 0, fadeOutMs);
          source.stop(context.currentTime + fadeOutMs / 1000);
        },
      };
    },
    destroy() {
      presses.abort();
      context?.close();
    },
  };
}
