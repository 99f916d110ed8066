"""Approvals from before pivots, missing glyphs and other scripts were drawn as they are now."""

import pytest

from studio.project.assets import Asset
from studio.project.edits import edited
from studio.references import fingerprint
from studio.references.answer_cache import AnswerCache
from studio.references.content_hashes import Contents
from tests.art_files import atlas_of, digits_font
from tests.referencing import new_project, recipe_of

FOOT, MIDDLE = {"x": 0.5, "y": 1}, {"x": 0.5, "y": 0.5}


def picture(key, pivot):
    def changes(root):
        atlas_of(root / "it.json", "0123456789", pivot=pivot)
        return {("assets", "assets", key): Asset(kind="picture", file="it.json")}

    return changes


def digits(root):
    digits_font(root / "it.xml")
    return {("assets", "assets", "display_font"): Asset(kind="font", file="it.xml")}


@pytest.mark.parametrize(
    ("changes", "phase", "strip", "differs"),
    [
        (picture("shoe", FOOT), "win", False, True),
        (picture("shoe", MIDDLE), "win", False, False),
        (picture("coins", FOOT), "win", False, False),
        (digits, "win", False, True),
        (digits, "turn", False, False),
        (lambda _: {("settings", "name"): "大奖"}, "turn", True, True),
        (lambda _: {("settings", "name"): "大奖"}, "turn", False, False),
        (lambda _: {("settings", "currency", "symbol"): "元"}, "turn", False, True),
    ],
)
def test_a_fingerprint_changes_only_with_the_picture(tmp_path, monkeypatch, changes, phase, strip, differs):
    root, project = new_project(tmp_path / "game")
    project = edited(project, changes(root))
    recipe = recipe_of(project, phase, last_ms=300, strip=strip)

    def digest():
        return (
            fingerprint.Fingerprinter(project, Contents(root), AnswerCache(root)).fingerprint(recipe).digest
        )

    now = digest()
    monkeypatch.setattr(fingerprint.Fingerprinter, "_is_redrawn", lambda *_: False)
    monkeypatch.setattr(fingerprint, "has_other_scripts", lambda _: False)
    assert (now != digest()) == differs
