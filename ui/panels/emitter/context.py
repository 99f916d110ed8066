"""What one of a preset's editors may know beyond its own value."""

from dataclasses import dataclass

from studio.art.picture import Sheet
from studio.particles.fields import Field
from studio.particles.keys import KEYS
from studio.particles.preset import Preset
from ui.widgets.editor import Slot
from ui.workbench import Workbench


@dataclass(frozen=True)
class Context:
    bench: Workbench
    preset_name: str
    field: Field
    whole: Slot
    """The whole preset as plain data, for edits that reach several keys."""

    @property
    def preset(self) -> Preset:
        return self.bench.document.project.presets[self.preset_name]

    @property
    def sheet(self) -> Sheet:
        return self.bench.document.media.sheet(self.preset.texture)

    @property
    def limits(self) -> tuple[float, float]:
        key = KEYS[self.field.key]
        return key.low, key.high
