"""A headless Chromium that cannot leave this machine."""

import os
import shutil
from urllib.parse import urlsplit

import pytest

LOOPBACK = {"127.0.0.1", "localhost", "::1"}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Covers what a route cannot refuse: WebSockets, and Chromium's own requests.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def leaves_loopback(url):
    parts = urlsplit(url)
    return parts.scheme in ("http", "https", "ws", "wss") and parts.hostname not in LOOPBACK


# Not for the session: Playwright's event loop would break asyncio.run in later tests.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("WSD_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on the PATH; set WSD_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A fresh page. Requests that would leave loopback are refused and listed in `page.outside_requests`."""
    context = chromium.new_context(viewport={"width": 1400, "height": 900}, service_workers="block")
    page = context.new_page()
    page.outside_requests = []

    def refuse(route):
        page.outside_requests.append(route.request.url)
        route.abort()

    def note_socket(socket):
        if leaves_loopback(socket.url):
            page.outside_requests.append(socket.url)

    context.route(leaves_loopback, refuse)
    page.on("websocket", note_socket)
    yield page
    context.close()
