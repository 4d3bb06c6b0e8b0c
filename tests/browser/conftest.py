"""These play a built site in Chromium: NNSIM_SITE=site pytest tests/browser"""

import os
import shutil
from pathlib import Path

import pytest
from visiting import Tab, chromium, serving


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def site(tmp_path):
    """A copy of its own, on a server of its own."""
    with serving(Path(shutil.copytree(os.environ["NNSIM_SITE"], tmp_path / "school"))) as server:
        yield server


@pytest.fixture
def computer(browser, site):
    """Gives a browser that has never seen the site, as a function that opens a tab in it."""
    contexts, tabs, asked = [], [], []

    def new(script="", size=(1280, 720), **options):
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **{"locale": "en-GB"} | options
        )
        context.add_init_script(script)
        context.on("request", lambda request: asked.append((request.method, request.url)))
        contexts.append(context)

        def open_tab(address="", waits=True):
            tabs.append(Tab(context.new_page()))
            tabs[-1].page.goto(address if "://" in address else site.address + address)
            return tabs[-1].started() if waits else tabs[-1]

        return open_tab

    yield new
    for context in contexts:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    # In every test, the site asks no other host for anything, and sends nothing.
    own = (site.address, "blob:", "file:")
    assert [(how, url) for how, url in asked if how != "GET" or not url.startswith(own)] == []
    assert not any("?" in path for path in site.asked)
