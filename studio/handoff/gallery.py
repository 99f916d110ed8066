"""The pack's `index.html`."""

from pathlib import Path
from urllib.parse import quote

from studio.art.image_files import IMAGE_SUFFIXES
from studio.documents.links import is_web, link_to
from studio.documents.templates import render
from studio.exchange.js_text import literal
from studio.handoff.manifest import Manifest, PackedReference, Texture, names_in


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
    )


def _loading(texture: Texture) -> str:
    return f"this.load.{texture.loader}({', '.join(map(literal, (texture.key, *texture.arguments)))});"
