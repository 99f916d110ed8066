"""The live link's switch and server, in the real window. Every request goes to that window's own port."""

import json
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from PySide6.QtGui import QGuiApplication

from tests.ui.live.linking import SWITCH, meanwhile, turned_on
from ui.live.address import Address
from ui.live.sign import LiveSign

GRAVITY = ("presets", "coin_spill", "config", "gravityY")


def ask(studio, path, method="GET", **headers):
    def request(port):
        connection = HTTPConnection("127.0.0.1", port, timeout=20)
        try:
            connection.request(method, path, headers=headers)
            answer = connection.getresponse()
            return answer.status, answer.read()
        finally:
            connection.close()

    return meanwhile(studio, request, studio.window.live.address.port)


def served(studio, wanted=lambda show: True):
    """The show, once it is as wanted."""
    for _ in range(600):
        status, body = ask(studio, f"/{studio.window.live.address.token}/show.json")
        if status == 200 and wanted(show := json.loads(body)):
            return show
        studio.qtbot.wait(50)
    pytest.fail("the link never served that show")


def is_free(port):
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True


def test_launching_loads_no_server():
    code = "import sys, ui.window.main_window; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_it_is_off_until_asked_and_then_serves_the_show_alone(studio, tmp_path):
    sign, link = studio.window.findChild(LiveSign), studio.window.live
    assert not sign.isVisible() and link.address is None and Address.kept() is None
    dialog = turned_on(studio)
    token, port = link.address.token, link.address.port
    assert sign.isVisible() and sign.text() == "Live link: no game"
    assert link._server._runner.addresses == [("127.0.0.1", port)]
    studio.click("Copy the line")
    assert f"'http://127.0.0.1:{port}/{token}/'" in QGuiApplication.clipboard().text()

    show = served(studio)
    for file in (*show["art"]["cards"]["arguments"], *show["sounds"]["card_flip"]["files"]):
        assert ask(studio, f"/{token}/{file}")[0] == 200
    assert ask(studio, f"/{token}/show.json", Host=f"localhost:{port}")[0] == 200
    for path in ("/", "/show.json", "/changes", f"/{token[:-1]}/show.json", "/%C3%A9/show.json"):
        assert ask(studio, path)[0] == 403
    for host in (f"game.example:{port}", "127.0.0.1", ""):
        assert ask(studio, f"/{token}/show.json", Host=host)[0] == 403
    own = studio.document.root / "winstage.json"
    for path in ("", "winstage.json", "../winstage.json", "%2e%2e/winstage.json", own, "art"):
        assert ask(studio, f"/{token}/{path}")[0] == 404
    assert ask(studio, f"/{token}/show.json", "PUT")[0] == 405

    studio.document.edit("Tune", {GRAVITY: 777})
    after = served(studio, lambda show: show["presets"]["coin_spill"]["config"]["gravityY"] == 777)
    assert (after["art"], after["sounds"]) == (show["art"], show["sounds"])
    studio.save()
    (holder,) = [
        each for each in tmp_path.rglob("*") if each.is_file() and token.encode() in each.read_bytes()
    ]
    assert holder.name == "live-link.json" and not holder.stat().st_mode & 0o077
    assert not holder.is_relative_to(studio.document.root)

    line = dialog.line.toPlainText()
    studio.click(SWITCH)
    assert not sign.isVisible() and not dialog.line.toPlainText()
    studio.wait_until(lambda: is_free(port))
    studio.click(SWITCH)
    studio.wait_until(lambda: dialog.line.toPlainText() == line)
    studio.click("New token")
    studio.wait_until(lambda: link.address)
    assert Address.kept() == link.address and ask(studio, f"/{token}/show.json")[0] == 403

    studio.document.open_sample("slot")
    assert not link.is_on and "another project" in studio.window.status.notice.text()


def test_a_port_that_is_taken_gives_another_line_for_now(studio):
    with socket.create_server(("127.0.0.1", 0)) as other:
        (usual := Address.new().model_copy(update={"port": other.getsockname()[1]})).keep()
        dialog = turned_on(studio)
    assert f"has port {usual.port}" in dialog.warning.text()
    assert studio.window.live.address.port > usual.port and Address.kept() == usual
