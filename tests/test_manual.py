"""The manual's links, and the source files that it names, lead somewhere."""

import re

import pytest

from tests.manual import ROOT, inline, tokens

MANUAL = sorted((ROOT / "docs").glob("*.md"))
each_page = pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *MANUAL], ids=lambda page: page.name)


def links(page):
    found = (token.attrs.get("href") or token.attrs.get("src") for token in inline(page))
    return [link for link in found if link and "://" not in link]


def anchors(page):
    """As GitHub makes them from headings."""
    found = tokens(page)
    headings = (found[at + 1].content for at, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_its_links_lead_to_a_file_and_a_heading(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_the_source_that_it_names_exists(page):
    code = (token.content for token in inline(page) if token.type == "code_inline")
    paths = [each for each in code if re.fullmatch(r"(studio|ui|tests|packaging)/[\w/.-]+", each)]
    assert not [path for path in paths if not any(ROOT.glob(path.replace("NAME", "*")))]


def test_the_readme_lists_every_page():
    assert not {f"docs/{page.name}" for page in MANUAL} - set(links(ROOT / "README.md"))
