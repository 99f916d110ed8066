"""A skeleton with its atlas, ready to be posed."""

import json
import weakref
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from studio.art.image_files import read_images
from studio.art.limits import refuse_more
from studio.art.picture import Picture, Sheet
from studio.base.errors import InputError
from studio.base.model import validate
from studio.base.time import SECOND, from_ms
from studio.particles.raster.mesh import Mesh
from studio.skeletons.facts import LONGEST_MS, MOST_NAMES, Box, Facts, event_name
from studio.skeletons.files import Page, atlas_digest, atlas_files, digest_of, read_atlas, read_skeleton
from studio.skeletons.runtimes import NoRuntimeError, sandbox_for
from studio.skeletons.stance import Stance, Stint

if TYPE_CHECKING:
    from studio.skeletons.sandbox import Sandbox

_KEPT_POSES = 24
_TRIED_AT = (0.25, 0.5, 0.75, 1)
_LONGEST_TRIAL_MS = 4000
"""Physics is stepped from the start, so a later pose costs more."""

_numbers = count()
_gone: "weakref.WeakKeyDictionary[Sandbox, deque[int]]" = weakref.WeakKeyDictionary()
_sheets: weakref.WeakValueDictionary[str, Sheet] = weakref.WeakValueDictionary()
"""A game's symbols are many skeletons with one atlas."""


class Pose(NamedTuple):
    mesh: Mesh
    bones: NDArray[np.float32]
    """For each: where its x and y point, with y downwards, and its place."""
    slots: NDArray[np.float32]
    """For each: its bone's number, and its alpha."""

    @property
    def box(self) -> Box | None:
        return _box([self])


class Rig:
    def __init__(self, path: Path, atlas: Path) -> None:
        """With the runtime at hand, this finds whatever that would refuse."""
        self.path = path
        self._content, self.version = read_skeleton(path)
        self._atlas, self.pages = read_atlas(atlas)
        self.sheet, self.digest = _sheet_of(atlas, self.pages), digest_of(path, atlas)
        self.sandbox = sandbox_for(self.version)
        self.obstacle: InputError | None = None if self.sandbox else NoRuntimeError(self.version, path)
        """Why it cannot be posed."""
        self.number, self._loaded_in = next(_numbers), -1
        self.poses: LRUCache[Stance, Pose] = LRUCache(_KEPT_POSES)
        if self.sandbox:
            weakref.finalize(self, _gone.setdefault(self.sandbox, deque()).append, self.number)
            self.load()

    def load(self) -> None:
        assert self.sandbox
        with self.sandbox.lock:
            if self._loaded_in != self.sandbox.generation:
                content, waiting = self._content, _gone[self.sandbox]
                gone = [waiting.popleft() for _ in range(len(waiting))]
                sizes = [(page.width, page.height) for page in self.sheet.frames.values()]
                text = content if isinstance(content, str) else content.decode("latin-1")
                self.ask("load", self.number, gone, self._atlas, sizes, text, text is not content)
                self._loaded_in = self.sandbox.generation

    def ask(self, function: str, *arguments: object) -> object:
        """After one failure it is not posed again."""
        from studio.skeletons.sandbox import ScriptError

        assert self.sandbox
        try:
            return self.sandbox.call(function, *arguments)
        except ScriptError as error:
            self.obstacle = InputError(f"Spine {self.version} cannot play it: {error}", self.path)
            raise self.obstacle from None

    @cached_property
    def facts(self) -> Facts:
        """Each animation is tried at several times, so one that cannot be played is found here."""
        try:
            return self._described()
        except InputError as error:
            self.obstacle = error
            raise

    def _described(self) -> Facts:
        if self.obstacle:
            raise self.obstacle
        assert self.sandbox
        with self.sandbox.lock:
            self.load()
            told = json.loads(str(self.ask("describe", self.number)))
        for what in ("animations", "bones", "slots", "skins"):
            refuse_more(len(told[what]), MOST_NAMES, what, self.path)
        animations = {}
        for name, seconds, keyed in told["animations"]:
            if not 0 <= (ms := round(1000 * (-1 if seconds is None else seconds), 3)) <= LONGEST_MS:
                cause = f"its animation {name!r} does not end within {LONGEST_MS // 60_000} minutes"
                raise InputError(cause, self.path)
            events: dict[str, list[float]] = {}
            for event, time in keyed:
                events.setdefault(event_name(event), []).append(round(1000 * (time or 0), 3))
            times = {from_ms(min(ms, _LONGEST_TRIAL_MS) * share) for share in _TRIED_AT}
            tried = posed([(self, Stance("", time, (Stint(0, 0, name),))) for time in sorted(times)])
            animations[name] = {"ms": ms, "box": _box(tried), "events": events}
        told |= {"animations": animations, "box": _box(posed([(self, Stance("", 0))]))}
        told["events"] = [*dict.fromkeys(map(event_name, told["events"]))]
        return validate(Facts, told | {"version": self.version, "digest": self.digest}, self.path)

    @property
    def is_blocky(self) -> bool:
        return all(page.is_blocky for page in self.pages)


