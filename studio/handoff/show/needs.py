"""The pictures, fonts, sounds, skeletons and presets that a clip plays."""

from collections.abc import Iterator
from typing import NamedTuple

from studio.project.clips.clip import Clip
from studio.project.clips.layers import ClipLayer, Mask
from studio.project.clips.parameters import mentioned


class Need(NamedTuple):
    kind: str
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


def hidden_layers(clip: Clip) -> set[str]:
    """With their children."""
    hidden: set[str] = set()
    for name in clip.back_to_front():
        if clip.layers[name].hidden or clip.layers[name].parent in hidden:
            hidden.add(name)
    return hidden


def mask_of(layer: ClipLayer, portrait: bool) -> Mask | None:
    mask = layer.portrait.get("mask", layer.mask) if portrait else layer.mask
    return mask if isinstance(mask, Mask) else None


def layer_needs(layer: ClipLayer) -> Iterator[Need]:
    """Of its content. A picture that a parameter names is the caller's."""
    if layer.picture and layer.picture.asset and not mentioned(layer.picture.asset):
        yield Need("picture", layer.picture.asset)
    if layer.text and layer.text.font:
        yield Need("font", layer.text.font)
    if layer.skeleton:
        yield Need("skeleton", layer.skeleton.asset)
    if layer.emitter:
        yield Need("preset", layer.emitter.preset)


def makes_marks(layer: ClipLayer) -> bool:
    return layer.flies or layer.skeleton is not None


def clip_needs(clip: Clip) -> list[Need]:
    """A hidden layer needs nothing, unless it makes marks."""
    hidden, needs = hidden_layers(clip), list[Need]()
    for name, layer in clip.layers.items():
        if makes_marks(layer) or name not in hidden:
            needs += layer_needs(layer)
        masks = () if name in hidden else (mask_of(layer, each) for each in (False, True))
        needs += (Need("picture", mask.asset) for mask in masks if mask and mask.asset)
    return [*dict.fromkeys((*needs, *(Need("sound", each.key) for each in clip.sounds.values())))]
