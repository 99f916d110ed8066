"""The game's server on a free port, a plain client for it, and the small game in Chromium."""

import asyncio
import json
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from studio.game_server.faults import FaultPlan
from studio.game_server.server import GameServer
from studio.game_server.wallet import Wallet
from studio.play.server_faults import Faults
from tests.books import bonus, publish, simple
from tests.phaser import browser
from tests.runtime.example_game import ExampleGame
from tests.samples import sample, sample_root
from ui.cli.serving import Choice, api_for

GAME = Path(__file__).with_name("game")
UNIT = 1_000_000
JSON = {"Content-Type": "application/json"}


def small_maths(folder):
    """Base 2 pays 12.5 bets, and each bonus 2.8. Id 3 is in both modes."""
    return publish(folder, base=(1, [simple(1), simple(2, 1250), bonus(3)]), bonus=(80, [bonus(3), bonus(4)]))


def endless_search(window):
    """In place of the window's search worker: it gets half way."""
    window.recv()
    window.send(0.5)
    window.recv()


class Client:
    def __init__(self, address):
        self.address, self.port = address, urlsplit(address).port

    def send(self, method, path, body=None, headers=None):
        """The path goes as it is written."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            answer = connection.getresponse()
            return answer.status, answer.read(), answer.headers
        finally:
            connection.close()

    def post(self, path, status=200, **fields):
        found, body, _ = self.send("POST", path, json.dumps({"sessionID": "winstage"} | fields), JSON)
        assert found == status, body
        return json.loads(body)

    def play(self, amount=UNIT, mode="BASE", status=200):
        return self.post("/wallet/play", status, amount=amount, mode=mode, currency="USD")

    def whole_round(self, **options):
        if (played := self.play(**options)["round"])["active"]:
            self.post("/wallet/end-round")
        return played

    def replay(self, mode, book_id, status=200):
        found, body, _ = self.send("GET", f"/bet/replay/GAME/1/{mode}/{book_id}")
        assert found == status, body
        return json.loads(body)

    @property
    def balance(self):
        return self.post("/wallet/balance")["balance"]["amount"]


@contextmanager
def served(rounds, mode=None, book_id=None, build=None, balance=1000 * UNIT):
    """A client, which also has the server's `calls`, `faults` and `plan`."""
    choice = Choice(rounds, mode, book_id, None, None, None)
    api, _ = api_for(choice, sample_root("slot"), sample("slot"), Wallet(balance))
    calls, faults, plan, loop = [], Faults(), FaultPlan(), asyncio.new_event_loop()
    (thread := Thread(target=loop.run_forever)).start()

    async def start():
        await (server := GameServer(api, build, faults, plan, calls.append)).start(0)
        return server

    server = asyncio.run_coroutine_threadsafe(start(), loop).result()
    try:
        client = Client(f"http://{server.host}")
        client.calls, client.faults, client.plan = calls, faults, plan
        yield client
    finally:
        asyncio.run_coroutine_threadsafe(server.stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@contextmanager
def command(*arguments):
    """`winstage serve`, and a client for the address that it prints."""
    line = [sys.executable, "-m", "ui", "serve", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = process.stdout.readline().strip()
            assert address, process.stderr.read()
            yield process, Client(address)
        finally:
            process.terminate()


class SmallGame(ExampleGame):
    def visit(self, url, until="ready"):
        self.do("async (page, url) => void await page.goto(url)", url)
        return self.seen(until)

    def reload(self, until="ready"):
        self.do("async (page) => void await page.reload()")
        return self.seen(until)

    def press(self, button, until="ready"):
        self.do("(page, button) => page.click(`#${button}`)", button)
        return self.seen(until)

    def seen(self, state):
        """What the page shows, once it is in that state."""
        self.do("async (page, state) => void await page.waitForSelector(`[data-state=${state}]`)", state)
        return self.ask(
            "() => Object.fromEntries([...document.querySelectorAll('output')].map(o => [o.id, o.value]))"
        )


@contextmanager
def chromium():
    node, program = browser.programs()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([node, browser.HERE / "remote.mjs", program], **pipes) as remote:
        yield SmallGame("", remote)
