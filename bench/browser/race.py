#!/usr/bin/python3
"""Calque's web build beside Phaser and PixiJS in one headless Chromium, as Markdown tables.

It runs what `./dev bench browser` has built.
"""
import argparse
import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build" / "browser"
NATIVE_PROGRAM = HERE.parents[1] / "build" / "bench" / "bin" / "bench_sse4"
SCENES = ["scroll", "crowd", "spin"]
WASM, NATIVE = "WebAssembly SIMD", "native SSE4"
COMPARED_FRAME = 77
FLAGS = ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage"]


@dataclass
class Result:
    """One contender's median milliseconds, and its picture's mean difference from Calque's."""
    main_thread: float
    whole_frame: float
    difference: float | None


Results = dict[str, dict[str, Result]]  # by scene, then by contender


class PageFiles(SimpleHTTPRequestHandler):
    """Serves this folder, and what was built under /build."""

    def translate_path(self, path: str) -> str:
        built = path.startswith("/build/")
        self.directory = str(BUILD if built else HERE)
        return super().translate_path(path.removeprefix("/build") if built else path)

    def end_headers(self) -> None:
        # An isolated page's clock counts in steps of 5 microseconds, rather than 100.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


@contextlib.contextmanager
def open_page() -> Iterator[webdriver.Chrome]:
    with (ThreadingHTTPServer(("127.0.0.1", 0), PageFiles) as server,
          tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or ""
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        for flag in [*FLAGS, *as_root, f"--user-data-dir={profile}"]:
            options.add_argument(flag)
        with webdriver.Chrome(service=Service(shutil.which("chromedriver") or ""),
                              options=options) as page:
            page.set_script_timeout(600)
            page.get(f"http://127.0.0.1:{server.server_port}/index.html")
            yield page
        server.shutdown()


def call(page: webdriver.Chrome, function: str, *arguments: Any) -> Any:
    return page.execute_script(f"return {function}(...arguments)", *arguments)


def require_same_pictures(page: webdriver.Chrome, scene: str) -> dict[str, float]:
    """Returns each contender's mean difference."""
    differences = call(page, "comparePictures", COMPARED_FRAME)
    for name, found in differences.items():
        # Where a turned sprite's texels meet, a pixel may show either. Otherwise only the rounding
        # of the translucent layer may differ.
        if found["mean"] > 1 or (scene != "spin" and found["largest"] > 2):
            sys.exit(f"{scene}: the picture of {name} differs from Calque's by up to "
                     f"{found['largest']} levels, and {found['mean']:.2f} on average")
    return {name: found["mean"] for name, found in differences.items()}


def native_burst(native: "subprocess.Popen[str]", first: int) -> list[list[float]]:
    assert native.stdin and native.stdout
    print(first, file=native.stdin, flush=True)
    times = [float(word) for word in native.stdout.readline().split()]
    if not times:
        sys.exit(f"{NATIVE_PROGRAM} has stopped")
    return [[time, time] for time in times]


def race(page: webdriver.Chrome, scene: str, rounds: int) -> dict[str, Result]:
    page.refresh()
    names = call(page, "openScene", scene)
    differences = require_same_pictures(page, scene)
    times: dict[str, list[list[float]]] = {name: [] for name in [*names, NATIVE]}
    with subprocess.Popen([NATIVE_PROGRAM, scene], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as native:
        # Round 0 does not count: it lets the browser optimise the scripts and the WebAssembly.
        for number in range(rounds + 1):
            first = 3 + 35 * number
            for name, own in times.items():
                burst = (native_burst(native, first) if name == NATIVE
                         else call(page, "timeBurst", name, first))
                own += burst if number > 0 else []
    return {name: Result(statistics.median(main_thread for main_thread, _ in own),
                         statistics.median(whole_frame for _, whole_frame in own),
                         differences.get(name))
            for name, own in times.items()}


def print_contenders(results: Results) -> None:
    print("\n| scene | contender | main thread, ms | times the best peer | whole frame, ms "
          "| times the best peer | mean difference |\n|---|---|--:|--:|--:|--:|--:|")
    for scene, found in results.items():
        shown = {name: result for name, result in found.items() if name not in (WASM, NATIVE)}
        peers = [result for name, result in shown.items() if not name.startswith("Calque")]
        best_main_thread = min(peer.main_thread for peer in peers)
        best_whole_frame = min(peer.whole_frame for peer in peers)
        for name, result in shown.items():
            ratios = ([f"{best_main_thread / result.main_thread:.2f}",
                       f"{best_whole_frame / result.whole_frame:.2f}"]
                      if name.startswith("Calque") else ["", ""])
            print(f"| {scene} | {name} | {result.main_thread:.2f} | {ratios[0]} "
                  f"| {result.whole_frame:.1f} | {ratios[1]} | {result.difference:.2f} |")


def print_renderers(results: Results) -> None:
    print(f"\n| scene | {NATIVE}, ms | {WASM}, ms | times as long |\n|---|--:|--:|--:|")
    for scene, found in results.items():
        native, wasm = found[NATIVE].whole_frame, found[WASM].whole_frame
        print(f"| {scene} | {native:.2f} | {wasm:.2f} | {wasm / native:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=f"of {', '.join(SCENES)}")
    parser.add_argument("--rounds", type=int, default=5, help="timed bursts for each contender")
    arguments = parser.parse_args()
    for scene in set(arguments.scenes) - set(SCENES):
        parser.error(f"there is no scene '{scene}': choose from {', '.join(SCENES)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    for path in (NATIVE_PROGRAM, BUILD / "calque" / "calque.wasm", BUILD / "node_modules/phaser",
                 BUILD / "node_modules/pixi.js"):
        if not path.exists():
            sys.exit(f"{path} is missing: run ./dev bench browser")

    with open_page() as page:
        about = call(page, "describeBrowser")
        print(f"Chromium {page.capabilities['browserVersion']}, Phaser {about['phaser']} and "
              f"PixiJS {about['pixi']}. WebGL is a software driver: {about['driver']}.", flush=True)
        results = {scene: race(page, scene, arguments.rounds)
                   for scene in arguments.scenes or SCENES}
    print_contenders(results)
    print_renderers(results)


if __name__ == "__main__":
    try:
        main()
    except WebDriverException as error:
        sys.exit(f"Chromium: {error.msg}")
