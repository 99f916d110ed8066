"""Finding the game in a recording of a whole screen."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from studio.build_comparison.expected import MARGIN, Expected
from studio.build_comparison.screen_recording import ScreenRecording
from studio.build_comparison.thumbnails import (
    Box,
    Floats,
    Indexes,
    Seconds,
    Thumbnails,
    size_of,
    size_with_area,
)

_TEMPLATES, _SAMPLES, _SURVEYED, _FRAMES = 3, 6, 100, 80
_SEARCH_AREA = 56 * 32
_SHARES = 0.955 ** np.arange(28)
"""Of the largest size at which the game would fit the screen: down to under a third."""
_TRIED, _SURE = 3, 0.65
_LEAST_LIKENESS, _LEAST_OF_A_CLIP = 0.45, 0.3


class Place(NamedTuple):
    box: Box
    likeness: float
    """The correlation of the fine detail, in the two frames that are most alike."""
    gain: Floats
    lift: Floats
    """With `gain`, gives each colour of the recording the reference's level."""

    def corrected(self, crops: Thumbnails) -> Thumbnails:
        levels = np.clip(np.arange(256)[:, None] * self.gain + self.lift + 0.5, 0, 255).astype(np.uint8)
        return np.stack([levels[:, colour][crops[..., colour]] for colour in range(3)], axis=-1)


class _Frames(NamedTuple):
    pictures: Thumbnails
    details: Floats


def locate(expected: Expected, recording: ScreenRecording) -> Place | None:
    surveyed = recording.every(max(recording.length / _SURVEYED, 0.2))
    screens = recording.cropped(surveyed, (0, 0, *recording.size), (32, 18))
    samples = [recording.picture(surveyed[each]) for each in _typical(screens, _SAMPLES)]
    step = len(expected.frames) // _FRAMES + 1
    frames = _Frames(expected.frames[::step], _details(expected.frames[::step]))
    chosen = _typical(expected.coarse[MARGIN:-MARGIN:step], _TEMPLATES)
    templates = [Image.fromarray(frames.pictures[each]) for each in chosen]
    guesses = [*_guesses(templates, samples), (0, 0, *recording.size)]
    best = max((_settled(box, samples, frames) for box in guesses), key=lambda place: place.likeness)
    crops = recording.cropped(surveyed, best.box, size_of(frames.pictures))
    closest = np.argsort((_details(crops) @ frames.details.T).max(axis=1))[-3:]
    best = _settled(best.box, [recording.picture(surveyed[each]) for each in closest], frames)
    return (
        best if best.likeness >= (_LEAST_LIKENESS if expected.cover is None else _LEAST_OF_A_CLIP) else None
    )


def with_backdrop(expected: Expected, recording: ScreenRecording, place: Place) -> tuple[Expected, Place]:
    """For a clip alone: over what the game shows shortly before it."""
    surveyed = recording.every(max(recording.length / (4 * _SURVEYED), 0.2))
    crops = recording.cropped(surveyed, place.box, size_of(expected.frames))
    frames = expected.frames[:: len(expected.frames) // _FRAMES + 1]
    likenesses = (_details(crops) @ _details(frames).T).max(axis=1)
    peak = int(likenesses.argmax())
    without = np.flatnonzero(likenesses < np.interp(0.25, (0, 1), (likenesses.min(), likenesses.max())))
    earlier = without[without < peak]
    # The last without it may already hold the start of a fade.
    chosen = earlier[-3:][0] if len(earlier) else next(iter(without), None)
    if chosen is None or likenesses[chosen] > likenesses[peak] / 2:
        return expected, place
    return expected.over(crops[chosen]), place._replace(
        gain=np.ones(3, np.float32), lift=np.zeros(3, np.float32)
    )


def _typical(pictures: Thumbnails, count: int) -> Indexes:
    """A few that stand for all, chosen one by one so that the rest are as near to one as can be."""
    rows = pictures.reshape(len(pictures), -1).astype(np.float32)
    rows -= rows.mean(axis=0)
    products = rows @ rows.T
    apart = np.sqrt(np.maximum(products.diagonal() + products.diagonal()[:, None] - 2 * products, 0))
    chosen, nearest = [], np.full(len(rows), np.inf)
    for _ in range(count):
        chosen.append(int(np.minimum(apart, nearest).sum(axis=1).argmin()))
        nearest = np.minimum(nearest, apart[chosen[-1]])
    return np.unique(chosen)


def _detail(picture: Image.Image) -> Floats:
    """Edges, all of about one strength, so that a browser's own do not outweigh the game's."""
    grey = picture.convert("L")
    edges = np.asarray(grey, np.float32) - np.asarray(grey.filter(ImageFilter.BoxBlur(2)), np.float32)
    return np.tanh(edges / 12)


def _unit(rows: Floats) -> Floats:
    unit: Floats = rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1)
    return unit


def _details(pictures: Thumbnails) -> Floats:
    """The product of two is their likeness."""
    return _unit(np.stack([_detail(Image.fromarray(each)).ravel() for each in pictures]))


