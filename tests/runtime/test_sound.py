"""The built-in player, on Chromium's own Web Audio and the pack's own files."""

import numpy as np

from studio.audio.samples import SAMPLE_RATE
from studio.project.media import Media
from tests.runtime.engines import run_in_engine
from tests.samples import sample, sample_root

# An offline context renders what the speakers would have been given.
HEAR = """async ({ rate, key, how, fadeOutMs }) => {
  const { webAudio } = await import('/cards/runtime/sound.js');
  const base = new URL('/cards/show.json', location);
  const context = Object.assign(new OfflineAudioContext(2, rate / 2, rate), { close() {} });
  Object.defineProperty(context, 'state', { value: 'running' });
  window.AudioContext = function () { return context; };
  const [player, { sounds }] = [webAudio(), await (await fetch(base)).json()];
  const lost = { files: ['lost.m4a', 'lost.mp3'] };
  const failure = await player.load({ sounds: { lost } }, base).catch(String);
  await player.load({ sounds: { [key]: sounds[key] } }, base);
  player.play(key, how).stop(fadeOutMs);
  const samples = [...(await context.startRendering()).getChannelData(0)];
  player.destroy();
  return { failure, samples };
}"""


def test_it_plays_the_studios_samples_with_their_gain_and_fades(site):
    how = {"gain": 0.5, "loop": True, "fadeInMs": 100, "lateMs": 0}
    call = {"rate": SAMPLE_RATE, "key": "ramp_loop", "how": how, "fadeOutMs": 400}
    (found,) = run_in_engine("phaser3", site.folder, [(HEAR, call)])
    seconds = np.arange(SAMPLE_RATE // 2) / SAMPLE_RATE
    own = Media(sample_root(), sample().assets.assets).sound("ramp_loop")[: len(seconds), 0]
    expected = own * 0.5 * (seconds / 0.1).clip(0, 1) * (1 - seconds / 0.4).clip(0, 1)
    assert np.sum((found["samples"] - expected) ** 2) < np.sum(expected**2) / 100
    assert "lost.m4a" in found["failure"]
