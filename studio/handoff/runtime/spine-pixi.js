// Skeletons through the game's own @esotericsoftware/spine-pixi-v8.
import { ImageSource } from 'pixi.js';
import { fail } from './errors.js';
import { place } from './pixi-bodies.js';
import { skeletonsOf } from './spine-host.js';

/** @import { Skeletons } from './inner.js' */

/** @type {(container: import('pixi.js').Container, spine: any) => Skeletons} */
export function skeletonsIn(container, spine) {
  if (!spine?.Spine) fail("this show has skeletons: pass all of '@esotericsoftware/spine-pixi-v8' as the option spine");
  return skeletonsOf({
    openAtlas(text, pages) {
      const atlas = new spine.TextureAtlas(text);
      const sources = pages.map(({ image }) => new ImageSource({ resource: image, alphaMode: 'premultiplied-alpha' }));
      sources.forEach((source, at) => atlas.pages[at].setTexture(spine.SpineTexture.from(source)));
      return { atlas, close: () => sources.forEach((source) => source.destroy()) };
    },
    open(content, { atlas }) {
      const isBinary = content instanceof ArrayBuffer;
      const reader = new (isBinary ? spine.SkeletonBinary : spine.SkeletonJson)(new spine.AtlasAttachmentLoader(atlas));
      return { skeletonData: reader.readSkeletonData(isBinary ? new Uint8Array(content) : content), close() {} };
    },
    create({ skeletonData }) {
      const object = new spine.Spine({ skeletonData, autoUpdate: false });
      let isShown = false;
      object.eventMode = 'none';
      return {
        skeleton: object.skeleton,
        state: object.state,
        show(node, depth) {
          if (!isShown) container.addChild(object);
          isShown = true;
          object.update(0);
          place(object, node, node, node.zoom, node.zoom);
          object.zIndex = depth;
        },
        isAlive: () => object.parent,
        destroy: () => object.destroyed || object.destroy(),
      };
    },
  });
}
