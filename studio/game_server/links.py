"""The addresses that open a game, as an operator's site would write them."""

from urllib.parse import urlencode

from studio.game_server.amounts import UNIT, currency_code
from studio.game_server.api import SESSION
from studio.game_server.books import Book
from studio.project.settings import Settings


def game_link(host: str, settings: Settings) -> str:
    return _link(host, settings, sessionID=SESSION)


def replay_link(host: str, settings: Settings, book: Book, amount: int = UNIT) -> str:
    """Without `amount`, the SDK shows every win as 0.00."""
    which = {"game": settings.game_code, "version": 1, "mode": book.mode, "event": book.id}
    return _link(host, settings, replay="true", **which, amount=amount)


def _link(host: str, settings: Settings, **own: object) -> str:
    usual = {"rgs_url": host, "lang": "en", "currency": currency_code(settings.currency), "device": "desktop"}
    return f"http://{host}/?{urlencode(own | usual, safe=':')}"
