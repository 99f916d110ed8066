// A Phaser game whose loop is stopped, with Phaser as a module or as a global.

async function load(name, isGlobal) {
  if (!isGlobal) return import(`/node_modules/${name}/dist/phaser.esm.min.js`);
  await loadScript(`/node_modules/${name}/dist/phaser.min.js`);
  return window.Phaser;
}

export async function boot({ name, renderer = 'WEBGL', isGlobal = false, plugin }) {
  const Phaser = await load(name, isGlobal);
  if (!isGlobal) delete window.Phaser;
  if (plugin) await loadScript(`/node_modules/${plugin}`);
  const plugins = { scene: plugin ? [{ key: 'spine', plugin: spine.SpinePlugin, mapping: 'spine' }] : [] };
  const scene = await new Promise((created) => {
    const scene = { key: 'game', create() { created(this); } };
    new Phaser.Game({ type: Phaser[renderer], width: 1280, height: 720, banner: false, audio: { noAudio: true }, plugins, scene });
  });
  const { game } = scene;
  await new Promise((started) => setTimeout(started));
  game.loop.stop();
  let clock = 0;
  return {
    module: 'phaser.js',
    target: scene,
    prepare(width, height, ground = 0) {
      game.config.backgroundColor.setTo(ground >> 16, (ground >> 8) & 255, ground & 255);
      if (game.canvas.width !== width || game.canvas.height !== height) game.scale.resize(width, height);
    },
    render() {
      game.step((clock += 16), 16);
      return game.canvas;
    },
  };
}
