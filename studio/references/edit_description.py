"""Changing what a reference says of itself. Its files and its history stay as they are."""

from pathlib import Path

from studio.base.errors import InputError
from studio.references import store
from studio.references.add_version import STILL_REFUSED, TYPE_OF_SUFFIX, refuse_long_proves
from studio.references.record import Reference, ReferenceType


def describe(
    root: Path, ref_id: str, proves: str | None, kind: ReferenceType | None = None, number: int | None = None
) -> Reference:
    """None keeps a value. `kind` is for version `number`, by default the current one."""

    def described(reference: Reference) -> Reference:
        if proves is not None:
            reference = reference.model_copy(update={"proves": proves})
        if kind is None:
            return reference
        version = reference.version(number)
        if kind != "storyboard" and TYPE_OF_SUFFIX.get(Path(version.link).suffix.lower()) == "storyboard":
            raise InputError(STILL_REFUSED, version.link)
        retyped = version.model_copy(update={"type": kind})
        versions = tuple(retyped if each is version else each for each in reference.versions)
        return reference.model_copy(update={"versions": versions})

    refuse_long_proves(proves)
    return store.change(root, ref_id, described)
