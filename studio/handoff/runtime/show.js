// The runtime as a game sees it, on any host. `types.d.ts` says what each call does.
import { Cues } from './cues.js';
import { fail, find, guarded, own, read } from './errors.js';
import { MS, NEVER, max, ticks } from './numbers.js';
import { Player } from './player.js';
import { Run } from './run.js';
import { webAudio } from './sound.js';
import { Stage } from './stage.js';
import { playSymbol } from './symbols.js';

/** @typedef {import('./types.js').Show} Show */
/** @typedef {import('./types.js').ShowData} ShowData */

const FORMAT = 1;
/** @type {Record<string, [string, (value: any) => boolean]>} */
const TYPES = {
  money: ['whole minor units, 0 or more', (value) => Number.isSafeInteger(value) && value >= 0],
  number: ['a number', Number.isFinite],
  text: ['text', (value) => typeof value === 'string'],
  place: ['a place', Boolean],
};

/** @type {(ms: any, what: string) => number} */
const lengthOf = (ms, what) => (ms >= 0 ? ticks(ms) : fail(`${what} should be milliseconds, not ${ms}`));

/** @type {(player: Player, run: Run) => import('./types.js').Run} */
function handleOf(player, run) {
  /** @type {import('./types.js').Run} */
  const handle = {
    done: run.done,
    get ms() {
      const length = run.staging.repeats ?? run.plan.length;
      return length < NEVER ? length / MS : Infinity;
    },
    on(mark, listener) {
      // A tier's mark is there only if the amount reaches it.
      const marks = [
        '*',
        ...run.plan.marks,
        ...(run.plan.clip.tiers ? player.stage.data.tiers.map(({ name }) => `reached_${name}`) : []),
      ];
      find(Object.fromEntries(marks.map((each) => [each, 0])), mark, 'mark');
      if (!run.isOver) run.listeners = [...run.listeners, [mark, listener]];
      return handle;
    },
    off(mark, listener) {
      run.listeners = run.listeners.filter((entry) => entry[0] !== mark || entry[1] !== listener);
      return handle;
    },
    skip: () => run.skip(),
    release: () => run.release(),
    stop: () => run.stop(),
    move(place) {
      player.stage.point(place);
      run.place = place;
    },
  };
  return handle;
}

/**
 * @param {import('./types.js').Host} host
 * @param {string | URL} url Of `show.json`.
 * @param {import('./types.js').ShowOptions} [options]
 * @returns {Promise<Show>}
 */
