// Keeps Chromium open. Each line of standard input is a function of the page, as JSON, and is answered in JSON.
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const browser = await chromium.launch({ executablePath: process.argv[2], args: ['--enable-unsafe-swiftshader'] });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  for await (const line of createInterface({ input: process.stdin })) {
    const [script, input] = JSON.parse(line);
    const result = await (0, eval)(`(${script})`)(page, input).catch((error) => void errors.push(error.stack));
    console.log(JSON.stringify({ result: result ?? null, errors: errors.splice(0) }));
  }
} finally {
  await browser.close();
}
