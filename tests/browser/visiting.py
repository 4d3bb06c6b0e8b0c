"""Serves a built site as the plainest of web spaces would, and plays it in a real Chromium."""

import json
import os
import shutil
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
FIRST_FRAME = "performance.getEntriesByName('first frame').length"
PATIENCE = 300  # seconds; it only ends a test that is stuck


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.is_down or self.path.endswith(self.server.broken):
            self.connection.close()
        else:
            super().do_GET()

    def copyfile(self, source, target):
        self.server.sent.append(source.read())
        target.write(self.server.sent[-1])

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """The site is in a folder of the server, as it would be on a school's."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        server.asked, server.sent, server.is_down, server.broken = [], [], False, ()
        server.address = f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        server.folder, server.handle_error = folder, lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def chromium():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "Install chromium, or name its program in CHROMIUM."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", *QUIET]
        )
        yield browser
        browser.close()


class Tab:
    """It asks the game only where things are and what they say. All input is the browser's."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("filechooser", lambda _: None)  # from the start, so that none is missed
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Traceback" in line.text and self.errors.append(line.text))

    def visit(self, address):
        self.page.goto(address)
        return self.started()

    def reload(self):
        self.page.reload()
        return self.started()

    def started(self):
        self.until(lambda: self.page.evaluate(FIRST_FRAME))
        return self

    def ask(self, expression):
        """A Python expression, which can use `app`."""
        code = f"import js, json\napp = js.nnsim.game.app\njson.dumps({expression})"
        return json.loads(self.page.evaluate("code => nnsim.python.runPython(code)", code))

    @property
    def text(self):
        return self.ask("' '.join(line.text for line in app.drawing.visible_lines())")

    @property
    def cover(self):
        return self.page.inner_text("#cover") if self.page.is_visible("#cover") else ""

    @property
    def scene(self):
        return self.ask("app.stack.scene.name")

    @property
    def step(self):
        return self.ask("app.stack.scene.experiment.step")

    @property
    def controls(self):
        return self.ask(
            "{id: c.rect.center for id, c in app.services.frame.input.controls.items()}"
        )

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, f"It never happened: {self.cover or self.text}"
            self.page.wait_for_timeout(50)
        return result

    def sees(self, words):
        return self.until(lambda: words in self.text)

    def lets_pass(self, seconds):
        """By the game's clock, which runs slow when frames do."""
        end = self.ask("app.services.frame.time") + seconds
        self.until(lambda: self.ask("app.services.frame.time") > end)

    def frames(self, count=3):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def spot(self, id):
        x, y = self.until(lambda: self.controls.get(id))
        width, height = self.ask("app.services.frame.input.screen.size")
        box = self.page.locator("canvas").bounding_box()
        return box["x"] + x / width * box["width"], box["y"] + y / height * box["height"]

    def click(self, *ids):
        for id in ids:
            self.page.mouse.click(*self.spot(id))
            self.frames()

    def tap(self, *ids):
        for id in ids:
            self.page.touchscreen.tap(*self.spot(id))
            self.frames()

    def draw(self, *strokes):
        """With a finger, on the pad. Each stroke is a list of spots, from 0 to 1 each way."""
        (x, y), session = self.spot("pad"), self.page.context.new_cdp_session(self.page)
        share = self.ask("app.services.frame.input.controls['pad'].rect.w") / self.ask(
            "app.services.frame.input.screen.w"
        )
        side = share * self.page.locator("canvas").bounding_box()["width"]
        for stroke in strokes:
            spots = [{"x": x + (u - 0.5) * side, "y": y + (v - 0.5) * side} for u, v in stroke]
            events = [("Start", spots[:1]), *(("Move", [spot]) for spot in spots[1:]), ("End", [])]
            for kind, points in events:
                event = {"type": f"touch{kind}", "touchPoints": points}
                session.send("Input.dispatchTouchEvent", event)
        self.frames()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()

    def enter(self, text):
        self.spot("text")
        self.page.keyboard.type(text)
        self.press("Enter")

    def drop(self, *paths):
        """As the system does it, through the browser's own handling of a drag."""
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        session = self.page.context.new_cdp_session(self.page)
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send(
                "Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data}
            )

    def downloaded(self, press, folder):
        with self.page.expect_download() as waiting:
            press()
        waiting.value.save_as(path := folder / waiting.value.suggested_filename)
        return path
