// Pixi's textures of a show's pictures. They stay out of Pixi's cache, where they could clash with the game's.
import { BufferImageSource, ImageSource, Rectangle, Texture } from 'pixi.js';

/** @typedef {import('./media.js').Picture} Picture */
/** @typedef {typeof OWN | typeof COVER | typeof LEFTOVER} Look */

export const OWN = 0;
/** Phaser's `tintFill` is the tint through the art's alpha, plus what a soft edge leaves of the art's colour. */
export const COVER = 1;
export const LEFTOVER = 2;

/** @type {(page: ImageBitmap, look: Look) => import('pixi.js').TextureSource} */
function sourceOf(page, look) {
  if (look === OWN) return new ImageSource({ resource: page });
  const { width, height } = page;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.drawImage(page, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const resource = Uint8Array.from(data, (value, at) => {
    const alpha = data[at | 3];
    return look === COVER ? alpha : at % 4 === 3 ? 0 : (value * alpha * (255 - alpha)) / 255 ** 2;
  });
  return new BufferImageSource({ resource, width, height, format: 'rgba8unorm', alphaMode: 'premultiplied-alpha' });
}

export class Textures {
  /** @type {Map<ImageBitmap, {source: import('pixi.js').TextureSource, frames: Map<Picture, Texture>}[]>} */
  #pages = new Map();

  /**
   * @param {Picture} picture
   * @param {Look} look
   */
  of(picture, look = OWN) {
    const { page, x, y, w, h } = picture;
    let looks = this.#pages.get(page);
    if (!looks) this.#pages.set(page, (looks = []));
    const { source, frames } = (looks[look] ??= { source: sourceOf(page, look), frames: new Map() });
    let texture = frames.get(picture);
    if (!texture) frames.set(picture, (texture = new Texture({ source, frame: new Rectangle(x, y, w, h) })));
    return texture;
  }

  /** @param {ImageBitmap} page */
  forget(page) {
    this.#pages.get(page)?.forEach(({ source, frames }) => {
      for (const texture of frames.values()) texture.destroy();
      source.destroy();
    });
    this.#pages.delete(page);
    page.close();
  }
}
