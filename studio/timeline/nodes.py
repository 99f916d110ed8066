"""What a frame is made of. Nodes are plain data, and equal nodes look the same."""

from typing import Literal, NamedTuple, TypeAlias

from studio.particles.changes import Change
from studio.particles.preset import Preset
from studio.skeletons.stance import Stance


class Art(NamedTuple):
    """A frame of a picture asset, fitted to a box so that art of any resolution takes the same room."""

    key: str
    width: float
    height: float
    frame: str = ""
    fit: Literal["contain", "cover", "stretch"] = "contain"
    border: float = 0
    """Makes it a nine-slice, whose corners, each a third of the picture, are shown at this size."""
    blur: float = 0
    """How far it is smeared up and down, as a share of its height."""


class Label(NamedTuple):
    text: str
    size: float
    color: int = 0xFFFFFF
    bold: bool = False
    font: str = ""
    """A font asset's key, or the built-in face."""
    max_width: float = 0
    """Longer text shrinks to fit. 0 for no limit."""


class Fill(NamedTuple):
    width: float
    height: float
    color: int
    radius: float = 0


class Stroke(NamedTuple):
    """A glowing line through points around the node's place."""

    points: tuple[tuple[float, float], ...]
    width: float
    color: int


class Particles(NamedTuple):
    """An emitter after `step` steps."""

    preset: Preset
    seed: int
    rate: int
    stop_step: int | None
    step: int
    home: tuple[float, float] | None = None
    """Where it is simulated, if a clip has carried the whole effect away from there."""
    source: str = ""
    """`CLIP/LAYER` for a clip's emitter. Empty for one of the stage's, which is the node's layer."""
    changes: tuple[Change, ...] = ()
    """In order of step, and perhaps beyond `step`."""


Still: TypeAlias = Art | Label | Fill | Stroke


class Stencil(NamedTuple):
    """A node is seen only through this shape's alpha. It is placed as a node is."""

    shape: Art | Fill
    x: float
    y: float
    zoom: float = 1
    scale_x: float = 1
    scale_y: float = 1
    angle: float = 0
    shear: float = 0


class Ride(NamedTuple):
    """A node is placed as if its seat lay at the skeleton's origin, until posed: see `posed_skeletons`."""

    stance: Stance
    seat: str
    is_slot: bool
    local: tuple[float, ...] = ()
    """The node's `Affine` within the skeleton, which nothing that moves them both changes."""


class Node(NamedTuple):
    """Content centred on `x`, `y` of the stage. Nodes of equal depth are drawn in the order given."""

    id: str
    layer: str
    depth: int
    content: Still | Particles | Stance
    x: float
    y: float
    zoom: float = 1
    """The layer's scale. It seldom changes, so content is resampled for it once."""
    scale_x: float = 1
    scale_y: float = 1
    angle: float = 0
    alpha: float = 1
    press: str = ""
    """The control that a click on the node works, in play by hand."""
    window: tuple[float, float] | None = None
    """The top and bottom, on the stage, of the window that it is seen through.

    The window turns with the node, about the node's place, so these are as if both stood upright.
    """
    shear: float = 0
    """Once it is scaled and before it is turned, each point moves right by this much of its y."""
    tint: int = 0xFFFFFF
    """Multiplies its colours."""
    blend: str = ""
    """`add`, `multiply` or `screen`. Empty for normal, or for an emitter's own, which `normal` replaces."""
    stencils: tuple[Stencil, ...] = ()
    origin: tuple[str, str] | None = None
    """The clip that drew it, and that clip's layer."""
    roles: tuple[tuple[str, str], ...] = ()
    """The meters that its text shows, such as `balance`, each with its part of the text."""
    ride: Ride | None = None
