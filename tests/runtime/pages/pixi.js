// A Pixi application whose ticker is stopped.
import * as PIXI from 'pixi.js';

export async function boot({ resolution = 1, plugin }) {
  // As it is imported, the plug-in adds itself to the renderers that are still to be made.
  const options = plugin && { spine: await import(`/node_modules/${plugin}`) };
  const app = new PIXI.Application();
  await app.init({ width: 1280, height: 720, resolution, autoStart: false, preference: 'webgl' });
  return {
    module: 'pixi.js',
    target: app.stage.addChild(new PIXI.Container()),
    options,
    PIXI,
    app,
    prepare(width, height, ground = 0) {
      app.renderer.background.color = ground;
      if (app.screen.width !== width || app.screen.height !== height) app.renderer.resize(width, height);
    },
    render() {
      app.render();
      return app.canvas;
    },
  };
}
