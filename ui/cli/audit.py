"""`winstage audit`."""

from studio.base.errors import InputError


def audit() -> None:
    """Not built yet."""
    raise InputError("audit is not built yet")
