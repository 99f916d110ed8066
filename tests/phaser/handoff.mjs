// Opens the page at `url` with no network, and does the `steps`, each a name from below and its arguments.
// The answer has what each step returned. With a `profile`, the browser's storage outlives the run.
import { json } from 'node:stream/consumers';
import { chromium } from 'playwright-core';

const job = await json(process.stdin);
const browser = await chromium.launchPersistentContext(job.profile ?? '', {
  executablePath: job.chromium, offline: true, viewport: { width: 1366, height: 700 },
});
const page = browser.pages()[0], requests = [], errors = [];
page.setDefaultTimeout(20000);
page.on('request', (request) => requests.push(request.url()));
page.on('requestfailed', (request) => /NOT_FOUND/.test(request.failure().errorText) && errors.push(request.url()));
page.on('pageerror', (error) => errors.push(error.message));

const settled = () => page.waitForFunction(() =>
  [...document.querySelectorAll('#screens video')].every((video) => video.readyState >= 2 && !video.seeking));
const steps = {
  click: (selector) => page.click(selector),
  fill: (selector, text) => page.fill(selector, text),
  press: (key) => page.keyboard.press(key),
  text: (selector) => page.innerText(selector),
  value: (selector) => page.inputValue(selector),
  count: (selector) => page.locator(selector).count(),
  until: (expression) => page.waitForFunction(expression).then(() => null),
  reload: () => page.reload().then(() => null),
  async save(path) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
    await download.saveAs(path);
    return download.suggestedFilename();
  },
  // Plays each to its end, and gives its length, its width and where it began.
  async play(selector) {
    const played = [];
    for (const each of await page.locator(selector).all()) {
      await each.scrollIntoViewIfNeeded();
      played.push(await each.evaluate(async (media) => {
        media.loop = false;
        await Promise.all([new Promise((done) => (media.onended = done)), media.play()]);
        return { seconds: media.duration, width: media.videoWidth, from: media.played.start(0) };
      }));
    }
    return played;
  },
  // The red of the middle of each picture that the review page shows.
  async reds() {
    await settled();
    return page.$$eval('#screens video', (videos) => videos.map((video) => {
      const context = new OffscreenCanvas(9, 9).getContext('2d');
      context.drawImage(video, 0, 0, 9, 9);
      return context.getImageData(4, 4, 1, 1).data[0];
    }));
  },
};

try {
  await page.goto(job.url);
  const results = [];
  for (const [name, ...given] of job.steps) results.push((await steps[name](...given)) ?? null);
  process.stdout.write(JSON.stringify({ results, requests, errors }));
} finally {
  await browser.close();
}
