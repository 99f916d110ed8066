// Pixi's textures of a show's pictures. They stay out of Pixi's cache, where they could clash with the game's.
import { BufferImageSource, ImageSource, Rectangle, Texture } from 'pixi.js';
import { cleared, newContext } from './canvas.js';
import { textureOf } from './headless.js';
import { lazy } from './numbers.js';

/** @import { Asset } from './inner.js' */

/** A picture's `texture` is a list of these looks, each a function that makes it when it is first asked for. */
export const OWN = 0;
/** Phaser's `tintFill` is the tint through the art's alpha, plus what a soft edge leaves of the art's colour. */
export const COVER = 1;
export const LEFTOVER = 2;

/** @type {(page: ImageBitmap, look: number) => import('pixi.js').TextureSource} */
function sourceOf(page, look) {
  if (look === OWN) return new ImageSource({ resource: page });
  const { width, height } = page;
  const context = newContext();
  cleared(context, width, height);
  context.drawImage(page, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const resource = Uint8Array.from(data, (value, at) => {
    const alpha = data[at | 3];
    return look === COVER ? alpha : at % 4 === 3 ? 0 : (value * alpha * (255 - alpha)) / 255 ** 2;
  });
  return new BufferImageSource({ resource, width, height, format: 'rgba8unorm', alphaMode: 'premultiplied-alpha' });
}

/** @param {Asset} asset */
export function upload(asset) {
  /** @type {{destroy(): void}[]} The latest first. */
  const made = [];
  /** @type {<T extends {destroy(): void}>(make: () => T) => () => T} */
  const kept = (make) =>
    lazy(() => {
      const own = make();
      made.unshift(own);
      return own;
    });
  for (const page of asset.pages) {
    const sources = [OWN, COVER, LEFTOVER].map((look) => kept(() => sourceOf(page, look)));
    for (const [, picture] of asset.pictures) {
      const { x, y, w, h } = picture;
      if (picture.page !== page) continue;
      picture.texture = sources.map((source) =>
        kept(() => new Texture({ source: source(), frame: new Rectangle(x, y, w, h) })),
      );
    }
  }
  asset.texture = Object.assign(textureOf(asset), { made });
}

/** @param {Asset} asset */
export function unload({ texture }) {
  for (const each of texture.made) each.destroy();
}
