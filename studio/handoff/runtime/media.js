// A show's pictures and fonts, loaded without an engine.
import { read } from './errors.js';

/**
 * @typedef {object} Picture The pixels at `x`, `y` of a page, and where they lie in their untrimmed frame.
 * @property {ImageBitmap} page Premultiplied.
 * @property {number} x
 * @property {number} y
 * @property {number} w
 * @property {number} h
 * @property {number} left
 * @property {number} top
 * @property {number} width Of the frame, or a glyph's advance.
 * @property {number} height
 * @property {number} pivotX
 * @property {number} pivotY
 *
 * @typedef {object} Asset
 * @property {Map<string, Picture>} pictures Frames in the file's order, or a bitmap font's glyphs.
 * @property {ImageBitmap[]} pages
 * @property {Picture} [first]
 * @property {{size: number, line: number, kerning: Map<string, number>}} [bitmapFont]
 * @property {FontFace} [face]
 * @property {string} [version] Differs when the files do.
 *
 * @typedef {import('./types.js').ShowData} ShowData
 */

let faces = 0;

/** @type {(page: ImageBitmap, x: number, y: number, w: number, h: number, more?: Partial<Picture>) => Picture} */
const cut = (page, x, y, w, h, more) => ({
  ...{ page, x, y, w, h, left: 0, top: 0, width: w, height: h, pivotX: 0.5, pivotY: 0.5 },
  ...more,
});

/** @type {(atlas: any, asset: Asset) => void} */
function addFrames(atlas, { pages, pictures }) {
  for (const [number, { frames }] of (atlas.textures ?? [atlas]).entries()) {
    for (const { filename, frame, spriteSourceSize: trim, sourceSize: size, pivot } of frames) {
      const more = { left: trim.x, top: trim.y, width: size.w, height: size.h };
      const picture = cut(pages[number], frame.x, frame.y, frame.w, frame.h, more);
      pictures.set(filename, pivot ? { ...picture, pivotX: pivot.x, pivotY: pivot.y } : picture);
    }
  }
}

/** @type {(xml: string, asset: Asset) => void} */
function addGlyphs(xml, asset) {
  const font = new DOMParser().parseFromString(xml.trim(), 'text/xml');
  /** @type {(tag: string, names: string) => number[][]} */
  const numbers = (tag, names) =>
    [...font.getElementsByTagName(tag)].map((each) =>
      names.split(' ').map((name) => parseInt(each.getAttribute(name) ?? '0')),
    );
  const [[[size] = []], [[line] = []]] = [numbers('info', 'size'), numbers('common', 'lineHeight')].map(
    (found) => [found[0]],
  );
  if (!size || !line) throw new Error('not a BMFont XML font');
  const pageIds = numbers('page', 'id').flat();
  const chars = numbers('char', 'id page x y width height xoffset yoffset xadvance');
  for (const [id, pageId, x, y, w, h, left, top, width] of chars) {
    const page = asset.pages[pageIds.indexOf(pageId)] ?? asset.pages[0];
    if (id >= 0 && id <= 0x10ffff) {
      asset.pictures.set(String.fromCodePoint(id), cut(page, x, y, w, h, { left, top, width }));
    }
  }
  const kerning = new Map(numbers('kerning', 'first second amount').map(([a, b, by]) => [`${a} ${b}`, by]));
  asset.bitmapFont = { size: Math.abs(size), line, kerning };
}

/** @type {(art: ShowData['art'][string], base: URL) => Promise<Asset>} */
async function loadAsset({ loader, arguments: files, images }, base) {
  /** @type {Asset} */
  const asset = { pictures: new Map(), pages: [] };
  if (loader === 'font') {
    const family = `winstage-${Math.random().toString(36).slice(2)}${faces++}`;
    asset.face = await read(files[0], base, async (got) => new FontFace(family, await got.arrayBuffer()).load());
    return asset;
  }
  /** @type {(got: Response) => Promise<ImageBitmap>} */
  const decode = async (got) => createImageBitmap(await got.blob(), { premultiplyAlpha: 'premultiply' });
  const [page] = (asset.pages = await Promise.all(images.map((file) => read(file, base, decode))));
  if (loader === 'image') asset.pictures.set('__BASE', cut(page, 0, 0, page.width, page.height));
  else if (loader === 'bitmapFont') await read(files[1], base, async (got) => addGlyphs(await got.text(), asset));
  else await read(files[loader === 'atlas' ? 1 : 0], base, async (got) => addFrames(await got.json(), asset));
  [asset.first] = asset.pictures.values();
  return asset;
}

export class Media {
  /** @type {Map<string, Asset>} */
  assets = new Map();

  /** @param {(page: ImageBitmap) => void} forget Lets the host drop its textures of a page that is going. */
  constructor(forget) {
    this.forget = forget;
  }

  /**
   * Loads what has changed, and returns the call that swaps it in: until then the old art serves.
   * @param {ShowData} show
   * @param {URL} base
   */
  async load(show, base) {
    const loading = Object.entries(show.art).map(async ([key, art]) => {
      const version = JSON.stringify(art);
      const old = this.assets.get(key);
      const asset = old?.version === version ? old : { ...(await loadAsset(art, base)), version };
      return /** @type {const} */ ([key, asset]);
    });
    const assets = new Map(await Promise.all(loading));
    return () => this.replace(assets);
  }

  /** @param {Map<string, Asset>} assets None, to let go of everything. */
  replace(assets = new Map()) {
    for (const [key, old] of this.assets) {
      if (assets.get(key) === old) continue;
      if (old.face) document.fonts.delete(old.face);
      old.pages.forEach((page) => this.forget(page));
    }
    for (const { face } of assets.values()) if (face) document.fonts.add(face);
    this.assets = assets;
  }

  /**
   * A plain image serves for any frame.
   * @param {string} key
   * @param {string} frame
   */
  picture(key, frame) {
    const asset = this.assets.get(key);
    return frame && asset?.pictures.size !== 1 ? asset?.pictures.get(frame) : asset?.first;
  }
}
