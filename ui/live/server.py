"""The live link's server. It holds the show in memory and opens no file, so no path can lead to another."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from aiohttp import WSCloseCode, WSMsgType, web

from studio.base.loopback import is_addressed_here, listen
from ui.live.address import Address

CHANGES = "changes"
"""The socket on which a game is sent each new show, and answers with any failure."""
_SHOW = "show.json"
_SPARE_PORTS = 10
_LONGEST_ANSWER = 2**14
_CLOSING_S = 0.2
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
_TYPES = {".json": "application/json", ".png": "image/png", ".wav": "audio/wav"}


class Server:
    def __init__(self, address: Address, changed: Callable[[], None]) -> None:
        """`changed` hears of any change to `games`."""
        self.address = address
        self.games: dict[web.WebSocketResponse, str] = {}
        """Each with why it could not take the last show, if it could not."""
        self._changed = changed
        self._files: Mapping[str, bytes] = {}
        self._news: set[asyncio.Event] = set()
        self._runner = web.ServerRunner(
            web.Server(self._answer, access_log=None), shutdown_timeout=_CLOSING_S
        )

    async def start(self) -> None:
        """On the next free port, if another program or window has that of `address`."""
        first = self.address.port
        port = await listen(self._runner, range(first, first + _SPARE_PORTS), "The live link")
        self.address = self.address.model_copy(update={"port": port})

    async def stop(self) -> None:
        for site in self._runner.sites:
            await site.stop()
        await asyncio.gather(*(game.close(code=WSCloseCode.GOING_AWAY, drain=False) for game in self.games))
        await self._runner.cleanup()

    def publish(self, files: Mapping[str, bytes]) -> None:
        """All of the show's files, by their paths from `show.json`."""
        self._files = files
        for news in self._news:
            news.set()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        token, _, name = request.path.removeprefix("/").partition("/")
        has_token = token.isascii() and secrets.compare_digest(token, self.address.token)
        if not (is_addressed_here(request, self.address.port) and has_token):
            raise web.HTTPForbidden
        if request.method != "GET":
            raise web.HTTPMethodNotAllowed(request.method, ["GET"])
        if name == CHANGES:
            return await self._attend(request)
        if name not in self._files:
            raise web.HTTPNotFound(headers=_HEADERS)
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        return web.Response(body=self._files[name], content_type=kind, headers=_HEADERS)

    async def _attend(self, request: web.BaseRequest) -> web.WebSocketResponse:
        game = web.WebSocketResponse(timeout=_CLOSING_S, compress=False, max_msg_size=_LONGEST_ANSWER)
        await game.prepare(request)
        telling = asyncio.ensure_future(self._tell(game))
        self.games[game] = ""
        self._changed()
        try:
            async for answer in game:
                if answer.type == WSMsgType.TEXT and answer.data != self.games[game]:
                    self.games[game] = answer.data
                    self._changed()
        finally:
            telling.cancel()
            del self.games[game]
            self._changed()
        return game

    async def _tell(self, game: web.WebSocketResponse) -> None:
        """Each game at its own pace, so one that is stopped in a debugger holds up no other."""
        self._news.add(news := asyncio.Event())
        try:
            with suppress(ConnectionError):
                while True:
                    news.clear()
                    if self._files:
                        await game.send_frame(self._files[_SHOW], WSMsgType.TEXT)
                    await news.wait()
        finally:
            self._news.discard(news)
