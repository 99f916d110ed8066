"""Reading a pack as its game team would: from its own files alone."""

import json
import zlib

from studio.base.model import read_model
from studio.capture.shoot import Shoot
from studio.handoff.manifest import PackedRound
from studio.project.storage import load_project
from studio.references.capturing import job_for
from ui.drawing.renderer import StageRenderer


def read(pack, name):
    return json.loads((pack / name).read_bytes())


def gravity(pack):
    return read(pack, "presets/coin_spill.json")["config"]["gravityY"]


def reasons(manifest):
    """Of the captures that are left out."""
    return {each.what: each.reason for each in manifest.left_out if each.reason != "unapproved"}


def unapproved(manifest):
    return {".".join(each.path[2:]): each.sent_back_in for each in manifest.unapproved}


def exact_output(root, project, recipe):
    """Every pixel and sample that a capture's encoder is given. It needs the `qapp` fixture."""
    shoot = Shoot(job := job_for(root, project, recipe), StageRenderer, lambda _done: None)
    samples = shoot.samples(0, job.frames * 48000 // job.fps) if recipe.kind == "mp4" else b""
    return [zlib.crc32(frame.pixels) for frame in shoot.frames()], zlib.crc32(samples)


def packed_output(pack, reference):
    recipe = read_model(PackedRound, pack / reference.round).recipe
    return exact_output(pack / "project", load_project(pack / "project"), recipe)
