"""`references/ID/reference.json`: a visual reference, with its versions and its history."""

from datetime import datetime
from typing import Annotated, Any, Literal, Self, TypeAlias, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, AwareDatetime, Field, model_validator

from studio.base.errors import InputError
from studio.base.model import FileModel, Model
from studio.capture.formats import DEFAULT_FPS, FORMATS, MAX_FPS
from studio.project.assets import ProjectPath
from studio.project.names import Name
from studio.project.project import REFERENCES
from studio.references.history import (
    Comparison,
    Decision,
    Entry,
    Hash,
    Note,
    Resolution,
    Verdict,
    Withdrawal,
    now,
)
from studio.references.replay import Replay, Span, clip_state
from studio.references.standing_decisions import Standing
from studio.references.upgrade import with_linked_decisions

FOLDER = REFERENCES
ID_PATTERN = r"VIS-[A-Z0-9]{1,16}-[A-Z0-9_]{1,64}-[0-9]{2,6}"

Status: TypeAlias = Literal["placeholder", "candidate", "approved"]
ReferenceType: TypeAlias = Literal[
    "storyboard", "GIF", "video", "screenshot sequence", "implementation capture"
]
Kind: TypeAlias = Literal["mp4", "webm", "gif", "sequence", "storyboard"]
"""The formats of capture that show motion."""
TYPES: tuple[ReferenceType, ...] = get_args(ReferenceType)


def reference_id(game_code: str, state: str, number: int) -> str:
    return f"VIS-{game_code}-{state.upper()}-{number:02}"


