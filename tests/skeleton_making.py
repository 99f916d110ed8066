"""Small skeletons in Spine's export formats, with their art, and the runtimes that npm has installed."""

import json
import struct
from pathlib import Path

import numpy as np
from PIL import Image

from studio.project.edits import edited
from studio.project.intake.asset_changes import asset_path
from studio.project.intake.importing import import_asset
from studio.skeletons.files import VERSIONS
from studio.skeletons.runtimes import adopt
from tests.phaser import browser

_REGIONS = """disc
bounds:2,2,60,60
bar
bounds:66,2,56,20
offsets:4,2,64,24
rotate:90
glow
bounds:92,2,60,60
flash1
bounds:2,66,40,40
flash2
bounds:46,66,40,40
flash3
bounds:90,66,40,40
"""


def runtime_file(version):
    browser.require_node(package := f"spine-core-{version.replace('.', '')}")
    return browser.HERE / "node_modules" / package / "dist/iife/spine-core.js"


def adopt_runtimes(versions=VERSIONS):
    for version in versions:
        adopt(runtime_file(version), Path("no project"))


def _blob(width, height, colour, edge):
    """Shaded, so that one that is turned or flipped differs."""
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    shade = 0.25 + 0.75 * (x + 1) / 2 * (0.6 + 0.4 * (y > 0))
    alpha = np.clip((1 - np.hypot(x, y)) * edge, 0, 1)
    return Image.fromarray((np.dstack([*(shade * each for each in colour), 255 * alpha])).astype(np.uint8))


def write_atlas(folder, name="art", premultiplied=False, colour=(255, 220, 90), blocky=False):
    page = Image.new("RGBA", (160, 110))
    page.paste(_blob(60, 60, colour, 8), (2, 2))
    page.paste(_blob(20, 56, (120, 200, 255), 8), (66, 2))
    page.paste(_blob(60, 60, (255, 255, 255), 1), (92, 2))
    for number, own in enumerate(((255, 60, 60), (60, 255, 60), (90, 90, 255))):
        page.paste(_blob(40, 40, own, 6), (2 + 44 * number, 66))
    if premultiplied:
        page = Image.frombytes("RGBA", page.size, page.convert("RGBa").tobytes())
    folder.mkdir(parents=True, exist_ok=True)
    page.save(folder / f"{name}.png")
    smoothing = "Nearest,Nearest" if blocky else "Linear,Linear"
    head = f"{name}.png\nsize:160,110\nfilter:{smoothing}\n" + "pma:true\n" * premultiplied
    (atlas := folder / f"{name}.atlas").write_text(head + _REGIONS)
    return atlas


def _keys(field, *pairs):
    return [{"time": time, field: value} for time, value in pairs]


def _region(path, side, **more):
    return {"path": path, "width": side, "height": side, **more}


def puppet(version="4.2", physics=False):
    """It has every feature that drawing must know of. `wave` takes 1 s, and has the event `hit` at 0.25 s."""
    bones = [
        {"name": "root"},
        {"name": "arm", "parent": "root", "length": 100},
        {"name": "hand", "parent": "arm", "x": 100, "length": 60},
        {
            "name": "upright",
            "parent": "hand",
            "x": 60,
            "transform" if version == "4.1" else "inherit": "onlyTranslation",
        },
        {"name": "leg", "parent": "root", "x": -60, "rotation": 200, "length": 80},
        {"name": "goal", "parent": "root", "x": -150, "y": -90},
        {"name": "window", "parent": "root", "y": -120},
    ]
    slots = {
        "body": ("root", {}),
        "limb": ("arm", {}),
        "leg": ("leg", {"color": "ff8080ff", "dark": "0030c0"}),
        "shade": ("root", {"blend": "multiply"}),
        "veil": ("root", {"blend": "screen", "color": "80ffc0c0"}),
        "shine": ("hand", {"blend": "additive"}),
        "flash": ("upright", {}),
        "clip": ("window", {}),
        "clipped": ("root", {}),
        "label": ("hand", {}),
    }
    # Each vertex: its count of bones, and for each of those a number, a place and a weight.
    vertices = [1, 1, 0, -30, 1, 2, 1, 100, -30, 0.5, 2, 0, -30, 0.5, 1, 2, 60, -30, 1]
    vertices += [1, 2, 60, 30, 1, 2, 1, 100, 30, 0.5, 2, 0, 30, 0.5, 1, 1, 0, 30, 1]
    mesh = {
        "uvs": [0, 1, 0.6, 1, 1, 1, 1, 0, 0.6, 0, 0, 0],
        "triangles": [0, 1, 4, 0, 4, 5, 1, 2, 3, 1, 3, 4],
    }
    outline = [-70, -40, 70, -40, 70, 40, 0, 0, -70, 40]
    attachments = {
        "body": _region("disc", 200),
        "limb": {"type": "mesh", "path": "bar", "vertices": vertices, "hull": 6, **mesh},
        "leg": {"path": "bar", "x": 60, "width": 160, "height": 60},
        "shade": _region("flash1", 120, x=-40, y=50),
        "veil": _region("glow", 170, x=30, y=-40),
        "shine": _region("glow", 180, color="ffa040ff"),
        "flash": _region("flash", 70, sequence={"count": 3}),
        "clip": {"type": "clipping", "end": "clipped", "vertexCount": 5, "vertices": outline},
        "clipped": _region("flash2", 170, y=-120),
    }
    wave = {
        "bones": {
            "arm": {"rotate": _keys("value", (0, 0), (0.5, 70), (1, 0))},
            "hand": {"rotate": _keys("value", (0, 0), (0.5, 60), (1, 0))},
            "goal": {"translate": _keys("y", (0, 0), (0.5, 160), (1, 0))},
            "window": {"rotate": _keys("value", (0, 0), (1, 50))},
        },
        "slots": {"label": {"alpha": _keys("value", (0, 1), (1, 0.2))}},
        "attachments": {"default": {"flash": {"flash": {"sequence": [{"mode": "loop", "delay": 0.13}]}}}},
        "events": [{"time": 0.25, "name": "hit"}, {"time": 1, "name": "all done"}],
    }
    hop = {
        "bones": {
            "root": {"translate": _keys("y", (0, 0), (0.25, 60), (0.5, 0))},
            "arm": {"rotate": _keys("value", (0, -50))},
        },
        "slots": {"body": {"rgba": _keys("color", (0, "ffffffff"), (0.5, "80ffff80"))}},
        "drawOrder": [{"time": 0.2, "offsets": [{"slot": "body", "offset": 2}]}],
    }
    constraints = {"ik": [{"name": "reach", "bones": ["leg"], "target": "goal"}]}
    if physics:
        constraints["physics"] = [{"name": "sway", "order": 1, "bone": "hand", "rotate": 1, "inertia": 0.8}]
    if version == "4.3":
        constraints = {
            "constraints": [each | {"type": kind} for kind, own in constraints.items() for each in own]
        }
    return {
        "skeleton": {"spine": f"{version}.20"},
        "bones": bones,
        "slots": [
            {"name": name, "bone": bone, **({"attachment": name} if name in attachments else {}), **more}
            for name, (bone, more) in slots.items()
        ],
        **constraints,
        "skins": [
            {"name": "default", "attachments": {name: {name: each} for name, each in attachments.items()}},
            {"name": "blue", "attachments": {"body": {"body": _region("flash3", 220)}}},
        ],
        "events": {"hit": {}, "all done": {}},
        "animations": {
            "wave": wave,
            "hop": hop,
            "swell": {"bones": {"hand": {"scale": _keys("x", (0, 1), (0.4, 1.8))}}},
            "still": {},
        },
    }


