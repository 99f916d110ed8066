"""The game's build and Stake Engine's calls on one origin, with the faults that were asked for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import msgspec
from aiohttp import web

from studio.base.errors import InputError
from studio.base.loopback import ANY_PORT, HOST, listen
from studio.base.time import to_ms
from studio.game_server import build_folder, guard
from studio.game_server.api import Answer, Api
from studio.game_server.calls import Call
from studio.game_server.errors import ERRORS, NOT_FOUND, ApiError
from studio.game_server.faults import FAULTS, LOST_ANSWER, LOST_REQUEST, REPLAY, FaultPlan
from studio.game_server.links import game_link
from studio.play.server_faults import Faults

USUAL_PORTS = (*range(17480, 17490), ANY_PORT)
"""The same from day to day, so that replay links last."""
_CLOSING_S = 0.2
_NO_BUILD = "Winstage is answering Stake Engine's calls here. It was given no game to serve."
_ASKED_BY_BROWSERS = ("/favicon.ico", "/.well-known/")
# A browser that tries HTTPS first would have aiohttp print a traceback.
_LOGGER = logging.getLogger(__name__)
_LOGGER.addFilter(lambda record: not (record.exc_info and hasattr(record.exc_info[1], "headers")))


class GameServer:
    def __init__(
        self, api: Api, build: Path | None, faults: Faults, plan: FaultPlan, log: Callable[[Call], None]
    ) -> None:
        """`faults` has the delay. It and `plan` may be changed while the server runs."""
        self.api, self.build, self.port = api, build, ANY_PORT
        self._faults, self._plan, self._log = faults, plan, log
        self._posted = {
            "/wallet/authenticate": api.authenticate,
            "/wallet/play": api.play,
            "/wallet/end-round": api.end_round,
            "/wallet/balance": api.balance,
            "/bet/event": api.event,
        }
        server = web.Server(self._answer, access_log=None, logger=_LOGGER)
        self._runner = web.ServerRunner(server, shutdown_timeout=_CLOSING_S)

    @property
    def host(self) -> str:
        return f"{HOST}:{self.port}"

    async def start(self, port: int | None = None) -> None:
        self.port = await listen(self._runner, USUAL_PORTS if port is None else [port], "The game's server")

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        path = request.path
        is_replay = path.startswith("/bet/replay/")
        is_a_call = is_replay or path in self._posted or request.method not in ("GET", "HEAD")
        if cause := guard.why_refused(request, self.port, is_a_call):
            self._note("refused", 403, f"{request.method} {path[:80]}: {cause}")
            return web.Response(status=403, text=f"Winstage refused this request: {cause}.")
        if not is_a_call:
            return await self._file(request)
        body = await request.read()
        # Still encoded, since an id may hold a slash.
        names = [unquote(each) for each in request.rel_url.raw_path.split("/")[3:]]
        if request.method == "GET" and is_replay and len(names) == 4:
            return await self._call(request, REPLAY, path, partial(self.api.replay, *names[2:]))
        if request.method == "POST" and path in self._posted:
            name, asked = path.rpartition("/")[2], body.decode(errors="replace")
            return await self._call(request, name, asked, partial(self._posted[path], body))
        unknown = f"{request.method} {path} is not a call that Winstage answers."
        self._note("unknown", 404, unknown)
        return _json(404, {"error": NOT_FOUND, "message": unknown})

    async def _call(
        self, request: web.BaseRequest, name: str, asked: str, work: Callable[[], Awaitable[Answer]]
    ) -> web.StreamResponse:
        fault, delay_ms = self._plan.take(name), to_ms(self._faults.answer_delay)
        status, answer = 200, Answer({}, "")
        try:
            if fault in ERRORS:
                raise ApiError(fault, f"{FAULTS[fault]}, as asked for in Winstage.")
            if fault != LOST_REQUEST:
                answer = await work()
        except ApiError as error:
            status = error.status
            answer = Answer({"error": error.code, "message": error.message}, f"{error.code}: {error.message}")
        lost = FAULTS[fault] if fault in (LOST_ANSWER, LOST_REQUEST) else ""
        words = ". ".join(filter(None, (lost, answer.words)))
        self._log(
            Call(name, None if lost else status, words, self.api.wallet.balance, asked, fault, delay_ms)
        )
        # The work is done first, so a reload during the wait finds a round to resume.
        await asyncio.sleep(delay_ms / 1000)
        return await _dropped(request) if lost else _json(status, answer.body)

    async def _file(self, request: web.BaseRequest) -> web.StreamResponse:
        path, headers = request.path, guard.HEADERS | {"Cache-Control": "no-cache"}
        if path == build_folder.SCRIPT_ADDRESS:
            return web.FileResponse(build_folder.SCRIPT, headers=headers)
        if self.build is None:
            return web.Response(status=200 if path == "/" else 404, text=_NO_BUILD)
        if (file := await asyncio.to_thread(build_folder.find_file, self.build, path)) is None:
            if not path.startswith(_ASKED_BY_BROWSERS):
                self._note("file", 404, f"{path} is not in the build")
            return web.Response(status=404, text="This is not in the game's build.")
        if file.suffix.lower() not in (".html", ".htm"):
            return web.FileResponse(file, headers=headers)
        if path == "/" and not request.query_string and "text/html" in request.headers.get("Accept", ""):
            raise web.HTTPFound(game_link(request.host, self.api.settings()))
        try:
            page = await asyncio.to_thread(build_folder.page_with_script, file)
        except InputError as error:
            self._note("file", 500, str(error))
            return web.Response(status=500, text=f"{path} {error.cause}")
        return web.Response(body=page, content_type="text/html", headers=headers)

    def _note(self, name: str, status: int, words: str) -> None:
        self._log(Call(name, status, words, self.api.wallet.balance))


def _json(status: int, body: object) -> web.Response:
    headers = guard.HEADERS | {"Cache-Control": "no-store"}
    text = msgspec.json.encode(body)
    return web.Response(status=status, body=text, content_type="application/json", headers=headers)


async def _dropped(request: web.BaseRequest) -> web.StreamResponse:
    """The headers go out first. With no answer at all, a browser would quietly send the wager again."""
    response = web.StreamResponse(headers={"Content-Type": "application/json", "Content-Length": "2"})
    response.force_close()
    with suppress(ConnectionError):
        await response.prepare(request)
        await response.write(b"{")
    return response
