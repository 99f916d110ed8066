import subprocess
import sys

import pytest

from studio.base.easing import EASE_NAMES, canonical_name, ease
from tests.phaser.browser import run_in_phaser


@pytest.mark.parametrize(
    ("name", "t", "params", "expected"),
    [
        ("Linear", 0.3, (), 0.3),
        ("Quad.easeIn", 0.5, (), 0.25),
        ("Cubic.easeOut", 0.5, (), 0.875),
        ("Quart.easeInOut", 0.25, (), 1 / 32),
        ("Sine.Out", 1 / 3, (), 0.5),
        ("Expo.easeIn", 1, (), 0.999),
        ("Expo.easeOut", 1, (), 1 - 2**-10),
        ("Back.easeIn", 0.5, (0,), 0.125),
        ("Stepped", 0.5, (4,), 0.75),
        ("easeOutQuad", 0.3, (), 0.3),
    ],
)
def test_known_points(name, t, params, expected):
    assert ease(name, t, params) == pytest.approx(expected)


def test_other_spellings_have_a_canonical_name():
    spellings = ("Power2", "bounce", "sine.inout", "Quad.IN", "Power0", "easeOutQuad")
    expected = ["Cubic.easeOut", "Bounce.easeOut", "Sine.easeInOut", "Quad.easeIn", "Linear", None]
    assert [canonical_name(name) for name in spellings] == expected


def test_every_ease_equals_phasers():
    names = [
        *EASE_NAMES,
        "Power1",
        "Power4",
        "quad",
        "expo.OUT",
        "quad.easein",
        "Linear.in",
        "QUAD",
        ".in",
        "",
    ]
    eases = [(name, params) for name in names for params in ([], [3], [1.5, 0.4], [0.5, 0.3])]
    times = [step / 44 for step in range(45)]
    script = """({eases, times}) => eases.map(
        ([name, params]) => times.map((t) => Phaser.Tweens.Builders.GetEaseFunction(name, params)(t)))"""
    (curves,) = run_in_phaser(script, [{"eases": eases, "times": times}])
    for (name, params), curve in zip(eases, curves, strict=True):
        assert [ease(name, t, params) for t in times] == pytest.approx(curve, abs=1e-12), (name, params)


def test_eases_presets_and_cues_load_neither_numpy_nor_numba():
    code = "import sys, studio.base.easing, studio.particles.cues; print({'numpy', 'numba'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
