"""A reference and a recording of its build, as two captures that a player can show together."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from studio.art.picture import Pixels
from studio.audio.samples import SAMPLE, silence
from studio.base.time import Ticks, frame_count, frame_start, from_ms, to_ms
from studio.build_comparison.thumbnails import Box
from studio.references.build_result import BuildResult
from studio.references.decoded_capture import DecodedCapture, decode_capture
from studio.references.record import Version
from studio.references.store import capture_path

_RATE = 60


def aligned_pair(
    root: Path, version: Version, result: BuildResult, video: Path, in_step: bool
) -> list[DecodedCapture]:
    """The reference, and the game in the recording. `in_step` takes out the drift, to compare only looks."""
    captured = version.captured
    assert captured
    recipe, recording = captured.recipe, decode_capture(video, sound=not in_step)
    reference = decode_capture(capture_path(root, version), recipe.fps, captured.frames)
    if recipe.strip:
        reference = _without_strip(reference, captured.size)
    offset, box = from_ms(result.offset_ms or 0), result.box or (0, 0, 1, 1)
    times, drifts = np.array(result.drift or [(0, 0)], float).T
    length = frame_start(captured.frames, recipe.fps) + (0 if in_step else max(from_ms(drifts[-1]), 0))
    edges = [frame_start(frame, _RATE) for frame in range(frame_count(length, _RATE) + 1)]

    def pixels(frame: int) -> Pixels:
        time: Ticks = (edges[frame] + edges[frame + 1]) // 2
        drift = from_ms(float(np.interp(to_ms(time), times, drifts))) if in_step else 0
        return _cropped(recording.pixels(recording.frame_at(offset + time + drift)), box)

    sound = np.concatenate([silence(max(-offset, 0) // SAMPLE), recording.sound[max(offset, 0) // SAMPLE :]])
    if len(reference.edges) == 2:
        reference = replace(reference, edges=edges[:2])  # A storyboard is one picture, which stays.
    return [reference, DecodedCapture(edges, pixels, reference.sound if in_step else sound)]


def _without_strip(capture: DecodedCapture, size: tuple[int, int]) -> DecodedCapture:
    def pixels(frame: int) -> Pixels:
        whole = capture.pixels(frame)
        return whole[: round(whole.shape[1] * size[1] / size[0])]

    return replace(capture, pixels=pixels)


def _cropped(pixels: Pixels, box: Box) -> Pixels:
    height, width, _ = pixels.shape
    left, top = min(round(box[0] * width), width - 1), min(round(box[1] * height), height - 1)
    right, bottom = max(round(box[2] * width), left + 1), max(round(box[3] * height), top + 1)
    return np.ascontiguousarray(pixels[top:bottom, left:right])
