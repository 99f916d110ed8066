// What every engine's page shares. Its globals are there for the scripts that tests run.
//
// An engine's module exports `boot(options)`, which gives:
//   module    the runtime's file for it, such as 'phaser.js'
//   target    what its `createShow` takes first
//   options   any that it needs
//   prepare(width, height, ground)   the canvas's size, and the colour behind the show as 0xRRGGBB
//   render()  draws one frame, and returns the canvas

export async function open({ page, ...options }) {
  window.engine = await (await import(`/pages/${page}`)).boot(options);
}

/** The runtime as the pack in that folder has it. */
window.runtimeOf = (pack) => import(`/${pack}/runtime/${engine.module}`);

window.openPack = async (pack, options) =>
  (await runtimeOf(pack)).createShow(engine.target, `/${pack}/show.json`, { ...engine.options, ...options });

window.loadScript = (src) =>
  new Promise((loaded) => (document.head.appendChild(Object.assign(document.createElement('script'), { src })).onload = loaded));

let upturned = new Uint8Array();

/** Renders a frame, and gives its ImageData. */
window.pixels = () => {
  const canvas = engine.render();
  const { width, height } = canvas;
  const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
  if (!gl) return canvas.getContext('2d').getImageData(0, 0, width, height);
  const [image, row] = [new ImageData(width, height), 4 * width];
  if (upturned.length !== image.data.length) upturned = new Uint8Array(image.data.length);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upturned);
  for (let y = 0; y < height; y++) image.data.set(upturned.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return image;
};

/** The squared error of a frame against the studio's, which is bare ground outside its box. */
function errors({ data, width }, expected, [left, top, columns, rows], ground) {
  const [r, g, b] = [ground >> 16, (ground >> 8) & 255, ground & 255];
  const bare = new Int32Array(Uint8Array.of(r, g, b, 255).buffer)[0];
  let [inside, outside] = [0, 0];
  const words = new Int32Array(data.buffer);
  for (let row = 0, from = 0; row < rows; row++) {
    const first = (top + row) * width + left;
    for (let at = 4 * first; at < 4 * (first + columns); at += 4, from += 3) {
      const red = data[at] - expected[from];
      const green = data[at + 1] - expected[from + 1];
      const blue = data[at + 2] - expected[from + 2];
      inside += red * red + green * green + blue * blue;
    }
    words.fill(bare, first, first + columns);
  }
  for (let at = 0; at < words.length; at++) {
    if (words[at] === bare) continue;
    outside += (data[4 * at] - r) ** 2 + (data[4 * at + 1] - g) ** 2 + (data[4 * at + 2] - b) ** 2;
  }
  return inside + outside;
}

function asPng(image) {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d', { willReadFrequently: true }).putImageData(image, 0, 0);
  return canvas.toDataURL().split(',')[1];
}

/** Decibels over the studio's own box, to which anything drawn outside it is charged too. */
window.judge = async ({ file, box, ground }) => {
  const expected = new Uint8Array(await (await fetch(`/${file}`)).arrayBuffer());
  const decibels = 10 * Math.log10((255 ** 2 * expected.length) / Math.max(errors(pixels(), expected, box, ground), 1));
  return { decibels, picture: decibels < 32 ? asPng(pixels()) : null };
};

const shows = {};

/** Plays a clip by uneven steps, and judges it at each of its moments. */
window.playClip = async ({ pack, clip, parameters, seed, orientation, size, moments }) => {
  const show = (shows[pack] ??= await openPack(pack, { muted: true }));
  engine.prepare(...size, moments[0].ground);
  show.orientation = orientation;
  const run = show.play(clip, parameters, { seed });
  const results = [];
  for (const moment of moments) {
    for (const ms of moment.steps) show.update(ms);
    results.push(await judge(moment));
  }
  run.stop();
  show.update(0);
  return results;
};
