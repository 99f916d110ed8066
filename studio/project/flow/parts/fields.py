"""Kinds of field for a part's settings, from which the Settings panel makes its editors."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from studio.base.easing import canonical_name


def _known_ease(name: str) -> str:
    if (known := canonical_name(name)) is None:
        raise ValueError(f"{name[:64]!r} is not one of Phaser's eases, such as Linear or Sine.easeOut")
    return known


Ease = Annotated[str, AfterValidator(_known_ease), Field(json_schema_extra={"unit": "ease"})]


def measure(usual: float, low: float, high: float, title: str, unit: str = "px", about: str = "") -> Any:
    return Field(
        usual, ge=low, le=high, title=title, description=about or None, json_schema_extra={"unit": unit}
    )
