// The host for Phaser 3.90 and Phaser 4. It finds all of Phaser through the scene, so it imports none of it.
import { fail } from './errors.js';
import { hostOf } from './host.js';
import { textureOf, viewOf } from './phaser-view.js';
import { openShow } from './show.js';

/** @typedef {import('phaser').Scene} Scene */

const CLAMP_TO_EDGE = 0x812f;

/** @type {(scene: Scene, destroy?: () => void) => import('./types.js').Host} `destroy` hears that it has gone. */
export function phaserHost(scene, destroy = () => {}) {
  const sys = scene?.sys?.textures ? scene.sys : fail('a show needs a running Phaser.Scene');
  const { add, anims } = sys;
  /** @type {import('./inner.js').Maker} */
  const maker = {
    anims,
    emitter: (x, y, texture, config) => add.particles(x, y, texture, config),
    // Each of Phaser's shapes holds the `Geom` of the same name.
    shape(name) {
      const shape = /** @type {any} */ (add)[name]();
      const { constructor } = shape.geom;
      shape.destroy();
      return constructor;
    },
  };
  return hostOf({
    maker,
    destroy,
    upload(asset) {
      const { pages, pictures } = asset;
      const texture = (asset.texture = textureOf(sys, pages));
      for (const [name, picture] of pictures) {
        const { page, x, y, w, h, halfWidth, halfHeight } = picture;
        const frame =
          texture.add(name, pages.indexOf(/** @type {ImageBitmap} */ (page)), x, y, w, h) ?? texture.get(name);
        // WebGL never flips an ImageBitmap, though Phaser 4 asks it to.
        picture.texture = Object.assign(frame, {
          v0: y / page.height,
          v1: (y + h) / page.height,
          halfWidth,
          halfHeight,
          picture,
        });
      }
      for (const { glTexture: own, isPowerOf2 } of texture.source) {
        // Phaser repeats such a picture, so each edge would bleed into the opposite one.
        if (isPowerOf2)
          own?.update(
            own.pixels,
            own.width,
            own.height,
            own.flipY,
            CLAMP_TO_EDGE,
            CLAMP_TO_EDGE,
            own.minFilter,
            own.magFilter,
            own.format,
          );
      }
    },
    unload: ({ texture }) => texture.manager && sys.textures.remove(texture),
    zoom: () => sys.cameras.main?.zoom ?? 1,
    view: (media, node) => viewOf(sys, maker, media, node),
  });
}

/**
 * The show is destroyed when its scene shuts down.
 * @param {Scene} scene Its coordinates are the stage's pixels.
 * @param {string | URL} url Of `show.json`.
 * @param {Parameters<typeof openShow>[2]} [options]
 */
export async function createShow(scene, url, options) {
  let isOver = false;
  const end = () => owner.destroy();
  const host = phaserHost(scene, () => {
    isOver = true;
    events.off('shutdown', end).off('destroy', end);
  });
  const events = scene.sys.events.on('shutdown', end).on('destroy', end);
  /** @type {{destroy(): void}} */
  let owner = host;
  const show = (owner = await openShow(host, url, options));
  if (!isOver) return show;
  end();
  fail(`the scene shut down while ${url} was loading`);
}
