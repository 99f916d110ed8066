"""A clip's layers: what each shows, and where it rests while no key moves it."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from studio.art.limits import MOST_SHOWN_FRAMES
from studio.base.model import Number, SparseModel
from studio.project.clips.parameters import Bound, Quantity, Words, mentioned
from studio.project.clips.skeletons import Seat, Skeleton
from studio.project.layout import MAX_DEPTH, MAX_RATE
from studio.project.names import Name

WHITE = 0xFFFFFF

Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
Blend: TypeAlias = Literal["normal", "add", "multiply", "screen"]
Kind: TypeAlias = Literal["group", "picture", "text", "solid", "emitter", "skeleton", "stage"]


class Picture(SparseModel):
    """A frame, or with `frames` a sprite animation, fitted to a box of `width` by `height`."""

    asset: Words
    width: Quantity
    height: Quantity
    frame: Words = Field("", description="Empty for the asset's first.")
    frames: tuple[Words, ...] = Field((), max_length=MOST_SHOWN_FRAMES)
    rate: Number | None = Field(
        24, gt=0, le=MAX_RATE, description="Frames a second; null to fill the clip once."
    )
    loop: bool = Field(True, description="Otherwise the last frame stays.")
    fit: Literal["contain", "cover", "stretch"] = "contain"
    border: Number = Field(0, ge=0, description="Makes it a nine-slice, with corners of this size.")
    blur: Number = Field(0, ge=0, le=1, description="Up and down, as a share of its height.")


class Backing(SparseModel):
    """A pill behind text. Its lengths are multiples of the text's size."""

    color: Colour = "#000000"
    alpha: Number = Field(0.8, ge=0, le=1)
    per_character: Number = Field(0.55, ge=0, le=4)
    padding: Number = Field(0.5, ge=0, le=20)
    height: Number = Field(1.1, gt=0, le=20)


class Text(SparseModel):
    words: Words
    size: Quantity = 48
    font: str = Field("", description="A font asset's key, or empty for the built-in face.")
    bold: bool = False
    color: Colour = "#ffffff"
    max_width: Quantity = Field(0, description="Longer text shrinks to fit. 0 for no limit.")
    backing: Backing | None = None
    roll_from: Quantity = Field(0, description="What its amounts and numbers roll up from.")
    rolls_with: Name | None = Field(
        None, description="A flying emitter: it rolls up as the particles arrive."
    )


class Solid(SparseModel):
    """With no size, it covers the stage, wherever the clip is played."""

    color: Colour = "#000000"
    width: Quantity | None = None
    height: Quantity | None = None
    radius: Number = Field(0, ge=0)

    @model_validator(mode="after")
    def _has_both_sides_or_none(self) -> Self:
        if (self.width is None) != (self.height is None):
            raise ValueError("give both width and height, or neither to cover the stage")
        return self


class OwnLayer(SparseModel):
    layer: Name = Field(description="Another layer of the clip.")


Target: TypeAlias = Name | OwnLayer | Bound
"""A stage layer's name, one of the clip's own layers, or a place parameter."""


class Emitter(SparseModel):
    """It emits from the clip's start to its end, or while its `emitting` track says so."""

    preset: Name
    fly_to: Target | None = Field(None, description="Where its particles end their lives.")


class Mask(SparseModel):
    """The layer and its children are seen only through this, which moves with the layer's parent."""

    width: Quantity
    height: Quantity
    x: Number = 0
    y: Number = 0
    asset: Name | None = Field(None, description="A picture, whose alpha is used. null for a rectangle.")
    frame: Words = ""
    fit: Literal["contain", "cover", "stretch"] = "stretch"


class Rest(SparseModel):
    """In the parent's pixels. The pivot is the point that lies at `x`, `y`, from the content's centre."""

    x: Quantity = 0
    y: Quantity = 0
    scale: Quantity = 1
    scale_x: Quantity = 1
    scale_y: Quantity = 1
    angle: Quantity = 0
    alpha: Quantity = 1
    pivot_x: Quantity = 0
    pivot_y: Quantity = 0
    flip_x: bool = False
    flip_y: bool = False
    tint: Colour = "#ffffff"
    visible: bool | Quantity = Field(True, description="A bound number or text shows it unless 0 or empty.")


class ClipLayer(Rest):
    """With no content, it is a group."""

    parent: Name | None = Field(None, description="Another layer of the clip.")
    on: Name | None = Field(None, description="A stage layer that gives it a place, a scale and a depth.")
    depth: int | None = Field(None, ge=-MAX_DEPTH, le=MAX_DEPTH, description="null for that of its parent.")
    picture: Picture | None = None
    text: Text | None = None
    solid: Solid | None = None
    emitter: Emitter | None = None
    skeleton: Skeleton | None = None
    seat: Seat | None = Field(None, description="The bone or slot of its parent that it rides on.")
    drives: str | None = Field(
        None, description="A stage layer that its tracks move. Empty for the one that the clip is played on."
    )
    blend: Blend | None = Field(None, description="null for that of its parent, or an emitter's own.")
    mask: Mask | None = None
    press: Words = Field("", description="The control that a click on it works, in play by hand.")
    hidden: bool = Field(False, description="Left out, with its children, whatever its keys say.")
    locked: bool = Field(False, description="Against picking and dragging in the editor.")
    portrait: dict[str, bool | Quantity | Colour | Mask] = Field(
        default_factory=dict, description="Values that differ in portrait, by property."
    )

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        contents = self.picture, self.text, self.solid, self.emitter, self.skeleton, self.drives
        if sum(each is not None for each in contents) > 1:
            raise ValueError("a layer has only one of picture, text, solid, emitter, skeleton and drives")
        return self

    @property
    def flies(self) -> bool:
        return bool(self.emitter and self.emitter.fly_to)

    @property
    def is_a_symbols_body(self) -> bool:
        """A picture of `{symbol}` that is no glow. The symbol's value rides on it."""
        if not (art := self.picture) or self.blend not in (None, "normal"):
            return False
        return "symbol" in mentioned(" ".join((art.asset, art.frame, *art.frames[:1])))

    @property
    def kind(self) -> Kind:
        if self.drives is not None:
            return "stage"
        if self.picture or self.text or self.skeleton:
            return "picture" if self.picture else "text" if self.text else "skeleton"
        return "solid" if self.solid else "emitter" if self.emitter else "group"
