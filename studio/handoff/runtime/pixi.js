// The host for Pixi 8. What a show draws goes into the game's container, with its depth as `zIndex`.
import { Container, Matrix } from 'pixi.js';
import { fail } from './errors.js';
import { headlessMaker } from './headless.js';
import { hostOf, openWithin } from './host.js';
import { unload, upload } from './pixi-textures.js';
import { viewOf } from './pixi-view.js';

/** @import { Engine } from './inner.js' */
/** @import { Host, ShowOptions } from './types.js' */

/** @type {(container: Container, spine?: object) => Host} */
export function pixiHost(container, spine) {
  const { sortableChildren } = container?.destroyed === false ? container : fail('a show needs a Pixi Container');
  let resolution = 1;
  const onRender = (/** @type {import('pixi.js').Renderer} */ renderer) => (resolution = renderer?.resolution ?? 1);
  const engine = /** @type {Engine} */ ({
    upload,
    unload,
    async prepare({ presets }) {
      if (Object.keys(presets).length) engine.maker ??= await headlessMaker();
    },
    zoom() {
      const { a, b } = container.getGlobalTransform(new Matrix(), false);
      return Math.hypot(a, b) * resolution;
    },
    view: (media, node) =>
      viewOf(container.addChild(new Container({ eventMode: 'none', onRender })), engine.maker, media, node),
    skeletons: async () => (await import('./spine-pixi.js')).skeletonsIn(container, spine),
    destroy() {
      container.sortableChildren = sortableChildren;
    },
  });
  return hostOf(engine);
}

/**
 * The show is destroyed with its container.
 * @param {Container} container Its coordinates are the stage's pixels.
 * @param {string | URL} url Of `show.json`.
 * @param {ShowOptions} [options]
 */
export const createShow = async (container, url, options) =>
  openWithin(pixiHost(container, options?.spine), container, ['destroyed'], url, options);
