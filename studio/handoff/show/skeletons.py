"""Skeletons in a pack: their files as Spine exported them, and what the runtime must know of them."""

from collections.abc import Iterable
from pathlib import Path

from studio.handoff.manifest import PackedArt
from studio.handoff.pack_files import copy_file
from studio.handoff.show.values import Data, fields_of, present
from studio.project.assets import Asset
from studio.project.clips.clip import Clip
from studio.references.content_hashes import asset_files
from studio.skeletons.facts import plain
from studio.skeletons.files import ATLAS, BINARY, atlas_digest, read_atlas

FOLDER = "skeletons"
_PLUGINS = {"phaser3": "spine-phaser-v3", "phaser4": "spine-phaser-v4", "pixi": "spine-pixi-v8"}


def write_skeleton(made: Path, stem: str, key: str, asset: Asset, root: Path) -> PackedArt:
    """An atlas that several use is copied once."""
    file, atlas, *pages = asset_files(root, asset)
    home, suffix = f"{FOLDER}/{atlas_digest(atlas)[:8]}", file.suffix.lower()
    images = [f"{home}/{page.relative_to(atlas.parent).as_posix()}" for page in pages]
    names = [f"{FOLDER}/{stem}{suffix}", f"{home}/atlas{ATLAS}", *images]
    for source, name in zip((file, atlas, *pages), names, strict=True):
        copy_file(source, made / name)
    return PackedArt(
        key=key,
        loader="spineBinary" if suffix == BINARY else "spineJson",
        arguments=(names[0],),
        atlas=names[1],
        images=(*images,),
        status=asset.status,
        cuts={"pages": [[page.name, page.is_premultiplied] for page in read_atlas(atlas)[1]]},
    )


def skeleton_data(art: PackedArt, asset: Asset) -> Data:
    facts = asset.facts
    assert facts
    animations = {name: fields_of(each, "ms", "events") for name, each in facts.animations.items()}
    return (
        fields_of(art, "atlas", "images")
        | art.cuts
        | fields_of(facts, "version", "events")
        | present(
            file=art.arguments[0],
            is_binary=art.loader == "spineBinary",
            animations=animations,
            loosely={plain(name): name for name in reversed(animations)},
        )
    )


def ride_data(clip: Clip, name: str, numbers: dict[str, int]) -> Data | None:
    """Of the layer, or of the one above it that rides."""
    layer = clip.layers[name]
    if layer.solid and layer.solid.width is None:
        return None
    while not layer.seat and layer.parent:
        layer = clip.layers[layer.parent]
    if not (layer.seat and layer.parent):
        return None
    return present(layer=numbers[layer.parent], seat=layer.seat.name, is_slot=layer.seat.kind == "slot")


def example_plugins(versions: Iterable[str]) -> dict[str, str]:
    """The npm packages for the example game. Spine 4.1 had one for Phaser 3, and 4.2's play its JSON."""
    version, packages = max(versions), {}
    for engine, package in _PLUGINS.items():
        own = version if engine == "phaser3" else max(version, "4.2")
        package = "spine-phaser" if own == "4.1" else package
        packages[f"spine-{engine}-{own.replace('.', '')}"] = f"npm:@esotericsoftware/{package}@~{own}.0"
    return packages
