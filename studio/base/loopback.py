"""What the studio's servers share: they listen on this computer alone, and answer only to its names."""

import errno
from collections.abc import Sequence
from typing import TYPE_CHECKING

from studio.base.errors import InputError

if TYPE_CHECKING:
    from aiohttp import web

HOST = "127.0.0.1"
ANY_PORT = 0


async def listen(runner: "web.ServerRunner", ports: Sequence[int], server: str) -> int:
    """Gives the first of `ports` that is free. `server` is its name in messages."""
    from aiohttp import web

    await runner.setup()
    for port in ports:
        try:
            await web.TCPSite(runner, HOST, port).start()
        except OSError as error:
            # Windows answers with a denial for a port that it has reserved.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise InputError(f"{server} cannot listen on {HOST}: {error.strerror}") from error
        else:
            return int(runner.addresses[0][1])
    taken = f"ports {ports[0]} to {ports[-1]} are all" if len(ports) > 1 else f"port {ports[0]} is"
    raise InputError(f"{server} cannot listen: {taken} taken")


def is_addressed_here(request: "web.BaseRequest", port: int) -> bool:
    """A page of another site can have its own name lead to this machine, but cannot change this header."""
    return request.headers.get("Host", "").lower() in (f"{HOST}:{port}", f"localhost:{port}")
