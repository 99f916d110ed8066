// Spine's own WebGL runtime, played as a game plays it: forwards, in steps, with y upwards.

export async function boot({ name }) {
  await loadScript(`/node_modules/${name}/dist/iife/spine-webgl.js`);
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
  const renderer = new spine.SceneRenderer(canvas, gl);
  const isLate = !!spine.BonePose;
  const loaded = {};
  let [skeleton, ground, isPremultiplied] = [];

  /** With `straight`, an image that is not premultiplied stays so, as it does in the Spine Web Player. */
  async function load(file, atlasFile, straight) {
    const atlas = new spine.TextureAtlas(await (await fetch(atlasFile)).text());
    for (const page of atlas.pages) {
      const blob = await (await fetch(new URL(page.name, new URL(atlasFile, location.href)))).blob();
      const image = await createImageBitmap(blob, { premultiplyAlpha: page.pma || straight ? 'none' : 'premultiply' });
      page.setTexture(new spine.GLTexture(gl, image, ...(isLate ? [true] : [])));
    }
    const [got, loader] = [await fetch(file), new spine.AtlasAttachmentLoader(atlas)];
    if (!file.endsWith('.skel')) return new spine.SkeletonJson(loader).readSkeletonData(await got.json());
    return new spine.SkeletonBinary(loader).readSkeletonData(new Uint8Array(await got.arrayBuffer()));
  }

  /** `calls` are `[step, track, animation, loop, speed, mix]`, and each moment is at a step of 1/60 s. */
  window.playSpine = async ({ file, atlas, straight, skin, calls, zoom, size, moments }) => {
    const data = (loaded[[file, straight]] ??= await load(file, atlas, straight));
    const state = new spine.AnimationState(new spine.AnimationStateData(data));
    [canvas.width, canvas.height] = size;
    [skeleton, ground, isPremultiplied] = [new spine.Skeleton(data), moments[0].ground, !straight];
    if (skin) skeleton.setSkin(data.findSkin(skin));
    (skeleton.setupPose ?? skeleton.setToSetupPose).call(skeleton);
    renderer.camera.setViewport(...size);
    renderer.camera.zoom = 1 / zoom;
    const results = [];
    for (let step = 0; step <= moments.at(-1).step; step++) {
      state.update(step && 1 / 60);
      for (const [, track, animation, loop, speed, mix] of calls.filter(([at]) => at === step)) {
        state.apply(skeleton);
        if (mix && !state.tracks[track]) (state.setEmptyAnimation(track, 0), state.apply(skeleton));
        const entry = animation ? state.setAnimation(track, animation, loop) : state.setEmptyAnimation(track, mix);
        Object.assign(entry, { timeScale: speed, mixDuration: mix });
      }
      state.apply(skeleton);
      skeleton.update?.(step && 1 / 60 + 1e-10);
      skeleton.updateWorldTransform(spine.Physics?.update);
      for (const moment of moments.filter((each) => each.step === step)) results.push(await judge(moment));
    }
    return results;
  };

  return {
    render() {
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.clearColor((ground >> 16) / 255, ((ground >> 8) & 255) / 255, (ground & 255) / 255, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      renderer.begin();
      renderer.drawSkeleton(skeleton, ...(isLate ? [] : [isPremultiplied]));
      renderer.end();
      return canvas;
    },
  };
}
