// Reads one job as JSON from standard input, runs it in a served page, and writes its results as JSON.
import { json } from 'node:stream/consumers';
import { chromium } from 'playwright-core';

const job = await json(process.stdin);
const browser = await chromium.launch({ executablePath: job.chromium, args: ['--enable-unsafe-swiftshader'] });
try {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.goto(job.url);
  await page.evaluate(async (engine) => (await import('/pages/page.js')).open(engine), job.engine);
  const results = [];
  for (const [script, input] of job.calls) results.push(await page.evaluate(`(${script})(${JSON.stringify(input)})`));
  if (errors.length) throw new Error(errors.join('\n'));
  process.stdout.write(JSON.stringify(results));
} finally {
  await browser.close();
}
