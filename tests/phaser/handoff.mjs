// Opens the page at `url` with no network, and does the `steps`, each a name from below and its arguments.
// The answer has what each step returned. With a `profile`, the browser's storage outlives the run.
// `browser` has further options for Playwright, such as a phone's.
import { json } from 'node:stream/consumers';
import { chromium } from 'playwright-core';

const job = await json(process.stdin);
const browser = await chromium.launchPersistentContext(job.profile ?? '', {
  executablePath: job.chromium, offline: true, viewport: { width: 1366, height: 700 }, ...job.browser,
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
  open: (url) => page.goto(url).then(() => null),
  tap: (selector) => page.tap(selector),
  double: (selector) => page.dblclick(selector, { delay: 30 }),
  choose: (selector, value) => page.focus(selector).then(() => page.selectOption(selector, value)).then(() => null),
  resize: (width, height) => page.setViewportSize({ width, height }),
  texts: (selector) => page.locator(selector).allInnerTexts(),
  box: (selector) => settled().then(() => page.locator(selector).boundingBox()),
  picture: (path) => settled().then(() => page.screenshot({ path })).then(() => null),
  // Those of the `selectors` that cannot be seen whole without scrolling.
  unseen: (...selectors) => page.evaluate((all) => all.filter((selector) => {
    const element = document.querySelector(selector), { left, top, right, bottom } = element.getBoundingClientRect();
    const middle = (left + right) / 2, edges = [[middle, top + 2], [middle, bottom - 2], [right - 2, (top + bottom) / 2]];
    return !edges.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  }), selectors),
  // Through points that run from 0 to 1 across the element, with a finger if the screen takes one.
  async drag(selector, ...points) {
    const { x, y, width, height } = await steps.box(selector);
    const [first, ...rest] = points.map(([across, down]) => ({ x: x + across * width, y: y + down * height }));
    if (job.browser?.hasTouch) {
      const session = await browser.newCDPSession(page);
      const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
      await touch('touchStart', first);
      for (const point of rest) await touch('touchMove', point);
      await touch('touchEnd');
    } else {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(point.x, point.y);
      await page.mouse.up();
    }
  },
  // The colour of a canvas at such a point, with its alpha.
  ink: (selector, across, down) => settled().then(() => page.$eval(selector, async (canvas, [x, y]) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return [...canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data];
  }, [across, down])),
  async save(path, selector = '#save') {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click(selector)]);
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
