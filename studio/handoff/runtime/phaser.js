// The host for Phaser 3.90 and Phaser 4. It finds all of Phaser through the scene, so it imports none of it.
import { arrivalsOf } from './emitter.js';
import { Media } from './media.js';
import { Textures } from './phaser-textures.js';
import { View } from './phaser-view.js';
import { openShow } from './show.js';

/** @typedef {import('./types.js').Host} Host */
/** @typedef {import('./types.js').ShowData} ShowData */
/** @typedef {import('phaser').Scene} Scene */

/** Added to the depth for each node before it, which orders those of one depth. */
const TIE = 2 ** -20;
/** The density is rounded up to these parts of a pixel, so a zooming camera seldom has text painted again. */
const DENSITY_STEPS = 8;

/** @type {(sys: Scene['sys']) => import('./emitter.js').Maker} */
const makerOf = ({ add, anims }) => ({
  emitter: (x, y, texture, config) => add.particles(x, y, texture, config),
  animation: (config) => /** @type {import('phaser').Animations.Animation} */ (anims.create(config)),
  // Each of Phaser's shapes holds the `Geom` of the same name.
  shape(name) {
    const shape = Reflect.get(add, name).call(add);
    const { constructor } = shape.geom;
    shape.destroy();
    return constructor;
  },
});

/** @implements {Host} */
export class PhaserHost {
  media = new Media((page) => this.textures.forget(page));
  /** @type {ShowData['presets']} */
  presets = {};
  /** Screen pixels to one of the stage's. */
  density = 1;
  /** @type {(() => void) | undefined} */
  ondestroy;
  /** @type {Map<string, View>} */
  #views = new Map();
  /** @type {(() => void) | undefined} Swaps in what has been loaded. */
  #loaded;
  #frame = 0;
  #destroyed = false;

  /** @param {Scene} scene */
  constructor(scene) {
    if (!scene?.sys?.textures) throw new TypeError('Winstage needs a running Phaser.Scene to draw in');
    this.sys = scene.sys;
    this.maker = makerOf(scene.sys);
    this.textures = new Textures(scene.sys.textures);
  }

  /** @type {Host['load']} */
  async load(show, base) {
    const swap = await this.media.load(show, base);
    if (this.#destroyed) return;
    this.presets = show.presets;
    this.#loaded = () => {
      this.#loaded = undefined;
      swap();
      // Uploaded now, no picture holds up the frame that first shows it.
      for (const asset of this.media.assets.values()) if (asset.first) this.textures.of(asset);
    };
    // The game may render before its next update, so what is on show keeps its old art until then.
    if (!this.#views.size) this.#loaded();
  }

  /** @type {Host['draw']} */
  draw(nodes) {
    if (this.#destroyed) return;
    this.#loaded?.();
    this.density = Math.max(Math.ceil((this.sys.cameras.main?.zoom ?? 1) * DENSITY_STEPS - 0.01), 1) / DENSITY_STEPS;
    this.#frame++;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      let view = this.#views.get(node.id);
      if (!view?.suits(node)) {
        view?.destroy();
        this.#views.set(node.id, (view = new View(this, node)));
      }
      view.frame = this.#frame;
      view.show(node, node.depth + (index + 1) * TIE);
    }
    if (this.#views.size > nodes.length) this.#views.forEach(this.#sweep);
  }

  /** @param {import('./types.js').Particles} particles */
  arrivals(particles) {
    const preset = this.presets[particles.preset];
    const asset = this.media.assets.get(preset.texture);
    const texture = (asset && this.textures.of(asset)) ?? this.sys.textures.get('__DEFAULT');
    return arrivalsOf(this.maker, preset, texture, particles);
  }

  destroy() {
    this.#destroyed = true;
    this.#frame++;
    this.#views.forEach(this.#sweep);
    this.media.replace();
    this.ondestroy?.();
  }

  /** @type {(view: View, id: string) => void} */
  #sweep = (view, id) => {
    if (view.frame === this.#frame) return;
    this.#views.delete(id);
    view.destroy();
  };
}

/**
 * The show is destroyed when its scene shuts down.
 * @param {Scene} scene Its coordinates are the stage's pixels.
 * @param {string | URL} url Of `show.json`.
 * @param {Parameters<typeof openShow>[2]} [options]
 */
export async function createShow(scene, url, options) {
  const host = new PhaserHost(scene);
  const { events } = scene.sys;
  /** @type {{destroy(): void}} */
  let owner = host;
  let isOver = false;
  const end = () => owner.destroy();
  events.on('shutdown', end).on('destroy', end);
  host.ondestroy = () => {
    isOver = true;
    events.off('shutdown', end).off('destroy', end);
  };
  try {
    const show = await openShow(host, url, options);
    owner = show;
    if (isOver) throw new Error(`Winstage: the scene shut down while ${url} was loading`);
    return show;
  } catch (error) {
    end();
    throw error;
  }
}
