// The host for Pixi 8. What a show draws goes into the game's container, with its depth as `zIndex`.
import { Container, Matrix } from 'pixi.js';
import { fail } from './errors.js';
import { headlessMaker } from './headless.js';
import { hostOf } from './host.js';
import { unload, upload } from './pixi-textures.js';
import { viewOf } from './pixi-view.js';
import { openShow } from './show.js';

/** @type {(container: Container) => import('./types.js').Host} */
export function pixiHost(container) {
  const { sortableChildren } = container && 'addChild' in container ? container : fail('a show needs a Pixi Container');
  let resolution = 1;
  const onRender = (/** @type {import('pixi.js').Renderer} */ renderer) => (resolution = renderer?.resolution ?? 1);
  const engine = /** @type {import('./inner.js').Engine} */ ({
    upload,
    unload,
    async prepare({ presets }) {
      if (Object.keys(presets).length) engine.maker ??= await headlessMaker();
    },
    zoom() {
      if (container.destroyed) return;
      const { a, b } = container.getGlobalTransform(new Matrix(), false);
      return Math.hypot(a, b) * resolution;
    },
    view: (media, node) =>
      viewOf(container.addChild(new Container({ eventMode: 'none', onRender })), engine.maker, media, node),
    destroy() {
      container.sortableChildren = sortableChildren;
    },
  });
  return hostOf(engine);
}

/**
 * @param {Container} container Its coordinates are the stage's pixels.
 * @param {string | URL} url Of `show.json`.
 * @param {Parameters<typeof openShow>[2]} [options]
 */
export const createShow = async (container, url, options) => openShow(pixiHost(container), url, options);
