// What the hosts share: they load a show's pictures and fonts, and keep one view for each node.
import { arrivalsOf } from './emitter.js';
import { fail, read } from './errors.js';
import { ceil, max } from './numbers.js';
import { openShow } from './show.js';

/** @import { PackedArt } from './data.js' */
/** @import { Asset, Engine, Media, Skeletons, View } from './inner.js' */
/** @import { Host, Show, ShowOptions } from './types.js' */

/** Added to the depth for each node before it, which orders those of one depth. */
const TIE = 2 ** -20;
/** The density is rounded up to these parts of a pixel, so a zooming game seldom has its text painted again. */
const DENSITY_STEPS = 8;

/** @type {(art: PackedArt, base: URL, version: string) => Promise<Asset>} */
async function loadAsset({ face, images, frames, bitmapFont }, base, version) {
  /** @type {(got: Response) => Promise<ImageBitmap>} */
  const decode = async (got) => createImageBitmap(await got.blob(), { premultiplyAlpha: 'premultiply' });
  /** @type {(got: Response) => Promise<FontFace>} */
  const typeset = async (got) =>
    new FontFace(`winstage${Math.random()}`.replace('.', ''), await got.arrayBuffer()).load();
  const pages = await Promise.all(images.map((file) => read(file, base, decode)));
  const pictures = new Map(frames.map((frame) => [frame.name, { ...frame, page: pages[frame.page] }]));
  const [first] = bitmapFont ? [] : pictures.values();
  return { version, pages, pictures, first, bitmapFont, face: face ? await read(face, base, typeset) : undefined };
}

/** @type {(engine: Engine) => Host} */
export function hostOf(engine) {
  /** @type {Media} */
  const media = { assets: new Map(), presets: {}, density: 1 };
  /** @type {Map<string, View & {shown?: unknown}>} */
  const views = new Map();
  /** What has been loaded. The game may render before its next update, so the old art serves until then. */
  let loaded = media.assets;
  let isDestroyed = false;
  /** @type {Skeletons | undefined} */
  let skeletons;

  function swapIn() {
    if (media.assets === loaded) return;
    for (const [key, old] of media.assets) {
      if (loaded.get(key) === old) continue;
      if (old.face) document.fonts.delete(old.face);
      if (old.first) engine.unload(old);
    }
    for (const [, asset] of (media.assets = loaded)) {
      if (asset.face) document.fonts.add(asset.face);
      if (asset.first && !asset.texture) engine.upload(asset);
    }
  }

  /** @param {unknown} [nodes] The views that did not show these go. */
  function sweep(nodes) {
    for (const [id, view] of views) {
      if (view.shown === nodes) continue;
      views.delete(id);
      view.destroy();
    }
  }

  return {
    async load(show, base) {
      if (show.skeletons) skeletons ??= await engine.skeletons();
      if (isDestroyed) return;
      const loading = Object.entries(show.art).map(async ([key, art]) => {
        const version = JSON.stringify(art);
        const old = media.assets.get(key);
        return /** @type {const} */ ([key, old?.version === version ? old : await loadAsset(art, base, version)]);
      });
      const [assets] = await Promise.all([Promise.all(loading), engine.prepare?.(show), skeletons?.load(show, base)]);
      if (isDestroyed) return;
      media.presets = show.presets;
      loaded = new Map(assets);
      if (!views.size) swapIn();
    },
    draw(nodes) {
      if (isDestroyed) return;
      swapIn();
      media.density = max(ceil(engine.zoom() * DENSITY_STEPS - 0.01), 1) / DENSITY_STEPS;
      nodes = skeletons?.seat(nodes) ?? nodes;
      nodes.forEach((node, index) => {
        let view = views.get(node.id);
        if (!view?.suits(node)) {
          view?.destroy();
          views.set(node.id, (view = ((node.content.kind === 'skeleton' && skeletons) || engine).view(media, node)));
        }
        view.shown = nodes;
        view.show(node, node.depth + (index + 1) * TIE);
      });
      sweep(nodes);
    },
    arrivals: (particles) => arrivalsOf(engine.maker, media, particles),
    destroy() {
      isDestroyed = true;
      sweep();
      loaded = new Map();
      swapIn();
      skeletons?.destroy();
      engine.destroy?.();
    },
  };
}

/**
 * Opens a show that goes when what it draws in does, even while it is loading.
 * @param {Host} host
 * @param {{on(event: string, listener: () => void): unknown, off(event: string, listener: () => void): unknown}} home
 * @param {string[]} endings Its events that tell of that.
 * @param {string | URL} url
 * @param {ShowOptions} [options]
 */
export async function openWithin(host, home, endings, url, options) {
  /** @type {Show | undefined} */
  let show;
  let isOver = false;
  function destroy() {
    isOver = true;
    for (const event of endings) home.off(event, end);
    host.destroy();
  }
  const end = () => (show ? show.destroy() : destroy());
  for (const event of endings) home.on(event, end);
  show = await openShow({ ...host, destroy }, url, options);
  if (!isOver) return show;
  end();
  fail(`the show was shut down while ${url} was loading`);
}
