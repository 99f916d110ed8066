"""The pack's `index.html`."""

from base64 import b64encode
from pathlib import Path
from urllib.parse import quote

from studio.art.image_files import IMAGE_SUFFIXES
from studio.documents.links import is_web, link_to
from studio.documents.templates import render
from studio.exchange.js_text import literal
from studio.handoff.manifest import DRAFT_NOTICE, Manifest, PackedArt, PackedReference
from studio.handoff.pack_files import names_in
from studio.project.project import file_of

_MOST_EMBEDDED = 8 * 2**20


def gallery_text(manifest: Manifest, made: Path) -> str:
    def form(reference: PackedReference) -> str:
        if is_web(reference.link):
            return "web"
        if (made / reference.link).is_dir():
            return "sequence"
        return "picture" if reference.link.endswith((".gif", *IMAGE_SUFFIXES)) else "video"

    return render(
        "gallery.html.jinja",
        "studio.handoff",
        pack=manifest,
        form=form,
        address=lambda link: getattr(link_to(link, made, made), "address", ""),
        frames=lambda link: [quote(f"{link}/{name}") for name in names_in(made / link)],
        loading=_loading,
        embedded=_embedded(manifest, made),
        files_of=_files_of,
        has_values=(made / file_of("timing")).exists(),
        draft_notice=DRAFT_NOTICE,
    )


def _embedded(manifest: Manifest, made: Path) -> dict[str, str]:
    """By address. From a disk, a browser downloads only what the page holds, and opens any other file."""
    first = [file for each in manifest.presets for file in (*each.files, *_files_of(each.texture))]
    others = [
        *(file for each in manifest.art for file in _files_of(each)),
        *(file for each in manifest.sounds for file in each.files),
        *(
            file
            for each in manifest.references
            for file in (each.link, each.round)
            if file and not is_web(file)
        ),
        *("flow.md", file_of("timing"), file_of("layout")),
    ]
    sizes = {name: (made / name).stat().st_size for name in (*first, *others) if (made / name).is_file()}
    files, room = {}, _MOST_EMBEDDED
    for name in sorted(sizes, key=lambda name: (name not in first, sizes[name])):
        if sizes[name] <= room:
            files[quote(name)], room = b64encode((made / name).read_bytes()).decode(), room - sizes[name]
    return files


def _files_of(texture: PackedArt) -> list[str]:
    descriptions = (each for each in texture.arguments if "/" in each and each not in texture.images)
    return [*texture.images, *descriptions, *filter(None, [texture.atlas])]


def _loading(texture: PackedArt) -> str:
    calls = [(texture.loader, texture.key, *texture.arguments)]
    calls += [("spineAtlas", f"{texture.key}-atlas", texture.atlas)] if texture.atlas else []
    return "\n".join(f"this.load.{loader}({', '.join(map(literal, given))});" for loader, *given in calls)
