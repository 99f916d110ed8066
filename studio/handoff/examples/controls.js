// All of the example that does not depend on the engine: choosing a clip, playing it, and the switches.
import { addLiveField } from './live-field.js';
import { byId, element, showError } from './page.js';
import { parameterFields } from './parameters.js';

/** @typedef {import('../runtime/types.js').Show} Show */
/** @typedef {import('../runtime/types.js').Run} Run */

const PAUSE_MS = 700;
const MOST_MARKS = 200;
const BACKDROP = 'background';

/**
 * @param {Show} show
 * @param {(width: number, height: number) => void} resize Gives the engine the stage's size.
 */
export function addControls(show, resize) {
  /** @type {HTMLSelectElement} */
  const list = byId('clips');
  /** The clips are chosen as the page runs, so their types cannot be checked. */
  const playAny = /** @type {(clip: string, values: object, options?: object) => Run} */ (show.play.bind(show));
  const wanted = [decodeURIComponent(location.hash.slice(1)), 'big_win', 'win'];
  let clip = wanted.find((name) => Object.hasOwn(show.data.clips, name)) ?? '';
  /** @type {Record<string, unknown>} */
  let values = {};
  /** @type {Run | undefined} */
  let run;
  /** @type {Run | undefined} */
  let backdrop;
  let [again, listed] = [0, ''];

  /** @param {string} name */
  const samples = (name) =>
    Object.fromEntries(Object.entries(show.data.clips[name].parameters).map(([key, own]) => [key, own.sample]));

  function stop() {
    clearTimeout(again);
    run?.stop();
    run = undefined;
  }

  function play() {
    stop();
    showError();
    const [marks, began] = [byId('marks'), performance.now()];
    const written = JSON.stringify(values, null, 1).replace(/\n */g, ' ');
    byId('call').textContent = `show.play(${JSON.stringify(clip)}, ${written});`;
    marks.replaceChildren();
    const own = (run = playAny(clip, values));
    own.on('*', ({ mark, skipped }) => {
      const when = skipped ? 'skipped' : `${((performance.now() - began) / 1000).toFixed(2)} s`;
      marks.append(element('li', {}, mark, element('small', {}, when)));
      if (marks.children.length > MOST_MARKS) marks.firstChild?.remove();
      marks.scrollTop = marks.scrollHeight;
    });
    own.done.then((outcome) => {
      if (run === own && outcome !== 'stopped') again = setTimeout(() => byId('repeat').checked && play(), PAUSE_MS);
    });
  }

  function setStage() {
    const size = show.data.stage[show.orientation];
    resize(size.width, size.height);
    backdrop?.stop();
    const isWanted = Object.hasOwn(show.data.clips, BACKDROP) && !clip.endsWith(BACKDROP);
    backdrop = isWanted ? playAny(BACKDROP, { ...samples(BACKDROP), ...size }, { ms: Infinity }) : undefined;
    byId('parameters').replaceChildren(...parameterFields(show, clip, values));
  }

  /** @param {string} name */
  function choose(name) {
    const { about, lacks } = show.data.clips[name];
    [clip, values] = [name, samples(name)];
    history.replaceState(null, '', `#${encodeURIComponent(name)}`);
    list.value = byId('name').textContent = name;
    byId('about').textContent = about + (lacks ? ` It plays without its ${lacks}: not approved.` : '');
    setStage();
    play();
  }

  function filter() {
    const words = byId('filter').value.trim().toLowerCase();
    for (const option of list.options) option.hidden = !option.value.toLowerCase().includes(words);
  }

  /** Also after each edit in the studio, few of which change what there is to choose. */
  function listClips() {
    const { game, draft, clips, stage } = show.data;
    document.title = byId('game').textContent = draft ? `${game} (draft)` : game;
    const names = Object.keys(clips).sort();
    const outline = JSON.stringify([stage, names, names.map((name) => clips[name].parameters)]);
    if (outline === listed) return;
    listed = outline;
    list.replaceChildren(...names.map((name) => new Option(name, name)));
    filter();
    const [fullest] = [...names].sort((one, other) => clips[other].layers.length - clips[one].layers.length);
    if (names.length) choose(names.includes(clip) ? clip : fullest);
    else showError('No approved capture shows a clip, so this pack has none to play.');
  }

  function followSwitches() {
    const { orientation, fast } = show;
    show.fast = byId('fast').checked;
    show.muted = byId('muted').checked;
    show.effects = !byId('plain').checked;
    show.orientation = byId('portrait').checked ? 'portrait' : 'landscape';
    if (clip && show.orientation !== orientation) setStage();
    if (run && show.fast !== fast) play();
  }

  list.onchange = () => choose(list.value);
  byId('filter').oninput = filter;
  byId('parameters').onchange = byId('play').onclick = play;
  byId('skip').onclick = () => run?.skip();
  byId('stop').onclick = stop;
  byId('bar').onchange = followSwitches;
  listClips();
  followSwitches();
  addLiveField(show, listClips);
  // To try show.symbol and show.signal in the browser's console.
  Object.assign(window, { show });
}
