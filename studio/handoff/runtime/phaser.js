// The host for Phaser 3.90 and Phaser 4. It finds all of Phaser through the scene, so it imports none of it.
import { fail } from './errors.js';
import { hostOf, openWithin } from './host.js';
import { textureOf, viewOf } from './phaser-view.js';

/** @import { Maker } from './inner.js' */
/** @import { Host, ShowOptions } from './types.js' */

/** @typedef {import('phaser').Scene} Scene */

const CLAMP_TO_EDGE = 0x812f;

/** @type {(scene: Scene) => Host} */
export function phaserHost(scene) {
  const sys = scene?.sys?.textures ? scene.sys : fail('a show needs a running Phaser.Scene');
  const { add, anims } = sys;
  /** @type {Maker} */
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
    skeletons: async () => (await import('./spine-phaser.js')).skeletonsIn(sys),
  });
}

/**
 * The show is destroyed when its scene shuts down.
 * @param {Scene} scene Its coordinates are the stage's pixels.
 * @param {string | URL} url Of `show.json`.
 * @param {ShowOptions} [options]
 */
export const createShow = async (scene, url, options) =>
  openWithin(phaserHost(scene), scene.sys.events, ['shutdown', 'destroy'], url, options);
