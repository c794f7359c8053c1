"""What the command's tests share: a folder with a small sheet, and ways to write maps for it."""
import os
import resource
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

CALQUE = os.environ["CALQUE"]

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
BLACK, CLEAR = (0, 0, 0, 255), (0, 0, 0, 0)
Color = tuple[int, int, int, int]

# Tiles of 4 px: 1 red, 2 green, 3 blue, 4 noise, and 5, which shows 1, 2 and 3 for 100 ms each.
TILESET = """<tileset firstgid="1" name="sheet" tilewidth="4" tileheight="4">
<image source="sheet.png"/>
<tile id="1" type="grass"><properties><property name="speed" type="int" value="7"/></properties>
</tile><tile id="4"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/>
<frame tileid="2" duration="100"/></animation></tile></tileset>"""


def layer(name: str, cells: str, attributes: str = "", size: tuple[int, int] = (3, 1)) -> str:
    return (f'<layer name="{name}" width="{size[0]}" height="{size[1]}" {attributes}>'
            f'<data encoding="csv">{cells}</data></layer>')


def image_layer(source: str, attributes: str = "") -> str:
    return f'<imagelayer name="picture" {attributes}><image source="{source}"/></imagelayer>'


def objects(*attributes: str) -> str:
    inner = "".join(f'<object id="{n + 1}" {each}/>' for n, each in enumerate(attributes))
    return f'<objectgroup name="things" color="#0000ff">{inner}</objectgroup>'


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        sheet = Image.new("RGBA", (20, 4))
        for number, color in enumerate([RED, GREEN, BLUE]):
            sheet.paste(color, (4 * number, 0, 4 * number + 4, 4))
        for i in range(16):
            sheet.putpixel((12 + i % 4, i // 4), (i * 16, i * 97 % 256, i * 53 % 256, 255))
        sheet.save(self.folder / "sheet.png")

    def write_map(self, *parts: str, name: str = "map.tmx", **attributes: object) -> None:
        """Three cells in a row, unless the attributes say otherwise."""
        defaults = dict(orientation="orthogonal", width=3, height=1, tilewidth=4, tileheight=4)
        text = " ".join(f'{key}="{value}"' for key, value in (defaults | attributes).items())
        (self.folder / name).write_text(f"<map {text}>{TILESET}{''.join(parts)}</map>", "utf-8")

    def start(self, *words: str, **options: Any) -> "subprocess.Popen[str]":
        streams: dict[str, Any] = dict(stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process = subprocess.Popen([CALQUE, *words], cwd=self.folder, encoding="utf-8",
                                   **(streams | options))
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def calque(self, *words: str, status: int = 0, **options: Any) -> tuple[str, str]:
        """Returns standard output and standard error."""
        process = self.start(*words, **options)
        output, errors = process.communicate(timeout=60)
        self.assertEqual(process.returncode, status, errors)
        return output, errors

    def memory_cap(self, mebibytes: int) -> Callable[[], None]:
        """For `preexec_fn`. It skips the test under a sanitizer, which reserves terabytes."""
        if b"__asan_init" in Path(CALQUE).read_bytes():
            self.skipTest("AddressSanitizer cannot run under a memory cap")
        return lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20, mebibytes << 20))

    def load(self, name: str) -> Image.Image:
        with Image.open(self.folder / name) as image:
            return image.convert("RGBA")

    def render(self, *flags: str, source: str = "map.tmx") -> Image.Image:
        self.calque("render", *flags, source, "out.png")
        return self.load("out.png")

    def names(self) -> set[str]:
        return set(os.listdir(self.folder))
