"""`winstage flashes`."""

from studio.base.errors import InputError


def flashes() -> None:
    """Not built yet."""
    raise InputError("flashes is not built yet")
