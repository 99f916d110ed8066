"""What comes out of a timeline: its pixels and its samples, and ways to find things in them."""

import numpy as np

from studio.audio.mixer import mix
from studio.audio.samples import SAMPLE_RATE
from studio.base.time import frame_count
from studio.project.media import Media
from tests.samples import sample_root
from ui.drawing.renderer import StageRenderer


def media_of(timeline, root=None):
    return Media(root or sample_root(timeline.project.settings.template), timeline.project.assets.assets)


def renderer_of(timeline, size=None, root=None):
    return StageRenderer(
        media_of(timeline, root), timeline.size, size or (timeline.size.width, timeline.size.height)
    )


def seen(timeline, time, without=()):
    """The frame as `[row][column][R, G, B]`, leaving out some layers. It needs the `qapp` fixture."""
    nodes = [node for node in timeline.frame(time) if node.layer not in without]
    return renderer_of(timeline).render(nodes).pixels[..., 2::-1].astype(int)


def differing(one, other, by=8):
    """A mask of the pixels that visibly differ."""
    return np.abs(one - other).max(axis=2) > by


def heard(timeline):
    """The mixed samples from time 0 to the end."""
    return mix(timeline.sounds, media_of(timeline).sound, 0, frame_count(timeline.end, SAMPLE_RATE))


def times_heard_ms(samples, clip, match=0.7):
    """Where the start of `clip` is found in `samples`, by normalised cross-correlation."""
    whole, part = samples.mean(axis=1).astype(float), clip[: SAMPLE_RATE // 10].mean(axis=1).astype(float)
    size = 1 << (len(whole) + len(part)).bit_length()
    products = np.fft.irfft(np.fft.rfft(whole, size) * np.fft.rfft(part, size).conj())[
        : len(whole) - len(part)
    ]
    energy = np.concatenate([[0], np.cumsum(whole**2)])
    windows = (energy[len(part) :] - energy[: -len(part)])[: len(products)]
    scores = products / np.sqrt((np.abs(windows) + 1e-3) * (part**2).sum())
    found = []
    while scores[best := int(scores.argmax())] > match:
        found.append(best * 1000 / SAMPLE_RATE)
        scores[max(best - 2400, 0) : best + 2400] = 0
    return sorted(found)
