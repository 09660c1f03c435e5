"""A stranger's game reads nothing outside its folder and uses no network."""

import socket

import pytest

from tests.render.printing import picture, printed, with_template
from tests.support import run, write_game

pytestmark = pytest.mark.slow

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
WAYS = {
    "img": lambda url: (f'<img src="{url}">', {}),
    "background": lambda url: (f'<p style="background: url({url})">a</p>', {}),
    "import": lambda url: (f'<style>@import "{url}";</style>', {}),
    "link": lambda url: (f'<link rel="stylesheet" href="{url}">', {}),
    "font": lambda url: (f"<style>@font-face {{font-family: X; src: url({url})}}</style>", {}),
    "svg": lambda url: (
        '<img src="a.svg">',
        {"a.svg": SVG.format(f'<image href="{url}" width="9" height="9"/>')},
    ),
    "attachment": lambda url: (f'<a rel="attachment" href="{url}">a</a>', {}),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "secret.png").write_bytes(picture())
    (tmp_path / "game").mkdir()
    (tmp_path / "game/link.png").symlink_to(tmp_path / "secret.png")
    return tmp_path / "game"


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/a.css"
        listening.setblocking(False)
        with pytest.raises(BlockingIOError):
            listening.accept()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("url", ["../secret.png", "%2e%2e/secret.png", "link.png", "file://{}/secret.png"])
def test_nothing_outside_the_folder_is_read(folder, way, url):
    template, files = WAYS[way](url.format(folder.parent))
    result = with_template(folder, template, files=files, draft=True)
    assert result.codes == ["attachment" if way == "attachment" else "outside-folder"]
    assert result.findings[0].severity == "error" and result.rasters() == []


@pytest.mark.parametrize("way", WAYS)
def test_the_network_is_never_used(folder, server, way):
    template, files = WAYS[way](server)
    assert with_template(folder, template, files=files).codes in (["no-network"], ["attachment"])


def test_a_web_font_is_one_error_at_its_line(folder, server):
    files = {"templates/theme.css": f"\n@import url({server});"}
    (error,) = printed(folder, "cards: [{title: A}, {title: B}]", files).findings
    assert (error.code, error.span.line) == ("no-network", 2)


@pytest.mark.parametrize("name", ["../../secret.png", "../link.png", "{}/secret.png"])
def test_a_template_includes_nothing_from_outside(folder, name):
    assert with_template(folder, f"{{% include '{name.format(folder.parent)}' %}}").codes == [
        "outside-folder"
    ]


def test_a_theme_cannot_be_a_link_to_the_outside(folder):
    (folder / "templates").mkdir()
    (folder / "templates/theme.css").symlink_to(folder.parent / "secret.png")
    assert printed(folder, "cards: [{title: A}]").codes == ["outside-folder"]


def test_a_stylesheet_that_imports_itself_is_an_error(folder):
    result = printed(folder, "cards: [{title: A}]", {"templates/theme.css": '@import "theme.css";'})
    assert [found.severity for found in result.findings] == ["error"]


def test_a_worker_runs_no_code_from_the_current_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert with_template(folder, "Hi", files={"jinja2.py": "raise SystemExit"}).text() == "Hi"


@pytest.mark.parametrize("part", ['<use href="{}#a"/>', "<style>@import url({});</style>"])
@pytest.mark.parametrize("inline", [False, True])
def test_a_drawing_takes_no_shape_or_style_from_another_file(folder, server, part, inline):
    for url, code in (("../secret.svg", "not-drawn"), (server, "no-network")):
        drawing = SVG.format(part.format(url))
        result = with_template(folder, drawing if inline else '<img src="a.svg">', files={"a.svg": drawing})
        assert result.codes == [code] and url in result.findings[0].message


@pytest.mark.parametrize("last", ['<rect id="a9" width="1" height="1"/>', '<use id="a9" href="#a0"/>'])
def test_a_drawing_that_multiplies_itself_is_refused(folder, last):
    groups = "".join(f'<g id="a{n}">' + f'<use href="#a{n + 1}"/>' * 10 + "</g>" for n in range(9))
    result = with_template(folder, '<img src="a.svg">', files={"a.svg": SVG.format(groups + last)})
    assert result.codes == ["over-limit"]


def test_a_colour_profile_is_refused_like_any_other_file(folder, server):
    theme = f"@color-profile --a {{src: url({server}); components: c, m, y, k}}"
    assert printed(folder, "cards: [{title: A}]", {"templates/theme.css": theme}).codes == ["no-network"]


@pytest.mark.parametrize("link", ["templates/t.html", "game.yaml"])
def test_no_diagnostic_quotes_a_file_outside_the_folder(folder, link):
    (folder.parent / "secret").write_text("Hidden: words: here")
    write_game(folder, "cards: [{title: A, template: t}]", {"templates/t.html": ""})
    (folder / link).unlink()
    (folder / link).symlink_to(folder.parent / "secret")
    result = run("check", folder / "game.yaml")
    assert "outside-folder" in result.output and "Hidden" not in result.output
