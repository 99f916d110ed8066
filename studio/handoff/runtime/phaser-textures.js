// A show's pictures and canvases as Phaser's textures, under keys that are no game's.

/** @typedef {import('./media.js').Asset} Asset */
/** @typedef {import('phaser').Textures.Texture} Texture */
/** @typedef {import('phaser').Textures.Frame} Frame */

const BASE = '__BASE';
const CLAMP_TO_EDGE = 0x812f;
let made = 0;

export class Textures {
  /** @type {WeakMap<import('./media.js').Picture, Frame>} */
  frames = new WeakMap();
  /** @type {Map<ImageBitmap, Texture>} By first page. */
  #ofAssets = new Map();
  #manager;

  /** @param {import('phaser').Textures.TextureManager} manager */
  constructor(manager) {
    this.#manager = manager;
  }

  /** @param {Asset} asset */
  of({ pages, pictures, bitmapFont }) {
    let texture = this.#ofAssets.get(pages[0]);
    if (texture || bitmapFont) return texture;
    this.#ofAssets.set(pages[0], (texture = this.#create(pages)));
    for (const [name, picture] of pictures) {
      const { page, x, y, w, h } = picture;
      const frame = texture.add(name, pages.indexOf(page), x, y, w, h) ?? texture.get(name);
      // WebGL never flips an ImageBitmap, though Phaser 4 asks it to.
      frame.v0 = y / page.height;
      frame.v1 = (y + h) / page.height;
      // A particle is centred on these, which Phaser rounds down only for an untrimmed frame.
      if (w !== picture.width || h !== picture.height) Object.assign(frame, { halfWidth: w / 2, halfHeight: h / 2 });
      this.frames.set(picture, frame);
    }
    for (const { glTexture: own, isPowerOf2 } of texture.source) {
      // Phaser repeats such a picture, so each edge would bleed into the opposite one.
      if (own && isPowerOf2) {
        const { pixels, width, height, flipY, minFilter, magFilter, format } = own;
        own.update(pixels ?? undefined, width, height, flipY, CLAMP_TO_EDGE, CLAMP_TO_EDGE, minFilter, magFilter, format);
      }
    }
    return texture;
  }

  /**
   * Uploads the canvas, and gives the frame of its top left corner.
   * @param {Frame | undefined} frame The one that this canvas got before.
   * @param {HTMLCanvasElement} canvas
   * @param {number} columns
   * @param {number} rows
   */
  painted(frame, canvas, columns, rows) {
    if (frame) {
      frame.source.width = canvas.width;
      frame.source.height = canvas.height;
      frame.source.update();
    }
    return (frame ?? this.#create([canvas]).get(BASE)).setSize(columns, rows);
  }

  /** @param {ImageBitmap} page */
  forget(page) {
    this.remove(this.#ofAssets.get(page));
    this.#ofAssets.delete(page);
  }

  /** @param {Texture} [texture] */
  remove(texture) {
    if (texture?.manager) this.#manager.remove(texture);
  }

  /** @param {(ImageBitmap | HTMLCanvasElement)[]} sources */
  #create(sources) {
    while (this.#manager.exists(`winstage-${++made}`));
    const [{ width, height }] = sources;
    const texture = /** @type {Texture} */ (this.#manager.create(`winstage-${made}`, /** @type {any} */ (sources)));
    texture.add(BASE, 0, 0, 0, width, height);
    return texture;
  }
}
