"""The same effect with larger or smaller particles."""

from typing import Any

from studio.base.model import validate
from studio.particles.preset import Preset

_AMOUNTS = ("start", "end", "min", "max", "random", "values")


def with_scale_times(preset: Preset, factor: float) -> Preset:
    if factor == 1:
        return preset
    config = preset.config
    apart = "scale" not in config and config.keys() & {"scaleX", "scaleY"}
    scales = {
        key: _times(config.get(key, 1), factor) for key in (("scaleX", "scaleY") if apart else ("scale",))
    }
    return validate(Preset, preset.model_dump() | {"config": config | scales})


def _times(value: Any, factor: float) -> Any:
    if isinstance(value, dict):
        # Whole numbers would no longer do.
        parts = {key: part for key, part in value.items() if key != "int"}
        return {key: _times(part, factor) if key in _AMOUNTS else part for key, part in parts.items()}
    if isinstance(value, list):
        return [_times(part, factor) for part in value]
    return value if isinstance(value, bool) else float(f"{value * factor:.4g}")
