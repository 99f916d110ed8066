// The example in Phaser. It is the same for 3.90 and for 4.
import Phaser from 'phaser';
import { SpinePlugin } from 'spine';
import { createShow } from '../runtime/phaser.js';
import { addControls } from './controls.js';

class Example extends Phaser.Scene {
  async create() {
    const show = await createShow(this, '../show.json');
    this.events.on('update', (/** @type {number} */ _time, /** @type {number} */ delta) => show.update(delta));
    addControls(show, (width, height) => this.scale.resize(width, height));
  }
}

// On a slow machine, smoothed steps would let the picture fall behind the sound.
const fps = { smoothStep: false };
const plugins = { scene: SpinePlugin ? [{ key: 'spine', plugin: SpinePlugin, mapping: 'spine' }] : [] };
new Phaser.Game({ type: Phaser.WEBGL, parent: 'stage', width: 1280, height: 720, fps, plugins, scene: Example });