export async function openShow(host, url, { sound, orientation = 'landscape', places = {}, ...switches } = {}) {
  const speakers = sound ?? webAudio();
  let base = new URL(url, globalThis.document?.baseURI);

  /** @type {(from: URL, isAgain?: boolean) => Promise<ShowData>} */
  async function load(from, isAgain) {
    /** @type {ShowData} */
    const data = await read(from, from, (got) => got.json(), isAgain ? 'no-cache' : undefined);
    if (data?.kind !== 'winstage-show') fail(`${from.pathname} is not a show`);
    if (data.format > FORMAT)
      fail(`${from.pathname} is from a newer version of Winstage: use the runtime of its own pack`);
    const sounds = speakers.load?.(data, from);
    // The host swaps its art in as it finishes, so nothing may fail after that.
    if (isAgain) await sounds;
    await Promise.all([sounds, isAgain && player.destroyed ? null : host.load(data, from)]);
    return data;
  }

  function close() {
    if (!sound) speakers.destroy?.();
    host.destroy();
  }

  /** @type {Player} */
  let player;
  try {
    player = new Player(new Stage(await load(base), orientation, places, host), speakers);
    for (const layer of Object.keys({ ...places, ...switches.objects })) player.stage.spot(layer);
  } catch (error) {
    close();
    throw error;
  }
  const cues = new Cues(player);
  /** @type {Promise<unknown>} */
  let loading = Promise.resolve();

  /** @param {Partial<Stage>} change */
  function restage(change) {
    const { data, orientation, places } = { ...player.stage, ...change };
    player.stage = new Stage(data, orientation, places, host);
    // An edit may have taken a run's clip away.
    for (const run of player.runs) if (!guarded(() => run.layOut())) run.stop();
    player.refresh();
  }

  function heed() {
    if (player.muted || !player.effects) player.hush(() => true, 0);
    if (!player.effects) player.emitters.clear();
    player.refresh();
  }

  const alive = () => (player.destroyed ? fail('the show has been destroyed') : player.stage);

  /** @type {Omit<Show, 'play'> & {play(name: string, given?: any, options?: import('./types.js').PlayOptions): any}} */
  const show = {
    get data() {
      return player.stage.data;
    },
    get destroyed() {
      return player.destroyed;
    },
    get orientation() {
      return player.stage.orientation;
    },
    set orientation(orientation) {
      if (orientation !== player.stage.orientation) restage({ orientation });
    },
    get places() {
      return /** @type {Show['places']} */ (player.stage.places);
    },
    set places(places) {
      for (const layer in places) player.stage.spot(layer);
      restage({ places });
    },
    get muted() {
      return player.muted;
    },
    set muted(muted) {
      player.muted = muted;
      heed();
    },
    get effects() {
      return player.effects;
    },
    set effects(effects) {
      player.effects = effects;
      heed();
    },
    get fast() {
      return player.fast;
    },
    set fast(fast) {
      player.fast = fast;
    },
    get objects() {
      return /** @type {Show['objects']} */ (player.objects);
    },
    set objects(objects) {
      player.objects = objects;
    },

    update(ms) {
      if (!Number.isFinite(ms)) fail(`update needs milliseconds, not ${ms}`);
      player.update(max(ms, 0));
    },
    play(name, given = {}, { seed, place, lengths = {}, ms, loop } = {}) {
      const clip = alive().clip(name);
      for (const [key, { type }] of Object.entries(clip.parameters)) {
        const [value, [wanted, fits]] = [own(given, key), TYPES[type] ?? TYPES.text];
        if (value === undefined) fail(`the clip "${name}" needs the parameter "${key}"`);
        if (!fits(value)) fail(`the parameter "${key}" of the clip "${name}" should be ${wanted}, not ${value}`);
      }
      const sections = Object.fromEntries(clip.sections.map((each) => [each.name, each]));
      const spans = Object.entries(lengths).map(([key, own]) => [
        clip.tiers && /^tiers\.(first|each)$/.test(key) ? key : find(sections, key, 'section').name,
        lengthOf(own, key),
      ]);
      const total = ms === undefined ? ms : lengthOf(ms, 'ms');
      const timing = { lengths: Object.fromEntries(spans), total, loop };
      return handleOf(
        player,
        new Run(player, { name, given: { ...given }, seed, ...timing, locate: (stage) => stage.spot(place) }),
      );
    },
    symbol(symbol, state, options = {}) {
      alive();
      lengthOf(options.ms ?? 0, 'ms');
      return handleOf(player, playSymbol(player, symbol, state, options));
    },
    signal(anchor, options = {}) {
      alive();
      cues.signal(anchor, options);
    },
    skip() {
      for (const run of [...player.runs]) if (!run.staging.hooks && run.staging.repeats !== NEVER) run.skip();
      cues.skip();
      player.refresh();
    },
    rest() {
      player.poses.forget((run) => run.isOver);
      player.refresh();
    },
    reload(from = base) {
      const reloaded = loading.then(async () => {
        if (player.destroyed) return;
        const source = new URL(from, globalThis.document?.baseURI);
        const data = await load(source, true);
        if (player.destroyed) return;
        base = source;
        restage({ data });
      });
      loading = reloaded.catch(() => {});
      return reloaded;
    },
    destroy() {
      if (player.destroyed) return;
      player.destroyed = true;
      for (const run of player.runs) run.stop();
      player.hush(() => true, 0);
      player.agenda.clear();
      player.emitters.clear();
      player.poses.forget(() => true);
      player.poses.update(player.stage, {});
      close();
    },
  };
  for (const name of /** @type {const} */ (['fast', 'muted', 'effects', 'objects'])) {
    Object.assign(player, { [name]: switches[name] ?? player[name] });
  }
  return show;
}
