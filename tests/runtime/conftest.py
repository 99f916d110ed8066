import os
from typing import NamedTuple

import pytest

from studio.handoff.pack import export_pack
from studio.presets.clip_library import clip_library
from studio.presets.library_clip_edits import as_new_clip
from studio.project.edits import edited
from studio.project.media import Media
from studio.project.settings import ORIENTATIONS, TEMPLATES
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.runtime.frames import Studio
from tests.runtime.random_clips import random_clip, write_odd_art

RANDOM_CLIPS = int(os.environ.get("WINSTAGE_RANDOM_CLIPS", 10))
MOMENTS = int(os.environ.get("WINSTAGE_MOMENTS", 1))


class Site(NamedTuple):
    folder: object
    studios: dict
    """By template. `slot` also has the library's clips and random ones."""


def _is_lively(clip):
    return any(layer.emitter or layer.mask for layer in clip.layers.values())


def _with_more_clips(root, project):
    for entry in clip_library().values():
        project = edited(project, as_new_clip(project, Media(root, project.assets.assets), entry)[1])
    clips = {
        ("clips", f"random{seed}"): random_clip(seed, [*project.presets]) for seed in range(RANDOM_CLIPS)
    }
    return edited(project, write_odd_art(root) | clips)


@pytest.fixture(scope="session")
def site(tmp_path_factory, qapp):
    """A draft pack of each template."""
    folder, studios = tmp_path_factory.mktemp("site"), {}
    for template in TEMPLATES:
        create_project(root := tmp_path_factory.mktemp("game") / template, template)
        project = load_project(root)
        if template == "slot":
            project = _with_more_clips(root, project)
        export_pack(root, project, folder / template, draft=True)
        studios[template] = Studio(folder, template, root, project)
    return Site(folder, studios)


@pytest.fixture(scope="session")
def clip_cases(site):
    """By pack, clip and orientation. None where the clip draws nothing."""
    return {
        (pack, clip, orientation): studio.case(
            clip, orientation, MOMENTS * (2 if _is_lively(studio.project.clips[clip]) else 1)
        )
        for pack, studio in site.studios.items()
        for orientation in ORIENTATIONS
        for clip in studio.project.clips
    }
