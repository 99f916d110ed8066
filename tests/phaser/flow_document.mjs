// Draws `charts` with real Mermaid, prints the page at `url` on `papers`, or clicks its `states` and `tags`.
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const job = await json(process.stdin);
const browser = await chromium.launch({ executablePath: job.chromium });

async function draw(page) {
  await page.addScriptTag({ path: fileURLToPath(new URL('node_modules/mermaid/dist/mermaid.min.js', import.meta.url)) });
  return page.evaluate(async (charts) => {
    const drawn = [];
    for (const text of charts) {
      document.body.innerHTML = (await mermaid.render(`chart${drawn.length}`, text)).svg;
      const all = (selector) => [...document.querySelectorAll(selector)];
      drawn.push({
        nodes: all('.node').length,
        edges: all('.flowchart-link').length,
        labels: all('span.edgeLabel').map((each) => each.textContent),
        elements: all('.edgeLabel :is(a, img, b, em, strong, script)').length,
      });
    }
    return drawn;
  }, job.charts);
}

async function click(page) {
  const requests = [], errors = [], opened = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(job.url);
  for (const state of job.states) {
    await page.click(`.chart a[data-state="${state}"]`);
    await page.waitForFunction(() =>
      [...document.querySelectorAll('dialog[open] :is(img, video)')].every((each) => each.naturalWidth || each.videoWidth));
    opened.push(await page.$eval('dialog[open]', (dialog) => ({
      text: dialog.innerText,
      media: [...dialog.querySelectorAll('img, video')].map((each) => each.src),
      links: [...dialog.querySelectorAll('figure a')].map((each) => each.href),
    })));
    await page.keyboard.press('Escape');
  }
  const tagged = [];
  for (const tag of job.tags ?? []) {
    await page.click(`.chart a[data-tag="${tag}"]`);
    tagged.push(await page.evaluate(() => document.querySelector('dialog[open] h3')?.innerText ?? document.querySelector(':target')?.id));
    await page.keyboard.press('Escape');
  }
  return { tagged, requests, errors, opened, title: await page.innerText('h1') };
}

async function print(page) {
  await page.goto(job.url);
  for (const [format, path] of Object.entries(job.papers)) await page.pdf({ format, path });
  await page.setViewportSize({ width: 390, height: 720 });
  return page.evaluate(() => ({
    phoneWidth: document.documentElement.scrollWidth,
    phoneContents: [...document.querySelectorAll('nav a')].filter((each) => each.checkVisibility()).length,
  }));
}

try {
  const page = await browser.newPage({ offline: true });
  process.stdout.write(JSON.stringify(await (job.charts ? draw : job.papers ? print : click)(page)));
} finally {
  await browser.close();
}
