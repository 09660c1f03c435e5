from functools import cache, partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.preview.browsers import launch
from tests.preview.running import HARBOUR, PATIENCE, Preview
from tests.support import write_game


@pytest.fixture
def serve(tmp_path_factory):
    """Starts previews. Each must end quietly and leave no temporary file."""
    started = []

    def start(*arguments):
        started.append(Preview(tmp_path_factory.mktemp("temporary"), *arguments))
        return started[-1]

    yield start
    ends = [(each.stop(), each.process.returncode, list(each.temporary.iterdir())) for each in started]
    assert ends == [("", 0, [])] * len(started)


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    """One preview for the tests that change no file and no option."""
    preview = Preview(
        tmp_path_factory.mktemp("temporary"), write_game(tmp_path_factory.mktemp("game"), HARBOUR)
    )
    try:
        preview.settled()
        yield preview
    finally:
        assert preview.stop() == ""


@pytest.fixture(scope="module")
def browser_named():
    """Gives a browser by its name, and starts it the first time."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield cache(partial(launch, playwright))


@pytest.fixture
def browser(request, browser_named):
    return browser_named(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser):
    """Opens a preview. Its page must throw nothing, keep to its policy and ask no other server."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(PATIENCE * 1000)
    faults = []

    def open_page(preview):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(preview.address) or faults.append(asked.url))
        page.goto(preview.address)
        expect(page.locator("#status")).not_to_have_attribute("data-kind", "busy")
        return page

    yield open_page
    context.close()
    assert faults == []
