import gzip
import json
import os

import pytest

from studio.base.errors import InputError
from studio.game_server.build_folder import check_build, page_with_script
from tests.studio.game_server.serving import JSON, UNIT, served, small_maths

SECRET = b"not for the browser"
SCRIPT = '<script src="/.winstage/plain_http.js"></script>'
PLAY = json.dumps({"sessionID": "winstage", "amount": UNIT, "mode": "BASE"})


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    (build := root / "build").mkdir()
    for name in ("build/art", "build/.git", "build-private"):
        (root / name).mkdir()
    for name in ("secret.txt", "build/.env", "build/.git/config", "build-private/index.html"):
        (root / name).write_bytes(SECRET)
    (root / "secret.gz").write_bytes(gzip.compress(SECRET))
    (build / "index.html").write_text("<!doctype html><title>A game</title>")
    (build / "art/big win é.js").write_text("0123456789")
    links = {
        "out.txt": "../secret.txt",
        "outside": "..",
        "hidden.txt": ".env",
        "loop": "loop",
        "art/index.html": "../../secret.txt",
        "art/big win é.js.gz": "../../secret.gz",
        "same.js": "art/big win é.js",
    }
    for name, target in links.items():
        (build / name).symlink_to(target)
    os.mkfifo(build / "pipe")
    (root / "latest").symlink_to(build)
    with served(small_maths(root / "maths"), book_id="1", build=root / "latest") as client:
        client.root = root
        yield client


def test_the_builds_files_are_served_whole_or_in_part(game):
    for path in ("/art/big%20win%20%C3%A9.js", "/same.js?v=2"):
        status, body, headers = game.send("GET", path, headers={"Accept-Encoding": "gzip"})
        assert (status, body, headers["Cache-Control"]) == (200, b"0123456789", "no-cache")
        assert "javascript" in headers["Content-Type"]
    assert game.send("GET", "/same.js", headers={"Range": "bytes=2-4"})[:2] == (206, b"234")
    assert game.send("GET", "/")[1].decode() == f"<!doctype html>{SCRIPT}<title>A game</title>"
    assert game.send("GET", "/art/missing.png")[0] == 404
    assert game.calls[-1].words == "/art/missing.png is not in the build"


@pytest.mark.parametrize(
    "path",
    [
        *("/../secret.txt", "/art/../../secret.txt", "/%2e%2e/secret.txt", "/..%2fsecret.txt"),
        *("/art%2f..%2f..%2fsecret.txt", "/..%5csecret.txt", "/%252e%252e/secret.txt", "/../build-private/"),
        *(
            "/{root}/secret.txt",
            "{root}/secret.txt",
            "/.env",
            "/%2eenv",
            "/.git/config",
            "/index.html::$DATA",
        ),
        *("/out.txt", "/outside/secret.txt", "/outside/build-private/", "/hidden.txt", "/art/", "/loop"),
        *("/pipe", "/index.html%00.js", "/%ff", "/" + "long" * 500, "/.winstage/server.py"),
    ],
    ids=lambda path: path[:40],
)
def test_nothing_outside_the_build_or_hidden_in_it_is_served(game, path):
    status, body, _ = game.send("GET", path.format(root=game.root))
    assert status == 404 and SECRET not in body


@pytest.mark.parametrize(
    "headers",
    [
        JSON | {"Origin": "http://elsewhere.test"},
        JSON | {"Origin": "null"},
        JSON | {"Origin": "http://127.0.0.1"},
        JSON | {"Host": "elsewhere.test:{port}", "Origin": "http://elsewhere.test:{port}"},
        JSON | {"Host": "127.0.0.1.elsewhere.test:{port}"},
        JSON | {"Sec-Fetch-Site": "same-site"},
        JSON | {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Content-Type": "text/plain"},
        {"Content-Type": "application/x-www-form-urlencoded"},
        {},
    ],
)
def test_a_call_that_another_page_could_have_made_is_refused_and_logged(game, headers):
    before, headers = game.balance, {name: text.format(port=game.port) for name, text in headers.items()}
    status, _, answered = game.send("POST", "/wallet/play", PLAY, headers)
    assert (status, game.calls[-1].name, game.balance) == (403, "refused", before)
    assert "Access-Control-Allow-Origin" not in answered


def test_another_page_may_link_to_the_game_and_nothing_more(game):
    def status(path, kind):
        return game.send("GET", path, headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind})[0]

    assert status("/?replay=true", "document") == 200
    assert status("/", "iframe") == status("/same.js", "script") == 403
    assert status("/bet/replay/G/1/BASE/1", "document") == 403
    assert game.send("GET", "/", headers={"Host": f"elsewhere.test:{game.port}"})[0] == 403
    own = {"Host": f"localhost:{game.port}", "Origin": f"http://localhost:{game.port}"}
    assert game.send("POST", "/wallet/play", PLAY, own)[0] == 200


@pytest.mark.parametrize(
    "page",
    [
        '<!DOCTYPE html>\r\n<HTML lang="en">\r\n<HEAD>|<script>go()</script>',
        "\ufeff<!-- <head> --><!doctype html>|<header>é</header>",
        "|<script>'<head>'</script>",
        "|",
    ],
)
def test_the_script_comes_before_the_pages_own_and_after_its_doctype(tmp_path, page):
    (tmp_path / "index.html").write_bytes(page.replace("|", "").encode())
    assert page_with_script(tmp_path / "index.html").decode() == page.replace("|", SCRIPT)


def test_a_folder_that_is_not_a_build_is_named_with_the_likely_one(game):
    with pytest.raises(InputError, match="choose the folder build inside it"):
        check_build(game.root)
    with pytest.raises(InputError, match="is not a folder"):
        check_build(game.root / "build/index.html")
