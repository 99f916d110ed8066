"""What lies beside a file of books: `index.json` with the modes, and the front end's config."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from pydantic import Field

from studio.base.errors import InputError
from studio.base.files import read_json
from studio.base.model import Foreign, validate
from studio.rounds.slot import MAX_REELS, Strips, SymbolName

INDEX = "index.json"
STRIP_LENGTH = 36


class Mode(Foreign):
    name: str
    cost: float = Field(gt=0, le=10**6, allow_inf_nan=False)
    events: str
    weights: str | None = None


class _Index(Foreign):
    modes: list[Mode] = Field(min_length=1)


class _StripSymbol(Foreign):
    name: SymbolName


class _Traits(Foreign):
    special_properties: list[str] | None = None


class _Limits(Foreign):
    max_win: float | None = Field(None, allow_inf_nan=False)


class _Config(Foreign):
    numRows: object = None
    numReels: object = None
    paylines: dict[int, tuple[int, ...]] | None = None
    symbols: list[dict[str, _Traits]] | dict[str, _Traits] = Field(default_factory=list)
    paddingReels: dict[str, list[list[_StripSymbol]]] | None = None
    betModes: dict[str, _Limits] = Field(default_factory=dict)


@dataclass(frozen=True)
class Game:
    """What a book does not say of itself."""

    cost: float = 1
    """In base bets, as `max_win` is."""
    max_win: float | None = None
    paylines: dict[int, tuple[int, ...]] = field(default_factory=dict)
    strips: dict[str, Strips] = field(default_factory=dict)
    """For each `gameType`."""
    shape: tuple[int, ...] = ()
    """Each reel's visible rows."""


def is_published(path: Path) -> bool:
    return path.is_dir() or path.name.lower() == INDEX


def read_modes(path: Path) -> dict[str, Mode]:
    """`path` is a published folder or its index."""
    index = path / INDEX if path.is_dir() else path
    if path.is_dir() and not index.exists():
        raise InputError(f"is a folder with no {INDEX}; choose a published folder, or a file of rounds", path)
    return {mode.name: mode for mode in validate(_Index, read_json(index), index).modes}


def find_books(path: Path, name: str | None) -> tuple[Path, Mode | None]:
    """The file of books that `path` and a mode's name lead to. Without a name, the first mode's."""
    if not is_published(path):
        mode = _mode_of(path)
        if name is not None and (mode is None or mode.name != name):
            raise InputError(f"is a single file; to choose the mode {name!r}, open a published folder", path)
        return path, mode
    modes, folder = read_modes(path), path if path.is_dir() else path.parent
    if name is not None and name not in modes:
        raise InputError(f"has no mode {name!r}; its modes are {', '.join(modes)}", path)
    mode = modes[next(iter(modes)) if name is None else name]
    named = Path(mode.events)
    if named.anchor or ".." in named.parts:
        raise InputError(f"its books, {mode.events}, lie outside the folder", folder / INDEX, mode.name)
    forms = [folder / named, *(folder / (_bare(named) + suffix) for suffix in (".jsonl", ".json"))]
    return next((each for each in forms if each.exists()), forms[0]), mode


def find_weights(folder: Path, mode: Mode | None) -> Path | None:
    """The lookup table that the index in `folder` names for the mode, if it is there."""
    named = Path(mode.weights) if mode and mode.weights else None
    if named is None or named.anchor or ".." in named.parts:
        return None
    return folder / named if (folder / named).exists() else None


def find_config(books: Path) -> Path | None:
    # The maths kit writes its configs into a folder next to that of the books.
    folders = (books.parent, books.absolute().parent.parent / "configs")
    return next((path for folder in folders for path in sorted(folder.glob("config_fe_*.json"))), None)


def read_game(books: Path, mode: Mode | None) -> Game:
    found = find_config(books)
    config = validate(_Config, read_json(found), found) if found else _Config()
    scatters = {
        name
        for group in (config.symbols if isinstance(config.symbols, list) else [config.symbols])
        for name, traits in group.items()
        if "scatter" in (traits.special_properties or ())
    }
    strips = {
        game: tuple(
            tuple([each.name for each in reel if each.name not in scatters][:STRIP_LENGTH]) for reel in reels
        )
        for game, reels in (config.paddingReels or {}).items()
    }
    limits = config.betModes.get(mode.name) if mode else None
    cost, max_win = mode.cost if mode else 1, limits.max_win if limits else None
    return Game(cost, max_win, config.paylines or {}, strips, _shape(config))


def _shape(config: _Config) -> tuple[int, ...]:
    """It is only a hint, so a form that is not known here refuses no books."""
    with suppress(msgspec.ValidationError):
        rows = msgspec.convert(config.numRows, int | tuple[int, ...], strict=False)
        if isinstance(rows, tuple):
            return rows
        if (reels := msgspec.convert(config.numReels, int, strict=False)) <= MAX_REELS:
            return (rows,) * max(reels, 0)
    return ()


def _mode_of(books: Path) -> Mode | None:
    index = books.parent / INDEX
    listed = read_json(index) if index.is_file() else None
    if not (isinstance(listed, dict) and "modes" in listed):
        return None  # Many things are called index.json.
    modes = validate(_Index, listed, index).modes
    return next((mode for mode in modes if _bare(Path(mode.events)) == _bare(books)), None)


def _bare(path: Path) -> str:
    """The same books may be unpacked, or saved as a list."""
    return path.name.removesuffix(".zst").removesuffix(".jsonl").removesuffix(".json")
