// One node in Phaser: a container on the scene's display list, which holds an image or an emitter.
import { Composite } from './composite.js';
import { Emitter } from './emitter.js';
import { WHITE, multiplied } from './numbers.js';
import { Still } from './still.js';

/** @typedef {import('./phaser.js').PhaserHost} PhaserHost */
/** @typedef {import('./types.js').Node} Node */
/** @typedef {import('phaser').Textures.Frame} Frame */
/** @typedef {import('phaser').GameObjects.Image} Image */
/** @typedef {Pick<Node, 'scaleX' | 'scaleY' | 'angle' | 'shear'>} Pose */

/** The numbers of `Phaser.BlendModes`. */
const BLENDS = /** @type {Record<string, number>} */ ({ normal: 0, add: 1, multiply: 2, screen: 3, erase: 17 });
const UPRIGHT = { scaleX: 1, scaleY: 1, angle: 0, shear: 0 };

export class View {
  /** The last frame that showed it. */
  frame = 0;
  /** @type {PhaserHost} */
  #host;
  #outer;
  #image;
  /** @type {Still | Emitter} */
  #body;
  /** @type {Composite | undefined} */
  #composite;
  /** @type {Frame | undefined} Of the still's canvas, or the composite's. */
  #painted;
  /** @type {number[]} The particles' own tints, while they wear the node's as well. */
  #tints = [];

  /**
   * @param {PhaserHost} host
   * @param {Node} node
   */
  constructor(host, node) {
    const { sys } = (this.#host = host);
    this.#image = sys.make.image({ key: '__DEFAULT' }, false).setVisible(false);
    this.#outer = sys.add.container(0, 0, [this.#image]).setName(node.id);
    this.#body = node.content.kind === 'particles' ? new Emitter(host.maker) : new Still();
    if (this.#needsComposite(node)) this.#composite = new Composite();
  }

  /** Not if the game has destroyed its objects. @param {Node} node */
  suits(node) {
    return (
      !!this.#outer.scene &&
      this.#body instanceof Emitter === (node.content.kind === 'particles') &&
      !!this.#composite === this.#needsComposite(node)
    );
  }

  /**
   * @param {Node} node
   * @param {number} depth
   */
  show(node, depth) {
    const outer = this.#outer;
    const body = this.#body;
    const { content } = node;
    /** @type {string} */
    let blend = node.blend || 'normal';
    if (content.kind === 'particles') {
      const emitter = /** @type {Emitter} */ (body);
      this.#showParticles(emitter, content, node);
      blend = node.blend || emitter.blend;
      if (emitter.phaser) emitter.phaser.blendMode = BLENDS[blend];
    } else {
      this.#showStill(/** @type {Still} */ (body), content, node);
    }
    outer.blendMode = this.#image.blendMode = BLENDS[blend];
    if (outer.depth !== depth) outer.depth = depth;
  }

  destroy() {
    if (this.#body instanceof Emitter) this.#body.destroy();
    this.#outer.destroy();
    this.#host.textures.remove(this.#painted?.texture);
  }

  /** Phaser 3 and 4 have no mask in common, and neither can tint without WebGL. @param {Node} node */
  #needsComposite({ stencils, tint, content }) {
    const isTinted = tint !== WHITE || content.kind !== 'art';
    return stencils.length > 0 || (isTinted && !('gl' in this.#host.sys.renderer));
  }

  /** @type {(still: Still, content: import('./still.js').Content, node: Node) => void} */
  #showStill(still, content, node) {
    const { media, textures, density } = this.#host;
    const image = this.#image;
    const composite = this.#composite;
    const changed = still.show(media, content, node, density);
    const tint = multiplied(content.kind === 'art' ? WHITE : content.color, node.tint);
    image.alpha = node.alpha;
    if (composite) return this.#showComposite(composite, composite.ofStill(this.#host, node, still, tint, changed));
    image.visible = still.width > 0;
    if (!image.visible) return;
    if (changed) this.#wear(still.picture ? textures.frames.get(still.picture) : this.#upload(still));
    image.setTint(tint);
    this.#placeImage(still, still.x, still.y, node);
  }

  /** @type {(emitter: Emitter, content: import('./emitter.js').Particles, node: Node) => void} */
  #showParticles(emitter, content, node) {
    const { media, textures, presets } = this.#host;
    const composite = this.#composite;
    const tints = this.#tints;
    for (let at = 0; at < tints.length; at++) emitter.phaser.alive[at].tint = tints[at];
    tints.length = 0;
    const preset = presets[content.preset];
    const asset = preset && media.assets.get(preset.texture);
    const texture = asset && textures.of(asset);
    if (!texture) {
      this.#image.visible = false;
      return emitter.destroy();
    }
    if (emitter.reach(preset, texture, content, node)) this.#outer.add(emitter.phaser.setVisible(!composite));
    const { phaser } = emitter;
    if (composite) return this.#showComposite(composite, composite.ofParticles(this.#host, node, emitter));
    if (node.tint !== WHITE) {
      for (const particle of phaser.alive) {
        tints.push(particle.tint);
        particle.tint = multiplied(particle.tint, node.tint);
      }
    }
    phaser.alpha = node.alpha;
    this.#place(phaser, node.x, node.y, node, node.zoom, node.zoom);
  }

  /** @type {(composite: Composite, changed: boolean) => void} */
  #showComposite(composite, changed) {
    if (!(this.#image.visible = composite.width > 0)) return;
    if (changed) this.#wear(this.#upload(composite));
    this.#placeImage(composite, 0, 0, UPRIGHT);
  }

  /** @param {Still | Composite} painting */
  #upload({ canvas, columns, rows }) {
    const painted = /** @type {HTMLCanvasElement} */ (canvas);
    return (this.#painted = this.#host.textures.painted(this.#painted, painted, columns, rows));
  }

  /** @param {Frame} [frame] */
  #wear(frame) {
    if (frame) this.#image.setFrame(frame, true, false);
  }

  /** @type {(box: Still | Composite, x: number, y: number, pose: Pose) => void} */
  #placeImage({ left, top, width, height }, x, y, pose) {
    const image = this.#image;
    const across = width / image.width;
    const down = height / image.height;
    image.setDisplayOrigin(-left / across, -top / down);
    this.#place(image, x, y, pose, across, down);
  }

  /**
   * Phaser has no shear, but a shear is a turn, then a stretch, and then another turn.
   * @type {(inner: Image, x: number, y: number, pose: Pose, across: number, down: number) => void}
   */
  #place(inner, x, y, { scaleX, scaleY, angle, shear }, across, down) {
    const half = shear / 2;
    const stretch = Math.sqrt(1 + half * half) + half;
    const lean = -Math.atan(half) / 2;
    const diagonal = shear ? Math.PI / 4 : 0;
    const outer = this.#outer.setPosition(x, y).setScale(stretch, 1 / stretch);
    outer.rotation = (angle * Math.PI) / 180 + lean + diagonal;
    inner.setPosition(0, 0).setScale(scaleX * across, scaleY * down).rotation = lean - diagonal;
  }
}
