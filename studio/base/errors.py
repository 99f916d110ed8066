"""The one error that users are meant to see."""

from os import PathLike


class InputError(Exception):
    """Bad input. Reads as `file: place: cause`, and is shown without a traceback."""

    def __init__(self, cause: str, source: str | PathLike[str] = "", place: str = "") -> None:
        super().__init__(cause, source, place)
        self.cause = cause
        self.source = str(source)
        self.place = place

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.place, self.cause) if part)
