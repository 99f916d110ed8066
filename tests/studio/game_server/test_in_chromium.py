import pytest

from studio.base.time import MS
from studio.game_server.books import Book
from studio.game_server.faults import PlannedFault
from studio.game_server.links import replay_link
from tests.samples import sample
from tests.studio.game_server.serving import GAME, UNIT, chromium, served, small_maths


@pytest.fixture(scope="module")
def maths(tmp_path_factory):
    return small_maths(tmp_path_factory.mktemp("maths"))


@pytest.fixture(scope="module")
def page():
    with chromium() as opened:
        yield opened


def test_the_bare_address_opens_a_game_that_plays_resumes_and_replays(page, maths):
    with served(maths, build=GAME) as server:
        assert page.visit(server.address)["balance"] == "1000.00"
        assert page.ask("() => document.compatMode") == "CSS1Compat"
        assert page.press("spin") == {"balance": "998.90", "win": "0.00", "board": "H1 H1 H1", "error": ""}
        assert page.press("spin")["win"] == "13.75"
        assert page.reload()["balance"] == "1011.55"

        page.press("buy", "event-0")
        page.press("next", "event-6")
        assert page.reload("event-6") == {"balance": "923.55", "win": "", "board": "S H1 S", "error": ""}
        page.press("next", "event-11")
        assert page.press("next") == {"balance": "926.63", "win": "3.08", "board": "H1 H1 H1", "error": ""}

        book = Book("4", "BONUS", 0, b"", {})
        link = replay_link(f"127.0.0.1:{server.port}", sample("slot").settings, book, 2 * UNIT)
        assert page.visit(link) == {"balance": "", "win": "5.60", "board": "H1 H1 H1", "error": ""}
        assert server.balance == 926_630_000


def test_each_fault_reaches_the_game_and_the_browser_repeats_no_wager(page, maths):
    with served(maths, book_id="2", build=GAME) as server:
        page.visit(server.address)
        for fault, error in (("ERR_GEN", "ERR_GEN"), ("lost-request", "fetch"), ("lost-answer", "fetch")):
            server.plan.planned = [PlannedFault("play", fault)]
            assert error in page.press("spin", "failed")["error"]
        assert [call.name for call in server.calls].count("play") == 3
        assert page.reload() == {"balance": "1012.65", "win": "13.75", "board": "H1 H1 H1", "error": ""}

        # The answer outwaits the test, so only the reload can bring the round.
        server.faults.answer_delay = 600_000 * MS
        assert page.press("spin", "busy")["balance"] == "1012.65"
        while server.calls[-1].name != "play":
            page.seen("busy")
        server.faults.answer_delay = 0
        assert page.seen("busy")["balance"] == "1012.65"
        assert page.reload()["balance"] == "1025.30"


_OTHER_WAYS = """async () => {
  const address = `https://${location.host}/wallet/balance`;
  const options = { method: 'POST', body: '{"sessionID": "winstage"}' };
  const old = new XMLHttpRequest();
  old.open('POST', address, false);
  old.send(options.body);
  const answers = await Promise.all([fetch(new URL(address), options), fetch(new Request(address, options))]);
  const bodies = [JSON.parse(old.responseText), ...await Promise.all(answers.map((each) => each.json()))];
  return bodies.map((each) => each.balance.amount);
}"""


def test_a_game_may_call_in_the_browsers_other_ways(page, maths):
    with served(maths, build=GAME) as server:
        page.visit(server.address.replace("127.0.0.1", "localhost"))
        assert page.ask(_OTHER_WAYS) == [1000 * UNIT] * 3


_FROM_ANOTHER_PAGE = """async (target) => {
  const body = '{"sessionID": "winstage", "amount": 1000000, "mode": "BASE", "rest": "="}';
  const add = (tag, values) => document.body.appendChild(Object.assign(document.createElement(tag), values));
  const loaded = (element) => new Promise((done) => (element.onload = element.onerror = done));
  const action = `${target}/wallet/play`;
  const post = (options) => fetch(action, { method: 'POST', body, ...options }).catch(() => {});
  await post({ mode: 'no-cors' });
  await post({ headers: { 'Content-Type': 'application/json' } });
  await loaded(add('script', { src: `${target}/game.js` }));
  const frame = add('iframe', { name: 'frame', src: target });
  await loaded(frame);
  const form = add('form', { action, method: 'post', enctype: 'text/plain', target: 'frame' });
  const [name, value] = body.split('=');
  form.append(Object.assign(document.createElement('input'), { name, value }));
  form.submit();
  await loaded(frame);
  add('a', { id: 'link', href: target, textContent: 'The game' });
}"""


def test_a_page_on_another_port_cannot_drive_it_but_can_link_to_it(page, maths):
    with served(maths, build=GAME) as server, served(maths, build=GAME) as other:
        page.visit(other.address)
        page.ask(_FROM_ANOTHER_PAGE, server.address)
        assert [call.name for call in server.calls] == ["refused"] * 5
        page.do(
            "(page, port) => Promise.all([page.waitForURL((url) => url.port == port), page.click('#link')])",
            server.port,
        )
        assert page.seen("ready")["balance"] == "1000.00"
        assert server.calls[-1].name == "authenticate"
