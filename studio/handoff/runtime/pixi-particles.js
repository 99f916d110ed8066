// Draws the particles of Phaser's emitter as Pixi's sprites.
import { Container, Sprite } from 'pixi.js';
import { Emitter } from './emitter.js';
import { textureOf } from './headless.js';
import { COVER, LEFTOVER, OWN } from './pixi-textures.js';
import { place } from './pixi-view.js';

/** @typedef {import('./pixi.js').PixiHost} PixiHost */

export class ParticlesView {
  /** @type {Container<Sprite>} Sprites beyond the live particles are hidden, and wait to be used again. */
  object = new Container();
  /** @type {ReturnType<typeof textureOf> | undefined} */
  #texture;
  #used = 0;
  #emitter;
  #host;

  /** @param {PixiHost} host */
  constructor(host) {
    this.#host = host;
    this.#emitter = new Emitter(/** @type {import('./emitter.js').Maker} */ (host.maker));
  }

  /**
   * @param {import('./emitter.js').Particles} particles
   * @param {import('./types.js').Node} node
   */
  show(particles, node) {
    const { object } = this;
    const { media, presets } = this.#host;
    const preset = presets[particles.preset];
    const asset = media.assets.get(preset?.texture);
    const before = this.#used;
    this.#used = 0;
    if (asset) {
      if (this.#texture?.asset !== asset) this.#texture = textureOf(media, preset.texture);
      this.#emitter.reach(preset, this.#texture, particles, node);
      const { alive } = this.#emitter.phaser;
      for (let index = 0; index < alive.length; index++) {
        const particle = alive[index];
        const alpha = Math.min(particle.alpha * Math.min(node.alpha, 1), 1);
        if (alpha <= 0) continue;
        this.#add(particle, preset.config.tintFill ? COVER : OWN, particle.tint & 0xffffff, alpha);
        if (preset.config.tintFill) this.#add(particle, LEFTOVER, 0xffffff, 1);
      }
    }
    for (let index = this.#used; index < before; index++) object.children[index].visible = false;
    place(object, node, node.zoom, node.zoom);
    object.tint = node.tint;
    return this.#emitter.blend;
  }

  /** @type {(particle: any, look: import('./pixi-textures.js').Look, tint: number, alpha: number) => void} */
  #add(particle, look, tint, alpha) {
    const sprite = this.object.children[this.#used++] ?? this.object.addChild(new Sprite());
    const { w, h, width, height } = particle.frame;
    sprite.texture = this.#host.textures.of(particle.frame, look);
    // Phaser centres the trimmed pixels and ignores where they lay. It rounds down only untrimmed halves.
    if (w === width && h === height) sprite.anchor.set((w >> 1) / w, (h >> 1) / h);
    else sprite.anchor.set(0.5);
    sprite.position.set(particle.x, particle.y);
    sprite.scale.set(particle.scaleX, particle.scaleY);
    sprite.rotation = particle.rotation;
    if (sprite.tint !== tint) sprite.tint = tint;
    sprite.alpha = alpha;
    sprite.visible = true;
  }

  destroy() {
    this.#emitter.destroy();
    this.object.destroy({ children: true });
  }
}