def posed(wanted: Sequence[tuple[Rig, Stance]]) -> list[Pose]:
    """A call costs more than a pose does, so there is one for all that share a runtime."""
    found: dict[tuple[Rig, Stance], Pose | None] = dict.fromkeys(wanted)
    for rig, _ in found:
        if rig.obstacle:
            raise rig.obstacle
    for sandbox in filter(None, {rig.sandbox for rig, _ in found}):
        with sandbox.lock:
            own = [each for each in found if each[0].sandbox is sandbox]
            found |= {(rig, stance): rig.poses.get(stance) for rig, stance in own}
            lacking = [each for each in own if found[each] is None]
            for (rig, stance), new in zip(lacking, _asked(lacking), strict=True):
                found[rig, stance] = rig.poses[stance] = new
    return [pose for each in wanted if (pose := found[each])]


def _asked(wanted: Sequence[tuple[Rig, Stance]]) -> Iterator[Pose]:
    if not wanted:
        return
    for rig, _ in wanted:
        rig.load()
    first, is_alone = wanted[0][0], all(rig is wanted[0][0] for rig, _ in wanted)
    try:
        answer = first.ask("pose", *((rig.number, *_in_seconds(stance)) for rig, stance in wanted))
    except InputError:
        if is_alone:
            raise
        first.obstacle = None  # Any of them may be to blame.
        yield from (pose for each in wanted for pose in _asked([each]))
        return
    assert isinstance(answer, memoryview)
    numbers, at = np.frombuffer(answer, np.float32).copy(), 0
    for rig, _ in wanted:
        tables = []
        counts, at = numbers[at : at + 4].tolist(), at + 4
        for rows, columns in zip(map(int, counts), (12, 10, 6, 2), strict=True):
            tables.append(numbers[at : (at := at + rows * columns)].reshape(rows, columns))
        yield Pose(Mesh(tables[0], tables[1], rig.is_blocky), *tables[2:])


def _in_seconds(stance: Stance) -> tuple[object, ...]:
    stints = [
        each._asdict() | {"start": each.start / SECOND, "mix": each.mix / SECOND} for each in stance.stints
    ]
    return stance.skin, stints, stance.time / SECOND


def _box(poses: Iterable[Pose]) -> Box | None:
    """Glows reach far beyond a thing, so they count only where there is nothing else."""
    meshes = [pose.mesh for pose in poses]
    for solid in (True, False):
        points = np.concatenate([mesh.points(solid) for mesh in meshes])
        if len(points := points[np.all(np.abs(points) < 10**6, axis=1)]):
            (left, top), (width, height) = points.min(axis=0), np.ptp(points, axis=0)
            return round(left), round(top), max(round(width), 1), max(round(height), 1)
    return None


def _sheet_of(atlas: Path, pages: Sequence[Page]) -> Sheet:
    """The pages as frames."""
    if (sheet := _sheets.get(key := atlas_digest(atlas))) is None:
        files = atlas_files(atlas)[1:]
        ready = {file for file, page in zip(files, pages, strict=True) if page.is_premultiplied}
        images = enumerate(read_images(files, atlas, ready))
        sheet = _sheets[key] = Sheet(
            {str(at): Picture(each, each.shape[1], each.shape[0]) for at, each in images}
        )
    return sheet
