"""`winstage serve`."""

from studio.base.errors import InputError


def serve() -> None:
    """Not built yet."""
    raise InputError("serve is not built yet")
