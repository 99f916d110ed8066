"""A project whose captures are small real videos, and the page and files that go to and from a reviewer."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from studio.capture.frames import RenderedFrame
from studio.capture.video import write_video
from studio.handoff.replies import import_reply
from studio.handoff.review_page import send_for_review
from studio.project.edits import edited
from studio.references.store import load_reference
from tests.handing_off import browse
from tests.referencing import GRAVITY, new_project, recipe_of, recorded
from ui.handoff.footage import footage_of

APPROVE, OBJECT = ("click", "[value=approved]"), ("click", "[value=changes-requested]")
NEXT = ("click", "#forward")


@cache
def video(grey):
    """Two seconds, at 10 frames a second."""
    frames = [RenderedFrame(np.full((90, 160, 4), grey % 200, np.uint8), (0, 0, 160, 90))] * 20
    with TemporaryDirectory() as folder:
        path = Path(folder) / "clip.mp4"
        write_video(
            path, iter(frames), size=(160, 90), fps=10, samples=lambda _, count: np.zeros((count, 2), "f4")
        )
        return path.read_bytes()


class Reviewing:
    def __init__(self, folder):
        self.folder, self.page = folder, folder / "review.html"
        self.root, self.project = new_project(folder / "game")
        self.id = self.capture(300).id

    def capture(self, gravity, **options):
        self.project = edited(self.project, {GRAVITY: gravity})
        recipe = recipe_of(self.project, last_ms=2000)
        return recorded(self.root, self.project, recipe, video(gravity), **options)

    @property
    def reference(self):
        return load_reference(self.root, self.id)

    def send(self, *ids):
        send_for_review(self.root, self.project, self.page, footage_of, ids)

    def work(self, *steps, by="Pat", **options):
        """Each reviewer has a browser of their own. The names of saved files are left out."""
        seen = browse(self.page, ("fill", "#by", by), *steps, profile=str(self.folder / by), **options)
        return [each for each in seen if not str(each).endswith(".json")]

    def save(self, name):
        return "save", str(self.folder / f"{name}.json")

    def take(self, name):
        imported = import_reply(self.root, self.folder / f"{name}.json", self.project)
        assert imported.refused == []
        return imported
