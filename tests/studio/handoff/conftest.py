from tests.studio.references.conftest import cards, own_cache

__all__ = ["cards", "own_cache"]
