// The runtime as a game sees it, on any host. `types.d.ts` says what each call does.
import { cuesOf } from './cues.js';
import { fail, find, guarded, own, read } from './errors.js';
import { max, ticks } from './numbers.js';
import { extras } from './plan.js';
import { playerOf } from './player.js';
import { startRun } from './run.js';
import { webAudio } from './sound.js';
import { stageOf } from './stage.js';
import { playSymbol } from './symbols.js';

/** @import { Player } from './inner.js' */
/** @import { Host, PlayOptions, Show, ShowData, ShowOptions } from './types.js' */

const FORMAT = 1;
/** @type {Record<string, (value: any) => boolean>} A place is checked as it is looked up. */
const FITS = {
  money: (value) => Number.isSafeInteger(value) && value >= 0,
  number: Number.isFinite,
  place: Boolean,
};
const isText = (/** @type {unknown} */ value) => typeof value === 'string';

/** @type {(ms: any, what: string) => any} In ticks, if it is given. */
const lengthOf = (ms, what) =>
  ms >= 0 ? ticks(ms) : ms === undefined ? ms : fail(`${what} needs milliseconds, not ${ms}`);

/** @type {(host: Host, url: string | URL, options?: ShowOptions) => Promise<Show>} */
export async function openShow(
  host,
  url,
  { sound, orientation = 'landscape', places = {}, objects = {}, fast = false, muted = false, effects = true } = {},
) {
  const speakers = sound ?? webAudio();
  /** @type {any} What the game can assign, and the data. */
  let settings = { orientation, places, objects, fast, muted, effects };
  /** @type {Player} */
  let player;
  /** @type {ReturnType<typeof cuesOf>} */
  let cues;
  /** @type {Promise<unknown>} */
  let loading = Promise.resolve();

  /** @param {string | URL} from @param {ShowData} [data] */
  async function load(from, data) {
    const base = new URL(from, globalThis.document?.baseURI);
    data ??= /** @type {ShowData} */ (await read(base, base, (got) => got.json(), 'no-cache'));
    if (data?.kind !== 'winstage-show') fail(`${base.pathname} is not a show`);
    if (data.format > FORMAT)
      fail(`${base.pathname} is from a newer version of Winstage: use the runtime of its own pack`);
    if (data.skeletons) Object.assign(extras, await import('./skeletons.js'));
    const sounds = speakers.load?.(data, base);
    // The host swaps its art in as it finishes, so nothing of a reload may fail after that.
    if (player) await sounds;
    await Promise.all([sounds, host.load(data, base)]);
    url = base;
    return data;
  }

  /** Nothing changes if it is refused. @param {Partial<Show>} change */
  function apply(change) {
    const stage = stageOf({ ...settings, ...change }, host);
    for (const layer in { ...change.places, ...change.objects }) stage.spot(layer);
    const isRestaged = change.data || change.places || stage.orientation !== settings.orientation;
    settings = { ...settings, ...change };
    if (isRestaged) {
      (player ??= playerOf(show, stage, speakers)).stage = stage;
      // An edit may have taken a run's clip away.
      for (const run of player.runs) if (!guarded(run.layOut)) run.stop();
    }
    if (show.muted || !show.effects) player.hush(() => true, 0);
    if (!show.effects) player.emitters.clear();
    player.refresh();
  }

  const alive = () => (show.destroyed ? fail('the show has been destroyed') : player.stage);

  const show = /** @type {Show & {destroyed: boolean}} */ ({
    destroyed: false,
    update(ms) {
      if (!Number.isFinite(ms)) fail(`update needs milliseconds, not ${ms}`);
      player.update(max(ms, 0));
    },
    /** @type {(name: string, given?: any, options?: PlayOptions) => any} */
    play(name, given = {}, { seed, place, lengths = {}, ms, loop } = {}) {
      const { parameters, sectionNames } = alive().clip(name);
      for (const [key, { type, wanted }] of Object.entries(parameters)) {
        const value = own(given, key);
        if (value === undefined) fail(`the clip "${name}" needs the parameter "${key}"`);
        if (!(FITS[type] ?? isText)(value))
          fail(`the parameter "${key}" of the clip "${name}" should be ${wanted}, not ${value}`);
      }
      const spans = Object.entries(lengths).map(([key, ms]) => [find(sectionNames, key, 'section'), lengthOf(ms, key)]);
      return startRun(player, {
        name,
        given: { ...given },
        seed,
        loop,
        lengths: Object.fromEntries(spans),
        total: lengthOf(ms, 'ms'),
        locate: ({ spot }) => spot(place),
      }).handle;
    },
    symbol: (symbol, state, options = {}) =>
      alive() && playSymbol(player, symbol, state, options, lengthOf(options.ms, 'ms')).handle,
    signal: (anchor, options) => alive() && cues.signal(anchor, options),
    skip: () => cues.skip(),
    rest() {
      player.poses.forget((run) => run.isOver);
      player.refresh();
    },
    reload(from, given) {
      const reloaded = loading.then(async () => {
        const data = !show.destroyed && (await load(from ?? url, given));
        if (data) apply({ data });
      });
      loading = reloaded.catch(() => {});
      return reloaded;
    },
    destroy() {
      if (show.destroyed) return;
      show.destroyed = true;
      if (player) {
        for (const run of player.runs) run.stop();
        player.hush(() => true, 0);
        player.poses.forget(() => true);
        player.poses.update(player.stage, {});
      }
      if (!sound) speakers.destroy?.();
      host.destroy();
    },
  });
  for (const name of ['data', ...Object.keys(settings)]) {
    Object.defineProperty(show, name, {
      get: () => settings[name],
      set(value) {
        apply({ [name]: value });
      },
    });
  }

  try {
    apply({ ...settings, data: await load(url) });
    // @ts-expect-error The data has made a player.
    cues = cuesOf(player);
  } catch (error) {
    show.destroy();
    throw error;
  }
  return show;
}
