// The example in Pixi 8.
import { Application } from 'pixi.js';
import * as spine from 'spine';
import { createShow } from '../runtime/pixi.js';
import { addControls } from './controls.js';

async function start() {
  const app = new Application();
  await app.init({ width: 1280, height: 720 });
  document.getElementById('stage')?.append(app.canvas);

  const show = await createShow(app.stage, '../show.json', { spine });
  app.ticker.add((ticker) => show.update(ticker.elapsedMS));
  addControls(show, (width, height) => app.renderer.resize(width, height));
}

start();
