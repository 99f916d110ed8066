// The built-in sound player, on Web Audio.
import { read } from './errors.js';

/** Any later than this, a sound starts part of the way in, so that a long frame sets off no pile of them. */
const LATE_MS = 100;

/** @typedef {import('./types.js').SoundPlayer} SoundPlayer */

/** @returns {SoundPlayer} */
export function webAudio() {
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {Map<string, {files: string, buffer: AudioBuffer}>} */
  let sounds = new Map();
  // A browser allows sound only after a press.
  const wake = () => void context?.resume().catch(() => {});
  const presses = new AbortController();
  return {
    async load(show, base) {
      const entries = Object.entries(show.sounds);
      if (!entries.length || !globalThis.AudioContext || presses.signal.aborted) return;
      const decoder = (context ??= new AudioContext());
      for (const type of ['pointerup', 'keydown'])
        addEventListener(type, wake, { capture: true, signal: presses.signal });
      /** @type {(files: string[]) => Promise<AudioBuffer>} Not every browser decodes every format. */
      const decode = ([file, ...others]) =>
        read(file, base, async (got) => decoder.decodeAudioData(await got.arrayBuffer())).catch((error) =>
          others.length ? decode(others).catch(() => Promise.reject(error)) : Promise.reject(error),
        );
      const loading = entries.map(async ([key, { files }]) => {
        const old = sounds.get(key);
        return /** @type {const} */ ([
          key,
          old?.files === `${files}` ? old : { files: `${files}`, buffer: await decode(files) },
        ]);
      });
      sounds = new Map(await Promise.all(loading));
    },
    play(key, { gain, loop, fadeInMs, lateMs }) {
      const buffer = sounds.get(key)?.buffer;
      const audio = context;
      // Until the first press, sounds would only queue up.
      if (!audio || !buffer || (!loop && audio.state !== 'running' && !navigator.userActivation?.hasBeenActive)) return;
      const source = new AudioBufferSourceNode(audio, { buffer, loop });
      const [fadeIn, fadeOut] = [new GainNode(audio, { gain }), new GainNode(audio)];
      /** @type {(node: GainNode, from: number, to: number, ms: number) => unknown} */
      const ramp = (node, from, to, ms) =>
        ms &&
        node.gain.setValueAtTime(from, audio.currentTime).linearRampToValueAtTime(to, audio.currentTime + ms / 1000);
      ramp(fadeIn, 0, gain, fadeInMs);
      source.connect(fadeIn).connect(fadeOut).connect(audio.destination);
      source.onended = () => fadeOut.disconnect();
      source.start(0, loop || lateMs < LATE_MS ? 0 : lateMs / 1000);
      wake();
      return {
        stop(fadeOutMs) {
          ramp(fadeOut, 1, 0, fadeOutMs);
          source.stop(audio.currentTime + fadeOutMs / 1000);
        },
      };
    },
    destroy() {
      presses.abort();
      context?.close();
      context = undefined;
    },
  };
}
