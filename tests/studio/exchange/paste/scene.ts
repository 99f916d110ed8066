import Phaser from 'phaser';
import { SPARK_TINT } from './palette';

const Tuning = { coins: { life: 2_400, rate: 30 }, floor: 640 } as const;
enum Keys { Coins = 'coins', Spin = 'spin' }

export default class WinScene extends Phaser.Scene {
  private static readonly PULL = 2 ** 10;
  private readonly spread: number = Phaser.Math.RadToDeg(Math.PI / 6);
  private coins!: Phaser.GameObjects.Particles.ParticleEmitter;

  create(): void {
    const { width } = this.scale;
    const { life, rate: perSecond } = Tuning.coins;
    this.anims.create({
      key: Keys.Spin,
      frames: this.anims.generateFrameNames(Keys.Coins, { prefix: 'gold_', start: 1, end: 3, zeroPad: 2 }),
      frameRate: 20,
      repeat: -1,
    });
    const config: Phaser.Types.GameObjects.Particles.ParticleEmitterConfig = {
      anim: Keys.Spin,
      lifespan: life,
      frequency: 900 / perSecond,
      angle: { min: -90 - Math.round(this.spread), max: -90 + Math.round(this.spread) },
      alpha: { start: 1, end: 0, ease: Phaser.Math.Easing.Quadratic.In },
      gravityY: WinScene.PULL,
    };
    this.coins = this.add.particles(width / 2, 300, Keys.Coins, config).setDepth(22);
    this.coins.createGravityWell({ x: 0, y: -200, power: 1.5 });
    this.coins.addDeathZone(new Phaser.Geom.Rectangle(0, Tuning.floor, 1280, 80));
    this.tweens.add({ targets: this.coins, alpha: 0, duration: 300 });
  }

  sparkle(x: number, y: number): void {
    const config = { frame: Phaser.Utils.Array.NumberArray(1, 3, 's'), tint: SPARK_TINT, emitting: false };
    const sparks = this.add.particles(x, y, 'sparks', config);
    this.input.on('pointerdown', () => sparks.explode(24));
  }
}