def _guesses(templates: list[Image.Image], samples: list[Image.Image]) -> list[Box]:
    """The best places at the best few sizes, by normalised cross-correlation."""
    width, height = size_with_area(templates[0].width / templates[0].height, _SEARCH_AREA)
    details = np.stack([_detail(each.resize((width, height), Image.Resampling.BOX)) for each in templates])
    details = _unit(details.reshape(len(details), -1)).reshape(details.shape)
    greys, (across, down) = [each.convert("L") for each in samples], samples[0].size
    found: list[tuple[float, Box]] = []
    for share in _SHARES:
        zoom = max(width / across, height / down) / share
        size = max(round(across * zoom), width), max(round(down * zoom), height)
        screens = np.stack([_detail(each.resize(size, Image.Resampling.BOX)) for each in greys])
        shape = -(-size[1] // 16) * 16, -(-size[0] // 16) * 16
        spectra = np.fft.rfft2(screens, shape)[:, None] * np.fft.rfft2(details, shape).conj()
        scores = np.fft.irfft2(spectra, shape)[..., : size[1] - height + 1, : size[0] - width + 1]
        sums = np.pad((screens**2).cumsum(1).cumsum(2), ((0, 0), (1, 0), (1, 0)))
        rows = sums[:, height:] - sums[:, :-height]
        energy = rows[:, :, width:] - rows[:, :, :-width]
        scores = (scores.max(axis=1) / np.sqrt(np.maximum(energy, 0) + 10)).max(axis=0)
        top, left = (int(each) for each in np.unravel_index(scores.argmax(), scores.shape))
        x, y = across / size[0], down / size[1]
        found.append((float(scores.max()), (left * x, top * y, (left + width) * x, (top + height) * y)))
        if max(found)[0] >= max(_SURE, found[-1][0] + 0.2):
            break
    return [box for _, box in sorted(found, reverse=True)[:_TRIED]]


def _settled(box: Box, samples: list[Image.Image], frames: _Frames) -> Place:
    """A rough box made exact, on the sample and the frame that are most alike."""
    size = size_of(frames.pictures)
    box = _within(np.array(box), samples[0].size)
    crops = np.stack([np.asarray(each.resize(size, Image.Resampling.HAMMING, box)) for each in samples])
    likenesses = _details(crops) @ frames.details.T
    sample, frame = (int(each) for each in np.unravel_index(likenesses.argmax(), likenesses.shape))
    for blur in (2, 2, 2, 1, 1, 1, 0.5, 0.5):
        box = _nudged(box, samples[sample], Image.fromarray(frames.pictures[frame]), blur)
    crop = np.asarray(samples[sample].resize(size, Image.Resampling.HAMMING, box))
    likeness = float(_details(crop[None])[0] @ frames.details[frame])
    return Place(box, likeness, *_levels(crop, frames.pictures[frame]))


def _nudged(box: Box, screen: Image.Image, frame: Image.Image, blur: float) -> Box:
    """One step of Lucas and Kanade's method. Pixels that differ much, such as particles, count for little."""
    crop = screen.resize(frame.size, Image.Resampling.HAMMING, box)
    ours, theirs = (
        np.asarray(each.convert("L").filter(ImageFilter.GaussianBlur(blur)), np.float64)
        for each in (crop, frame)
    )
    down, across = np.gradient(theirs)
    y, x = np.meshgrid(*(np.linspace(0, 1, side) for side in ours.shape), indexing="ij")
    effects = [across * (1 - x), down * (1 - y), across * x, down * y, ours, np.ones_like(ours)]
    terms = np.stack([each[2:-2, 2:-2].ravel() for each in effects], axis=1)
    wanted = (theirs - ours)[2:-2, 2:-2].ravel()
    weights = 1 / np.hypot(1, (wanted - np.median(wanted)) / 10)
    step = _fit(terms, wanted, weights)[:4]
    pixel = np.tile([(box[2] - box[0]) / frame.width, (box[3] - box[1]) / frame.height], 2)
    return _within(np.array(box) + np.clip(step, -2, 2) * pixel, screen.size)


def _fit(terms: Seconds, wanted: Seconds, weights: Seconds) -> Seconds:
    """Least squares. `einsum` keeps so small a job away from a pool of threads."""
    weighed = terms * (weights**2)[:, None]
    normal = np.einsum("pi,pj->ij", weighed, terms) + 1e-3 * np.eye(terms.shape[1])
    return np.linalg.solve(normal, np.einsum("pi,p->i", weighed, wanted)).astype(np.float64)


def _within(edges: Floats, size: tuple[int, int]) -> Box:
    left, top = np.clip(edges[:2], 0, np.array(size) - 4)
    right, bottom = np.clip(edges[2:], (left + 4, top + 4), size)
    return float(left), float(top), float(right), float(bottom)


def _levels(crop: Thumbnails, frame: Thumbnails) -> tuple[Floats, Floats]:
    """A recorder often gets a colour range or a matrix wrong."""
    gains, lifts = np.ones(3, np.float32), np.zeros(3, np.float32)
    blurred = (Image.fromarray(each).filter(ImageFilter.BoxBlur(2)) for each in (crop, frame))
    ours, theirs = (np.asarray(each, np.float64).reshape(-1, 3) for each in blurred)
    for colour in range(3):
        terms = np.stack([ours[:, colour] / 128, np.ones(len(ours))], axis=1)
        wanted, fit = theirs[:, colour] - ours[:, colour], np.zeros(2)
        for _ in range(4):
            weights = 1 / (1 + ((wanted - terms @ fit) / 12) ** 2)
            fit = _fit(terms, wanted, weights)
        gains[colour], lifts[colour] = np.clip(1 + fit[0] / 128, 0.7, 1.4), np.clip(fit[1], -40, 40)
    return gains, lifts
