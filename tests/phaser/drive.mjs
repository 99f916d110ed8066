// Reads one job as JSON from standard input, runs it in Chromium, and writes its results as JSON.
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const job = await json(process.stdin);
const browser = await chromium.launch({ executablePath: job.chromium, args: ['--enable-unsafe-swiftshader'] });
try {
  const page = await browser.newPage({ offline: true });
  await page.addScriptTag({ path: beside(`node_modules/${job.package}/dist/phaser.min.js`) });
  await page.addScriptTag({ path: beside('page.js') });
  // Phaser warns of a missing frame at every birth, and relaying that is slow.
  await page.evaluate((game) => { console.warn = () => {}; return boot(game); }, job.game);
  await page.addScriptTag({ content: `window.script = ${job.script};` });
  const results = [];
  for (const input of job.inputs) {
    const run = async (text) => JSON.stringify((await script(JSON.parse(text))) ?? null);
    results.push(await page.evaluate(run, JSON.stringify(input)));
  }
  process.stdout.write(`[${results.join(',')}]`);
} finally {
  await browser.close();
}
