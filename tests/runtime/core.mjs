// Plays shows in Node.js on a host that only takes notes. Its job and its answer are JSON.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const { folder, calls } = JSON.parse(fs.readFileSync(0, 'utf8'));
const base = pathToFileURL(`${folder}/`);
const load = (name) => import(new URL(`runtime/${name}.js`, base));
const [{ openShow }, { arrivalsOf }, { headlessMaker, textureOf }] = await Promise.all(
  ['show', 'emitter', 'headless'].map(load),
);

// Phaser would ask the browser what it can do.
const require = createRequire(base);
for (const name of ['index', 'CanvasFeatures']) {
  require.cache[require.resolve(`phaser/src/device/${name}.js`)] = { exports: { features: {} }, loaded: true };
}
globalThis.window = {};
globalThis.fetch = async (url) =>
  fs.existsSync(url) ? new Response(fs.readFileSync(url)) : new Response('', { status: 404 });
const frame = { width: 1, height: 1 };
const asset = { texture: textureOf({ first: frame, pictures: new Map() }) };
const assets = { get: () => asset };
const maker = await headlessMaker();

/** A show, with all that its host, its sound player and the console have been told. */
globalThis.open = async (options = {}, file = 'show.json') => {
  const seen = { base, nodes: [], sounds: [], logged: [], ms: 0, isDestroyed: false };
  console.error = console.warn = (message) => seen.logged.push(`${message}`);
  let presets;
  const host = {
    load: async (data) => void ({ presets } = data),
    draw: (nodes) => (seen.nodes = nodes),
    arrivals: (particles) => arrivalsOf(maker, { assets, presets }, particles),
    destroy: () => Object.assign(seen, { nodes: [], isDestroyed: true }),
  };
  const sound = {
    play(key, { lateMs, ...how }) {
      const heard = { key, ms: seen.ms - lateMs, ...how, stops: [] };
      seen.sounds.push(heard);
      return { stop: (fadeOutMs) => heard.stops.push([seen.ms, fadeOutMs]) };
    },
  };
  const show = await openShow(host, new URL(file, base), { sound, ...options });
  const step = (...steps) => {
    for (const ms of steps) {
      seen.ms += ms;
      show.update(ms);
    }
    return JSON.parse(JSON.stringify(seen.nodes));
  };
  return { show, seen, step };
};

globalThis.thrown = async (call) => {
  try {
    await call();
  } catch (error) {
    return error.message;
  }
};

const results = [];
for (const [script, input] of calls) results.push(await (0, eval)(`(${script})`)(input));
process.stdout.write(JSON.stringify(results));
