"""Chromium with no window, and a plain file server for it on this machine's loopback."""
import base64
import functools
import io
import os
import shutil
import threading
import urllib.parse
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from shipped import WORK, new_folder, wait_for

FLAGS = ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-quic", "--disable-dev-shm-usage"]

# Runs before the page's own script, and keeps what the game prints.
KEEP_OUTPUT = "window.output = []; console.log = (line) => output.push(line);"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class Browser:
    def __init__(self) -> None:
        self.server = ThreadingHTTPServer(("127.0.0.1", 0),
                                          functools.partial(QuietHandler, directory=str(WORK)))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or ""
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        for flag in [*FLAGS, *as_root, f"--user-data-dir={new_folder()}"]:
            options.add_argument(flag)
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver") or ""),
                                       options=options)
        self.driver.set_script_timeout(120)
        self.before_each_page(KEEP_OUTPUT)

    def close(self) -> None:
        self.driver.quit()
        self.server.shutdown()
        self.server.server_close()

    def before_each_page(self, script: str) -> dict[str, str]:
        return self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument",
                                           {"source": script})

    def resize(self, width: int, height: int, pixel_ratio: float = 1) -> None:
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": pixel_ratio, "mobile": False})

    def open(self, folder: Path, **variables: str) -> None:
        path = urllib.parse.quote(str(folder.relative_to(WORK)))
        self.driver.get(f"http://127.0.0.1:{self.server.server_port}/{path}/index.html?"
                        + urllib.parse.urlencode(variables))

    def value(self, expression: str) -> Any:
        return self.driver.execute_script(f"return {expression}")

    def message(self) -> str:
        return self.value("document.getElementById('message').innerText")

    def wait_for_message(self) -> str:
        return wait_for(self.message, "a message in the page")

    def wait_for_output(self, start: str) -> str:
        def found() -> str | None:
            lines = [line for line in self.value("output") if line.startswith(start)]
            assert lines or not self.message(), self.message()
            return lines[-1] if lines else None
        return wait_for(found, start)

    def wait_for_the_game(self) -> None:
        wait_for(lambda: self.value("document.getElementById('status')?.hidden") or self.message(),
                 "the game")
        self.wait_for_frames(5)
        assert not self.message(), self.message()

    def wait_for_frames(self, count: int) -> None:
        self.driver.execute_async_script(
            "let [left, done] = arguments;"
            "(function next() { if (left--) requestAnimationFrame(next); else done(); })();", count)

    def press(self, key: str, frames: int = 3) -> None:
        """Real key events, through the browser's own input path."""
        webdriver.ActionChains(self.driver).key_down(key).perform()
        self.wait_for_frames(frames)
        webdriver.ActionChains(self.driver).key_up(key).perform()
        self.wait_for_frames(3)

    def download(self, name: str) -> Path:
        """Follows one of the links that the page offers when the game has ended."""
        address = self.driver.execute_async_script("""
            const [name, done] = arguments;
            const link = [...document.links].find((link) => link.download === name);
            const reader = Object.assign(new FileReader(), { onload: () => done(reader.result) });
            fetch(link.href).then((response) => response.blob())
                            .then((blob) => reader.readAsDataURL(blob));""", name)
        path = new_folder() / name
        path.write_bytes(base64.b64decode(address.partition(",")[2]))
        return path

    def picture(self) -> Image.Image:
        """What a player sees."""
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
