// The host for Pixi 8. What a show draws goes into the game's container, with its depth as `zIndex`.
import { Matrix } from 'pixi.js';
import { arrivalsOf } from './emitter.js';
import { headlessMaker, textureOf } from './headless.js';
import { Media } from './media.js';
import { ParticlesView } from './pixi-particles.js';
import { Textures } from './pixi-textures.js';
import { StillView, View } from './pixi-view.js';
import { openShow } from './show.js';

/** @typedef {import('./types.js').Host} Host */
/** @typedef {import('./types.js').Node} Node */
/** @typedef {import('./types.js').ShowData} ShowData */
/** @typedef {import('pixi.js').Container} Container */

/** Added to `zIndex` for each node before it, which orders those of one depth. */
const TIE = 2 ** -20;
/** The density is rounded up to these parts of a pixel, so a zooming game seldom has its text painted again. */
const DENSITY_STEPS = 8;

/** @implements {Host} */
export class PixiHost {
  textures = new Textures();
  media = new Media((page) => this.textures.forget(page));
  /** @type {ShowData['presets']} */
  presets = {};
  /** @type {import('./emitter.js').Maker | undefined} */
  maker;
  /** Screen pixels to one of the stage's. */
  density = 1;
  /** @type {Map<string, View>} */
  #views = new Map();
  /** @type {View[]} Those of stills that have gone, for the next ones. */
  #spare = [];
  /** @type {(() => void) | undefined} Swaps in what has been loaded. */
  #loaded;
  #frame = 0;
  #resolution = 1;
  #matrix = new Matrix();
  #destroyed = false;
  #container;
  #wasSorted;

  /** @param {Container} container */
  constructor(container) {
    if (!container?.addChild) throw new TypeError('Winstage needs a Pixi Container to draw in');
    this.#container = container;
    this.#wasSorted = container.sortableChildren;
  }

  /** @type {Host['load']} */
  async load(show, base) {
    const [swap, maker] = await Promise.all([
      this.media.load(show, base),
      this.maker ?? (Object.keys(show.presets).length ? headlessMaker(this.media) : undefined),
    ]);
    if (this.#destroyed) return;
    this.maker = maker;
    this.presets = show.presets;
    this.#loaded = () => {
      this.#loaded = undefined;
      this.#dropSpare();
      swap();
    };
    // The game may render before its next update, so what is on show keeps its old art until then.
    if (!this.#views.size) this.#loaded();
  }

  /** @type {Host['draw']} */
  draw(nodes) {
    const container = this.#container;
    if (this.#destroyed || container.destroyed) return;
    this.#loaded?.();
    const { a, b } = container.getGlobalTransform(this.#matrix, false);
    this.density = Math.max(Math.ceil(Math.hypot(a, b) * this.#resolution * DENSITY_STEPS - 0.01), 1) / DENSITY_STEPS;
    this.#frame++;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      const view = this.#viewOf(node);
      view.frame = this.#frame;
      view.show(node);
      view.outer.zIndex = node.depth + (index + 1) * TIE;
    }
    if (this.#views.size > nodes.length) this.#views.forEach(this.#sweep);
    if (!nodes.length) this.#dropSpare();
  }

  /** @param {import('./types.js').Particles} particles */
  arrivals(particles) {
    const preset = this.presets[particles.preset];
    return this.maker && preset ? arrivalsOf(this.maker, preset, textureOf(this.media, preset.texture), particles) : [0];
  }

  destroy() {
    this.#destroyed = true;
    this.#frame++;
    this.#views.forEach(this.#sweep);
    this.#dropSpare();
    this.media.replace();
    this.#container.sortableChildren = this.#wasSorted;
  }

  /** @param {Node} node */
  #viewOf({ id, content }) {
    const isStill = content.kind !== 'particles';
    let view = this.#views.get(id);
    // A game may have cleared its container.
    if (view?.outer.parent && view.body instanceof StillView === isStill) return view;
    view?.destroy();
    view = (isStill && this.#spare.pop()) || new View(this, new (isStill ? StillView : ParticlesView)(this));
    view.outer.onRender = this.#noteResolution;
    this.#container.addChild(view.outer);
    this.#views.set(id, view);
    return view;
  }

  /** @type {(view: View, id: string) => void} */
  #sweep = (view, id) => {
    if (view.frame === this.#frame) return;
    this.#views.delete(id);
    if (view.outer.destroyed || !(view.body instanceof StillView)) return view.destroy();
    view.outer.removeFromParent();
    this.#spare.push(view);
  };

  /** @param {import('pixi.js').Renderer} [renderer] */
  #noteResolution = (renderer) => {
    this.#resolution = renderer?.resolution ?? 1;
  };

  #dropSpare() {
    while (this.#spare.length) this.#spare.pop()?.destroy();
  }
}

/**
 * @param {Container} container Its coordinates are the stage's pixels.
 * @param {string | URL} url Of `show.json`.
 * @param {Parameters<typeof openShow>[2]} [options]
 */
export const createShow = async (container, url, options) => openShow(new PixiHost(container), url, options);