def _on_the_web(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or not url.isprintable() or " " in url:
        raise ValueError(f"{url[:80]!r} is not an http or https address")
    if parts.password is not None:
        raise ValueError("holds a password, which everyone with the project would see")
    return url


WebAddress = Annotated[str, Field(max_length=2000), AfterValidator(_on_the_web)]


class Recipe(Model):
    """All that a capture is made from, besides the project."""

    replay: Replay
    span: Span = Span()
    kind: Kind = "mp4"
    fps: int = Field(DEFAULT_FPS, ge=1, le=MAX_FPS, description="The kind's own by default.")
    size: tuple[int, int] | None = Field(None, description="null for the kind's default.")
    strip: bool = False
    compact: bool = Field(True, description="For a video, since references are kept in git.")
    label: str = Field("", max_length=120, description="On the strip or the storyboard. Set when planned.")

    @model_validator(mode="before")
    @classmethod
    def _at_its_own_rate(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("kind") in get_args(Kind):
            return {"fps": FORMATS[given["kind"]].fps or DEFAULT_FPS} | given
        return given

    @property
    def is_lettered(self) -> bool:
        """Whether the names of sounds and layers are in the picture."""
        return self.strip or self.kind == "storyboard"

    @property
    def state(self) -> str:
        return clip_state(clip.name) if (clip := self.replay.take.clip) else self.span.state

    @property
    def subject(self) -> str:
        """Equal for captures of one range of one round, played alike, whatever their format."""
        return self.replay.subject + self.span.model_dump_json()


class Captured(Model):
    """What the studio knows of a version that it rendered itself."""

    recipe: Recipe
    frames: int = Field(ge=1, description="Of the range, at the recipe's rate.")
    size: tuple[int, int]
    fingerprint: Hash
    inputs: Hash = Field(description="Of all that the fingerprint was worked out from.")
    values: Hash = Field(description="Names the kept copy of the project's values.")
    scenarios: Hash | None = Field(None, description="Names the kept copy of all its scenarios.")
    media: dict[Name, Hash] = Field(description="The content of each asset that the range uses.")
    presets: tuple[Name, ...] = Field(description="Those that play in the range.")

    @property
    def sized_recipe(self) -> Recipe:
        """With the size that it had, whatever the default is now."""
        return self.recipe.model_copy(update={"size": self.size})


class Version(Model):
    number: int = Field(ge=1)
    type: ReferenceType
    file: ProjectPath | None = None
    url: WebAddress | None = None
    sha256: Hash = Field(description="Of the file, or of the address.")
    at: AwareDatetime = Field(default_factory=now)
    option: str = Field("", max_length=80, description="Its name, as one of several options of an effect.")
    captured: Captured | None = Field(None, description="null for an outside file or address.")

    @model_validator(mode="after")
    def _has_one_link(self) -> Self:
        if (self.file is None) == (self.url is None) or (self.captured and self.url):
            raise ValueError("a version has either a file or a url")
        return self

    @property
    def identity(self) -> tuple[datetime, str]:
        """Tells it from every other version, even after a merge has given it another ID or number."""
        return self.at, f"{self.sha256} {self.captured and self.captured.values} {self.option}"

    @property
    def link(self) -> str:
        return self.file or self.url or ""

    @property
    def played(self) -> str:
        """Empty for an outside file or address."""
        return self.captured.recipe.replay.in_words if self.captured else ""


class Guard(Model):
    """Three lines that make git stop, where it would otherwise merge a record into something wrong.

    Git calls changes to neighbouring lines a conflict. So a new version and a new note merge by themselves,
    but neither does with a renumbering, after which its numbers would mean other captures.
    """

    versions: str = ""
    numbering: str = ""
    history: str = ""


class Reference(FileModel):
    id: str = Field(pattern=f"^{ID_PATTERN}$")
    state: str = Field(pattern="^[a-z0-9_]{1,64}$", description="A phase's name, `round`, or `clip_NAME`.")
    guard: Guard = Guard()
    proves: str = ""
    versions: tuple[Version, ...] = ()
    history: tuple[Entry, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _of_format_1(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(history := given.get("history"), list):
            return given | {"history": with_linked_decisions(history)}
        return given

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        hashes = {version.number: version.sha256 for version in self.versions}
        if sorted(hashes) != [version.number for version in self.versions]:
            raise ValueError("versions: their numbers must rise")
        for version in self.versions:
            if version.file and version.file.rpartition("/")[0] != f"{FOLDER}/{self.id}":
                raise ValueError(f"version {version.number}: its file is not in {FOLDER}/{self.id}")
        for entry in self.history:
            if hashes.get(entry.version) != entry.sha256:
                raise ValueError(
                    f"the {entry.kind} by {entry.by} is about another capture than v{entry.version}"
                )
        return self

    def version(self, number: int | None = None) -> Version:
        """By default, the current one."""
        numbered = (each for each in self.versions if each.number == number)
        if found := self.current if number is None else next(numbered, None):
            return found
        raise InputError(f"has no version {number}" if self.versions else "has no capture yet", self.id)

    @property
    def decisions(self) -> list[Decision]:
        return [entry for entry in self.history if isinstance(entry, Decision)]

    @property
    def comparisons(self) -> list[Comparison]:
        return [entry for entry in self.history if isinstance(entry, Comparison)]

    @property
    def withdrawn(self) -> set[str]:
        """The ids of the decisions and notes that their makers took back."""
        return {entry.of for entry in self.history if isinstance(entry, Withdrawal)}

    def entry_in_words(self, entry_id: str) -> str:
        for entry in self.history:
            if isinstance(entry, Note) and entry.id == entry_id:
                return f"the note on {entry.place}"
            if isinstance(entry, Decision) and entry.id == entry_id:
                return "the approval" if entry.verdict == "approved" else "the request for changes"
        return "an earlier remark"

    @property
    def standing(self) -> Standing:
        pictures = {
            each.number: each.captured.fingerprint if each.captured else each.sha256 for each in self.versions
        }
        return Standing(self.decisions, pictures, self.withdrawn)

    def verdict(self, number: int) -> Verdict | None:
        return self.standing.verdict(number)

    @property
    def evidence(self) -> list[Version]:
        """What comes from outside, beside the studio's captures. It never takes their place."""
        first = next((each.number for each in self.versions if each.captured), None)
        return [
            each
            for each in self.versions
            if first and not each.captured and (each.number > first or each.type == "implementation capture")
        ]

    @property
    def proposals(self) -> list[Version]:
        """The versions that may become the approved one: all but the evidence."""
        evidence = {each.number for each in self.evidence}
        return [each for each in self.versions if each.number not in evidence]

    @property
    def under_review(self) -> Version:
        """For a decision or a note that names no version: new evidence, or else the current one."""
        newest = self.versions[-1] if self.versions else self.version()
        since = (each for each in self.decisions if newest.number in each.offered)
        is_new = all(self.version(each.version) in self.evidence for each in since)
        return newest if newest in self.evidence and is_new else self.version()

    @property
    def disputes(self) -> dict[int, list[Decision]]:
        """By version. One ends when someone who has seen it decides on that version, or approves another."""
        standing, approval = self.standing, self.approval
        return {
            version.number: dispute
            for version in self.versions
            if (dispute := standing.dispute(version.number))
            and not (
                approval
                and version in self.proposals
                and all(standing.has_seen(approval, each) for each in dispute)
            )
        }

    @property
    def approval(self) -> Decision | None:
        """The one that stands. Requesting changes to an approved version withdraws its approval."""
        return self.standing.approval(each.number for each in self.proposals)

    @property
    def approved(self) -> Version | None:
        """The last approved version, whatever has been captured since."""
        return self.version(approval.version) if (approval := self.approval) else None

    @property
    def current(self) -> Version | None:
        """The newest version, unless another was approved in preference to it."""
        if (approval := self.approval) is None:
            return next(reversed(self.proposals), None)
        for version in reversed(self.proposals):
            if version.number not in (approval.version, *approval.offered):
                verdict = self.verdict(version.number)
                if verdict is None or (verdict != "approved" and version.number > approval.version):
                    return version
        return self.version(approval.version)

    @property
    def status(self) -> Status:
        if not self.versions:
            return "placeholder"
        return "approved" if self.current is self.approved else "candidate"

    @property
    def waits(self) -> bool:
        """Whether a reviewer has yet to decide on it."""
        if self.status != "candidate":
            return False
        number, standing = self.version().number, self.standing
        return standing.verdict(number) != "changes-requested" or bool(standing.dispute(number))

    @property
    def options(self) -> dict[str, Version]:
        """The newest version of each named option."""
        return {version.option: version for version in self.versions if version.option}

    @property
    def recipe(self) -> Recipe | None:
        """How the current version was captured."""
        return current.captured.recipe if (current := self.current) and current.captured else None

    @property
    def notes(self) -> list[Note]:
        withdrawn = self.withdrawn
        return [entry for entry in self.history if isinstance(entry, Note) and entry.id not in withdrawn]

    @property
    def open_notes(self) -> list[Note]:
        """On any version: a new capture does not answer a note by itself."""
        resolved = {entry.note: entry.resolved for entry in self.history if isinstance(entry, Resolution)}
        return [note for note in self.notes if not resolved.get(note.id)]
