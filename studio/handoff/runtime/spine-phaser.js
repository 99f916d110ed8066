// Skeletons through the game's own Spine plug-in for Phaser, which finds its files in the game's caches.
import { fail } from './errors.js';
import { place } from './phaser-view.js';
import { skeletonsOf } from './spine-host.js';

/** @import { Skeletons } from './inner.js' */

const newKey = () => `winstage${Math.random()}`;

/** @type {(sys: import('phaser').Scene['sys']) => Skeletons} */
export function skeletonsIn(sys) {
  const { cache, textures, make } = /** @type {any} */ (sys);
  if (!make.spine) fail("this show has skeletons: add Spine's plug-in for Phaser to the game's config");
  /** @type {(key: string) => void} Also from the plug-in's own caches, whose keys start with it. */
  function forget(key) {
    for (const each of [cache.text, cache.json, cache.binary, ...Object.values(cache.custom ?? {})]) {
      for (const own of each?.getKeys() ?? []) {
        if (!own.startsWith(key)) continue;
        each.get(own).dispose?.();
        each.remove(own);
      }
    }
  }
  return skeletonsOf({
    // Phaser 4 has its textures upside down, and WebGL never flips an ImageBitmap.
    decoding: 'renderNodes' in sys.renderer ? { imageOrientation: 'flipY' } : {},
    openAtlas(text, pages) {
      const key = newKey();
      // From 4.3 on, the plug-in keeps the bare text.
      cache.text.add(key, Object.assign(Object(text), { data: text, premultipliedAlpha: true }));
      const own = pages.map(({ name, image }) => textures.addImage(`${key}!${name}`, image));
      return {
        key,
        close() {
          forget(key);
          for (const texture of own) if (texture.manager) textures.remove(texture);
        },
      };
    },
    open(content, { key: atlasKey }) {
      const dataKey = newKey();
      cache[content instanceof ArrayBuffer ? 'binary' : 'json'].add(dataKey, content);
      try {
        make.spine({ dataKey, atlasKey }, false).destroy();
      } catch (error) {
        forget(dataKey);
        throw error;
      }
      return { dataKey, atlasKey, close: () => forget(dataKey) };
    },
    create({ dataKey, atlasKey }) {
      // In Phaser 4, the plug-in's other renderer gets two-colour tints wrong.
      const object = make
        .spine({ dataKey, atlasKey, renderer: 'gl' in sys.renderer ? 'spine-webgl' : undefined }, false)
        .setActive(false);
      /** @type {any} */
      let outer;
      return {
        skeleton: object.skeleton,
        state: object.animationState,
        show(node, depth) {
          outer ??= sys.add.container(0, 0, object).setName(node.id);
          place(outer, object, node, node, node.zoom, node.zoom);
          if (outer.depth !== depth) outer.depth = depth;
        },
        isAlive: () => object.scene,
        destroy: () => (outer ?? object).destroy(),
      };
    },
  });
}