def gem(version="4.2", *animations):
    """One disc of 200 units. Each animation swells it for 0.6 s, but for one that ends in `static`."""
    swell = {
        "bones": {"root": {"scale": [{"x": 1, "y": 1}, {"time": 0.3, "x": 1.3, "y": 1.3}, {"time": 0.6}]}}
    }
    return {
        "skeleton": {"spine": f"{version}.20"},
        "bones": [{"name": "root"}, {"name": "plate", "parent": "root", "y": -120}],
        "slots": [{"name": "gem", "bone": "root", "attachment": "gem"}, {"name": "amount", "bone": "plate"}],
        "skins": [{"name": "default", "attachments": {"gem": {"gem": _region("disc", 200)}}}],
        "animations": {name: {} if name.endswith("static") else swell for name in animations},
    }


def needle_skel(version):
    """In the binary form: a bar that lies 100 units along the root, which `turn` takes to 90° in 1 s."""

    def text(words):
        return bytes([len(words) + 1]) + words.encode()

    def floats(*numbers):
        return struct.pack(f">{len(numbers)}f", *numbers)

    is_first, white = version == "4.1", b"\xff" * 4
    head = (
        bytes(8) + text(f"{version}.20") + floats(0, 0, 0, 0, *[100][is_first:]) + b"\0" + b"\1" + text("bar")
    )
    rest = b"\0" + floats(0) if version == "4.3" else floats(0) + b"\0"
    bone = b"\1" + text("root") + floats(0, 0, 0, 1, 1, 0, 0) + rest + b"\0"
    slot = b"\1" + text("bar") + b"\0" + white + white + b"\1\0"
    constraints = bytes({"4.1": 3, "4.2": 4, "4.3": 1}[version])
    place = floats(100, 0, 1, 1, 160, 60)
    region = b"\0\0\0" + floats(0) + place + white + b"\0" if is_first else b"\0" + place
    turn = b"\1\0" + b"\1\0\1" + b"\0\2\0" + floats(0, 0, 1, 90) + b"\0"
    others = bytes({"4.1": 6, "4.2": 7, "4.3": 9}[version])
    return (
        head
        + bone
        + slot
        + constraints
        + b"\1\0\1\1"
        + region
        + b"\0\0"
        + b"\1"
        + text("turn")
        + turn
        + others
    )


def write_skeleton(folder, name, content, **art):
    """Beside an atlas, which is written unless it is there."""
    if art or not any(folder.glob("*.atlas")):
        write_atlas(folder, **art)
    is_binary = isinstance(content, bytes)
    file = folder / f"{name}.{'skel' if is_binary else 'json'}"
    file.write_bytes(content if is_binary else json.dumps(content).encode())
    return file


def with_skeleton(root, project, file):
    return edited(project, {asset_path(file.stem): import_asset(root, file)})


def skeleton_clip(key, *plays, ms=2000, skin="", layers=None, **layer):
    own = {"skeleton": {"asset": key, "skin": skin, "plays": [*plays]}, **layer}
    return {"sections": [{"name": "main", "ms": ms}], "layers": {"rig": own, **(layers or {})}}
