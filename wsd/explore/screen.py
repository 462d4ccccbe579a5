"""Opening a link, where there is a screen to open it on."""

import os
import subprocess
import sys


def has_screen() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def show(link: str) -> None:
    # In a process of its own: `webbrowser` may wait for the browser, whose chatter would join our output.
    subprocess.Popen(
        [sys.executable, "-P", "-m", "webbrowser", "-t", link],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
