"""The manual's pages, parsed."""

from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
WALK_THROUGHS = [ROOT / f"docs/{reader}.md" for reader in ("artist", "producer", "tester", "developer")]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline(page):
    return [child for token in tokens(page) for child in token.children or ()]
