"""Ships games with `./dev ship`, and unpacks them as a player would."""
import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageChops

CHECKOUT = Path(__file__).resolve().parents[2]
QUEST_RECORDING = CHECKOUT / "tests/examples/quest.rec"
WORK = Path(tempfile.mkdtemp(prefix="calque-ship-"))
atexit.register(shutil.rmtree, WORK, ignore_errors=True)
T = TypeVar("T")


def new_folder(name: str = "folder") -> Path:
    folder = Path(tempfile.mkdtemp(dir=WORK)) / name
    folder.mkdir()
    return folder


def dev_ship(*arguments: str, **settings: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(CHECKOUT / "dev"), "ship", *arguments], cwd=WORK, text=True,
                          capture_output=True, env=os.environ | settings)


@functools.cache
def visitor_folder() -> Path:
    folder = WORK / "my gäme"
    shutil.copytree(CHECKOUT / "tests/ship/visitor", folder)
    shutil.copytree(CHECKOUT / "examples/walk/assets", folder / "assets")
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", folder / "assets")
    (folder / "assets/récord #1.txt").write_text("10\n")
    return folder


@functools.cache
def zip_of(game: str, platform: str) -> Path:
    arguments = {"quest": [platform], "gallery": ["gallery"],
                 "listener": [platform, str(CHECKOUT / "tests/ship/listener")],
                 "visitor": [platform, visitor_folder().name]}[game]
    path = CHECKOUT / f"build/ship/{game}-{platform}.zip"
    path.unlink(missing_ok=True)
    result = dev_ship(*arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return path


def unpack(game: str, platform: str) -> Path:
    """A fresh copy, in a folder whose name is not ASCII."""
    folder = new_folder("Игра é 遊び")
    with zipfile.ZipFile(zip_of(game, platform)) as archive:
        for info in archive.infolist():
            os.chmod(archive.extract(info, folder), info.external_attr >> 16)
    return folder


def replay(command: list[str], recording: Path, **settings: str) -> tuple[Image.Image, str]:
    """The last frame and the standard output of a run with no window."""
    folder = new_folder()
    shutil.copy(recording, folder / "input.rec")
    settings |= {"CALQUE_HEADLESS": "1", "CALQUE_BACKEND": "cpu", "CALQUE_REPLAY": "input.rec",
                 "CALQUE_SCREENSHOT": "last.png"}
    output = subprocess.check_output(command, cwd=folder, text=True, env=os.environ | settings,
                                     timeout=300)
    return picture_in(folder / "last.png"), output


def picture_in(path: Path) -> Image.Image:
    with Image.open(path) as picture:
        return picture.convert("RGB")


def on_linux(game: str, recording: Path) -> Image.Image:
    return replay([str(unpack(game, "linux") / game)], recording)[0]


def short_recording() -> Path:
    """Past quest's title, and some steps into its first map."""
    path = new_folder() / "short.rec"
    path.write_text("calque-recording 1\nwindow 768 432\nstep 66667 12\nat 2 press key.space\n"
                    "at 4 release key.space\nat 8 press key.right\nat 40 release key.right\n")
    return path


def wait_for(condition: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def play_in_a_window(command: list[str], backend: str, **settings: str) -> tuple[Path, Image.Image]:
    """Starts quest, walks with real key events, and gives its recording and its last frame."""
    folder = new_folder()
    recording = folder / "played.rec"
    settings |= {"CALQUE_BACKEND": backend, "CALQUE_RECORD": recording.name,
                 "CALQUE_SCREENSHOT": "last.png"}

    def send(action: str, key: str, recorded: str) -> None:
        subprocess.check_call(["xdotool", action, key])
        wait_for(lambda: recorded in recording.read_text(), recorded)

    with subprocess.Popen(command, cwd=folder, env=os.environ | settings) as game:
        try:
            wait_for(lambda: recording.exists() and "step" in recording.read_text(), "a frame")
            subprocess.check_call(["xdotool", "search", "--sync", "--onlyvisible", "--name",
                                   "The Last Ember", "mousemove", "--window", "%1", "20", "20",
                                   "windowfocus", "--sync", "%1"], timeout=120)
            wait_for(lambda: " mouse " in recording.read_text(), "the mouse")
            send("key", "space", "release key.space")
            send("keydown", "Right", "press key.right")
            send("keyup", "Right", "release key.right")
            subprocess.check_call(["xdotool", "key", "Escape"])
            assert game.wait(timeout=120) == 0
        finally:
            game.kill()
    return recording, picture_in(folder / "last.png")


class PictureTest(unittest.TestCase):
    def assert_same(self, actual: Image.Image, expected: Image.Image, tolerance: int = 0) -> None:
        self.assertEqual(actual.size, expected.size)
        self.assertGreater(len(set(expected.getdata())), 8, "the picture is all but blank")
        extremes = ImageChops.difference(actual, expected).getextrema()
        self.assertLessEqual(max(highest for _, highest in extremes), tolerance)


# OpenGL may be 1 off for each blend, and up to four of quest's lights and shadows overlap.
OPENGL_TOLERANCE = 4
