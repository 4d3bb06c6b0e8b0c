"""A virtual screen with a window manager, and the tools that play on it."""

import subprocess
import time
from contextlib import contextmanager

TOOLS = ("Xvfb", "openbox", "xdotool", "wmctrl")


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


def tool(*arguments):
    return subprocess.run(arguments, capture_output=True, text=True, check=False).stdout.strip()


@contextmanager
def virtual_screen(monkeypatch, size="1024x768"):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        with subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL) as manager:
            try:
                eventually(lambda: "Openbox" in tool("wmctrl", "-m"))
                yield
            finally:
                manager.kill()
                server.terminate()
