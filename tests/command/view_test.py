"""`calque view` in a real window, with real keys and a real mouse."""
import subprocess
import time
import unittest
from typing import Callable

from PIL import ImageGrab

from support import BLUE, GREEN, RED, CommandTest, layer

# The map is 48 x 16 px, so the window of 1024 x 720 shows it 21 times as large.
SIZE = (12, 4)
CELL = 4 * 21
LEFT, TOP = 512 - 6 * CELL, 360 - 2 * CELL


def xdotool(*words: object) -> str:
    return subprocess.check_output(["xdotool", *map(str, words)], text=True, timeout=30).strip()


def middle_of(column: int, row: int) -> tuple[int, int]:
    return LEFT + column * CELL + CELL // 2, TOP + row * CELL + CELL // 2


class View(CommandTest):
    def save_map(self, ground: int, spot: int) -> None:
        """All `ground`, with `spot` at cell (3, 1) of a second layer."""
        top = [spot if i == 15 else 0 for i in range(48)]
        self.write_map(layer("ground", ",".join([str(ground)] * 48), size=SIZE),
                       layer("top", ",".join(map(str, top)), size=SIZE), width=12, height=4)

    def setUp(self) -> None:
        super().setUp()
        self.save_map(1, 2)
        self.process = self.start("view", "--backend", "cpu", "map.tmx")
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "map.tmx")
        xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window, "mousemove", 600, 650)
        self.expect(middle_of(3, 1), GREEN)

    def wait_for(self, what: str, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline, what)
            time.sleep(0.02)

    def color_at(self, point: tuple[int, int]) -> tuple[int, ...]:
        return (*ImageGrab.grab().getpixel(point), 255)

    def expect(self, point: tuple[int, int], color: tuple[int, ...]) -> None:
        self.wait_for(f"{color} at {point}", lambda: self.color_at(point) == color)

    def test_dragging_and_arrows_pan_and_zero_fits_again(self) -> None:
        xdotool("mousedown", 1, "mousemove", 600 + 2 * CELL, 650 - CELL, "mouseup", 1)
        self.expect(middle_of(5, 0), GREEN)
        xdotool("key", "0")
        self.expect(middle_of(3, 1), GREEN)
        xdotool("keydown", "Right")
        self.addCleanup(xdotool, "keyup", "Right")
        self.wait_for("the map's right edge", lambda: self.color_at(middle_of(11, 2)) != RED)

    def test_the_wheel_zooms_at_the_cursor(self) -> None:
        x, y = middle_of(3, 1)
        xdotool("mousemove", x, y, "click", "--repeat", 4, "--delay", 5, 4)
        for sign in (-1, 1):
            self.expect((x + sign * (CELL - 6), y), GREEN)
            self.expect((x + sign * (CELL + 6), y), RED)

    def test_keys_switch_layers_and_the_grid(self) -> None:
        xdotool("key", "2")
        self.expect(middle_of(3, 1), RED)
        xdotool("key", "g")
        self.expect((LEFT + 5 * CELL, middle_of(5, 2)[1]), (20, 20, 20, 255))
        xdotool("key", "Escape")
        self.assertEqual(self.process.wait(30), 0)

    def test_names_the_hovered_cell_and_its_tile(self) -> None:
        xdotool("mousemove", *middle_of(3, 1))
        title = "map.tmx | map: cell 3, 1 | top: tile 1 of sheet"
        self.wait_for(title, lambda: xdotool("getwindowname", self.window) == title)

    def test_follows_saves_and_outlives_a_broken_one(self) -> None:
        xdotool("key", "2")
        self.expect(middle_of(3, 1), RED)
        (self.folder / "map.tmx").write_text("<map")
        assert self.process.stderr
        self.assertIn("map.tmx", self.process.stderr.readline())
        self.expect(middle_of(3, 1), RED)
        self.save_map(3, 2)
        self.expect(middle_of(3, 1), BLUE)

    def test_animates(self) -> None:
        self.save_map(5, 0)
        for color in (BLUE, GREEN, RED):
            self.expect(middle_of(8, 2), color)


if __name__ == "__main__":
    unittest.main()
