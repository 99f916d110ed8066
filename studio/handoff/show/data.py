"""`show.json`: all that the runtime plays. `runtime/data.d.ts` gives its form."""

import json
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from studio.art.faces import ROBOTO, ROBOTO_BOLD
from studio.handoff.manifest import LeftOut, PackedArt, PackedSound
from studio.handoff.show.art import art_data
from studio.handoff.show.clips import clip_data, mark_names
from studio.handoff.show.cues import cues_data
from studio.handoff.show.needs import Need, clip_needs
from studio.handoff.show.presets import preset_data
from studio.handoff.show.skeletons import skeleton_data
from studio.handoff.show.values import Data, fields_of, present
from studio.project.assets import LABEL_FONT
from studio.project.clips.faults import is_own_mark
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.symbols import CELL
from studio.timeline.spots import resolve_spots

SHOW = "show.json"
FORMAT = 1
# No asset's key can hold a space, and no font's folder a dot.
_FACES_FOLDER = "fonts/built.in"
_FACES = {"Roboto": Path(ROBOTO.file), "Roboto Bold": Path(ROBOTO_BOLD.file)}


def show_data(
    project: Project,
    art: Iterable[PackedArt],
    sounds: Iterable[PackedSound],
    *,
    draft: bool = True,
    presets: Container[str] | None = None,
    unseen: Container[str] = (),
) -> Data:
    """It reads no file. `art`, `sounds` and `presets` are those that ship; by default every preset does.

    A clip that needs any other plays without it and says so, or is left out if it is among the `unseen`.
    """
    settings, pictures = project.settings, {each.key: each for each in art}
    heard = {each.key: fields_of(each, "files", "duration_ms") for each in sounds}
    currency, big_win = settings.currency, settings.big_win
    tiers = big_win.tiers
    shipped = {
        name: preset_data(each, settings.display_hz)
        for name, each in project.presets.items()
        if each.texture in pictures and (presets is None or name in presets)
    }
    lacking = {Need("preset", name) for name in project.presets if name not in shipped} | {
        Need(asset.kind, key)
        for key, asset in project.assets.assets.items()
        if key not in (heard if asset.kind == "sound" else pictures)
    }
    clips, left_out = {}, {}
    for name, clip in project.clips.items():
        lacks = ", ".join(str(need) for need in clip_needs(clip) if need in lacking)
        if lacks and name in unseen:
            why = f"no approved capture shows it, or its {lacks}"
            left_out[name] = f'the clip "{name}" is not in this pack: {why}'
        else:
            events = [each for each in project.event_marks(clip) if not is_own_mark(clip, each)]
            played = clip.derived("show", (lacks, events), clip_data, clip, lacking, events)
            clips[name] = played | present(
                mark_names=dict.fromkeys(("*", *mark_names(clip, tiers, events)), 1),
                lacks=lacks or None,
                warning=f'the clip "{name}" plays without what is not approved: {lacks}' if lacks else None,
            )
    lacking |= {Need("clip", name) for name in left_out}
    assets = project.assets.assets
    skeletons = {key: skeleton_data(each, assets[key]) for key, each in pictures.items() if each.atlas}
    if LABEL_FONT not in pictures:
        pictures |= {each.key: each for each in _faces(clips.values())}
    return {
        "kind": "winstage-show",
        "format": FORMAT,
        "game": settings.name,
        "draft": draft,
        "rate": settings.display_hz,
        "stage": {each: settings.stage(each).model_dump() for each in ORIENTATIONS},
        "currency": {
            "before": "" if currency.symbol_after else currency.symbol,
            "after": f" {currency.symbol}".rstrip() if currency.symbol_after else "",
            "decimals": currency.decimals,
        },
        "tiers": [{"name": name} | fields_of(each, "title", "bets") for name, each in tiers.items()],
        "bigWins": big_win.plays,
        "layers": dict(_stage_layers(project)),
        "frontDepth": max((each.depth for each in project.layout.layers.values()), default=0),
        "art": {key: art_data(each) for key, each in pictures.items() if not each.atlas},
        **({"skeletons": skeletons} if skeletons else {}),
        "sounds": heard,
        "presets": shipped,
        "clips": clips,
        "leftOut": left_out,
        "cues": cues_data(project, lacking),
        "symbols": _symbols(project) if project.reels else None,
    }


def show_text(show: Data) -> str:
    return json.dumps(show, separators=(",", ":"), allow_nan=False) + "\n"


def face_files(show: Data) -> dict[str, Path]:
    """The built-in faces that it names, with their licence: where each goes, and where it is now."""
    files = [file for key, file in _FACES.items() if key in show["art"] and _is_built_in(show["art"][key])]
    licence = [each.with_name("LICENSE") for each in files[:1]]
    return {f"{_FACES_FOLDER}/{file.name}": file for file in (*files, *licence)}


def left_out_of(show: Data) -> Iterator[LeftOut]:
    for name in show["leftOut"]:
        yield LeftOut(what=f"clip {name}", reason="unapproved", why="not seen in any approved capture")
    for name, clip in show["clips"].items():
        if "lacks" in clip:
            why = "not approved, so the clip plays without it"
            yield LeftOut(what=f"part of clip {name} ({clip['lacks']})", reason="unapproved", why=why)


def _is_built_in(art: Data) -> bool:
    return bool(art["arguments"][0].startswith(f"{_FACES_FOLDER}/"))


def _faces(clips: Iterable[Data]) -> Iterator[PackedArt]:
    texts = (layer["still"] for clip in clips for layer in clip["layers"] if "text" in layer)
    weights = {text["bold"] for text in texts if not text["font"]}
    for bold, (key, file) in zip((False, True), _FACES.items(), strict=True):
        if bold in weights:
            arguments = f"{_FACES_FOLDER}/{file.name}", "truetype"
            yield PackedArt(key=key, loader="font", arguments=arguments, images=(), status="runtime-ready")


def _stage_layers(project: Project) -> Iterator[tuple[str, Data]]:
    spots = {each: resolve_spots(project.layout, each) for each in ORIENTATIONS}
    for name, layer in project.layout.layers.items():
        places = {each: (own[name].x, own[name].y, own[name].scale) for each, own in spots.items()}
        lineage = [*project.layout.lineage(name)]
        yield name, fields_of(layer, "depth", "preset", "fly_to") | present(lineage=lineage, **places)


def _symbols(project: Project) -> Data:
    table = project.symbols
    return {
        "cell": CELL,
        "clips": table.defaults(project.clips),
        "rows": [
            fields_of(row, "symbol", "multiplier", "prize", "jackpot", "or_more", "frame", "clips")
            for row in sorted(table.rows, key=lambda row: row.rank)
        ],
    }
