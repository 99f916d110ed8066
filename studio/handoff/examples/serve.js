// `npm start`: bundles the game for each engine, and serves the pack to this computer alone.
import { context } from 'esbuild';
import { existsSync, readFileSync } from 'node:fs';

const GAMES = {
  phaser3: { entryPoints: ['phaser-game.js'], alias: {} },
  phaser4: { entryPoints: ['phaser-game.js'], alias: { phaser: 'phaser4' } },
  pixi: { entryPoints: ['pixi-game.js'], alias: {} },
};
/** Spine's, in a pack that has skeletons. */
const plugins = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).optionalDependencies ?? {});

for (const [name, options] of Object.entries(GAMES)) {
  const plugin = plugins.find((each) => each.startsWith(`spine-${name}-`) && existsSync(`node_modules/${each}`));
  const game = await context({
    ...options,
    alias: { ...options.alias, spine: plugin ?? './no-spine.js' },
    // The runtime lies outside this folder, and takes its engine from here.
    nodePaths: ['node_modules'],
    outfile: `built/${name}.js`,
    bundle: true,
    format: 'esm',
  });
  await game.rebuild();
  await game.watch();
}
const { port } = await (await context({})).serve({ host: '127.0.0.1', servedir: '..' });
console.log(`Open http://127.0.0.1:${port}/examples/ and press Ctrl+C here when you are done.`);
