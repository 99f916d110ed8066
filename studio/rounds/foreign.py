"""The base of what is read from other makers' files."""

from pydantic import BaseModel, ConfigDict


class Foreign(BaseModel):
    """Such files carry more than a presentation needs, so other keys are expected."""

    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)
