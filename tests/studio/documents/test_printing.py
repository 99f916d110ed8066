"""The page as Chromium prints it, read back from the PDF by Poppler."""

import re
import shutil
import subprocess
from unicodedata import normalize
from xml.etree import ElementTree

import pytest

from studio.blocks.block import blocks
from studio.documents.write import write_document
from studio.project.edits import edited
from studio.project.settings import TEMPLATES
from tests.phaser.browser import run_in_chromium
from tests.samples import sample, sample_root

LONG_WORD = "https://example.test/" + "a_long_address" * 9


def printed_pages(pdf):
    """Each page's pieces of text, with the room on their right and their size, in points."""
    command = ["pdftohtml", "-xml", "-stdout", "-i", "-zoom", "3", "-noroundcoord", pdf]
    root = ElementTree.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    sizes = {font.get("id"): float(font.get("size")) / 3 for font in root.iter("fontspec")}
    return [
        [
            (
                normalize("NFKC", "".join(text.itertext())),
                (float(page.get("width")) - float(text.get("left")) - float(text.get("width"))) / 3,
                sizes[text.get("font")],
            )
            for text in page.iter("text")
        ]
        for page in root.iter("page")
    ]


@pytest.mark.parametrize("template", TEMPLATES)
def test_it_prints_whole_on_a4_and_letter_and_fits_a_phone(template, tmp_path):
    if not shutil.which("pdftohtml"):
        pytest.skip("needs Poppler's pdftohtml")
    project = edited(sample(template), {("animations", "phases", "ready", "comment"): LONG_WORD})
    write_document(sample_root(template), project, page := tmp_path / "flow.html")
    papers = {paper: str(tmp_path / f"{paper}.pdf") for paper in ("A4", "Letter")}
    phone = run_in_chromium("flow_document.mjs", {"url": page.as_uri(), "papers": papers})
    assert phone == {"phoneWidth": 390, "phoneContents": 17}
    keys = {*project.vocabulary.phases, *project.assets.assets}
    for pdf in papers.values():
        pages = printed_pages(pdf)
        pieces = [piece for page in pages for piece in page]
        texts = [" ".join(text for text, _, _ in page) for page in pages]
        assert "Contents" in texts[0] and "Sound keys" in texts[0]
        # Chromium shrinks a page that is too wide, so a cut column would show as small type too.
        assert min(size for _, _, size in pieces) >= 7
        assert min(margin for _, margin, _ in pieces) >= 30
        assert any("connection lost" in text for text in texts)
        sheet = [text for text in texts if "Not ready:" in text]
        assert len(sheet) > 1 and all("Assets" in text and "Comment" in text for text in sheet)
        words = set(re.findall(r"\w+", " ".join(texts)))
        assert not [
            (key, n)
            for key in keys
            for n in range(8, len(key))
            if "_" in key[: n - 1] and key[:n] in words - keys and key[n:] in words
        ]
        for block in blocks(project):
            (text,) = [text for text in texts if re.search(rf"{block['id'].text}\s*\({block.phase}\)", text)]
            assert (
                text.count("Animation ID")
                == text.count("Asset source/status")
                == len(re.findall(r"ANIM-\S+\s*\(", text))
            )
