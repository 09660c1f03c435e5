"""What the server refuses."""

import pytest

from cardgen.preview.server import listen

pytestmark = pytest.mark.slow


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/cards", "/download/cards.pdf"])
def test_only_a_loopback_name_is_answered(harbour, path):
    for host in ("other.test", "localhost.other.test", "127.0.0.1.other.test", "localhost@other.test", ""):
        assert harbour.ask(path, Host=f"{host}:{harbour.port}").status == 403
    assert harbour.ask(path, Host=f"localhost:{harbour.port}").status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_another_site_can_neither_write_nor_read(harbour, headers):
    assert harbour.post("/api/choice", {"paper": "a3"}, **headers).status == 403
    assert harbour.ask("/api/cards", **headers).status == 403
    assert harbour.ask("/", **headers).status == 200  # a link to the preview still works
    assert harbour.settled()["paper"] == "a4"


def test_a_form_cannot_write(harbour):
    assert harbour.post("/api/choice", {"paper": "a3"}, Content_Type="text/plain").status == 415


@pytest.mark.parametrize(
    "choice",
    [[], {"game": 1}, {"game": "/"}, {"variants": "dear"}, {"variants": [1]}, {"paper": "a0"}, {"backs": {}}],
)
def test_a_bad_choice_changes_nothing(harbour, choice):
    before = harbour.settled()
    assert harbour.post("/api/choice", choice).status == 400
    assert harbour.settled() == before


def test_it_serves_nothing_but_its_own_output(harbour):
    key, render = harbour.cards()["fog"]["front"]["key"], harbour.settled()["render"]
    harbour.ask("/api/documents/cards.pdf").json()
    assert harbour.ask(f"/pages/run/{render}/cards.pdf/2/100.png").image().width == 100
    for path in (
        "/game.yaml",
        "/static/../web.py",
        "/static/..%2Fweb.py",
        "/static/..%5Cweb.py",
        "/download/game.yaml",
        "/download/..%2Fgame.yaml",
        "/api/documents/manifest.json",
        "/faces/game.yaml/100.png",
        f"/faces/{key}/99999.png",
        f"/pages/run/{render}/cards.pdf/0/100.png",
        f"/pages/run/{render}/cards.pdf/3/100.png",
        f"/pages/run/{render + 1}/cards.pdf/1/100.png",
    ):
        assert harbour.ask(path).status == 404, path


def test_the_policy_allows_nothing_from_outside(harbour):
    policy = harbour.ask("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none';")
    assert {source for part in policy.split(";") for source in part.split()[1:]} == {
        "'none'",
        "'self'",
        "'script'",
    }
