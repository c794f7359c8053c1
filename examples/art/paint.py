"""The palette, and a small canvas to paint pixel art on. Light comes from the top left."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from PIL import Image

Color = tuple[int, int, int, int]
Ramp = Sequence[Color]
Rect = tuple[int, int, int, int]

EXAMPLES = Path(__file__).resolve().parent.parent


def ramp(codes: str) -> list[Color]:
    """Shades from dark to light, which turn from cool to warm on the way."""
    return [(r, g, b, 255) for r, g, b in map(bytes.fromhex, codes.split())]


GRASS = ramp("24503f 377046 519349 68a94e 86c057 b9dc72")
LEAF = ramp("14302f 1d4d3f 2b6e47 459549 78bb4f b5dc6a")
PINE = ramp("10242e 163c42 1f5a52 2f7d5f 55a36b 8cc97e")
BLOSSOM = ramp("47243f 80395f b85681 e283a0 f8b4bd ffe3dc")
AMBER = ramp("4a2229 8a3b2e c4622f e9953a fbc552 fff0a0")
EARTH = ramp("43302f 6b4838 99704c bf9863 d8b67b ecd49c")
WOOD = ramp("2e1d28 52312e 7c4d38 a77246 cd9c60 e8c585")
STONE = ramp("28283f 454964 696f8b 9298ab bcc1c8 e9ebe2")
WATER = ramp("1e3f78 28659f 3385bb 4ba9d1 8fdae6 e8fbf6")
BRICK = ramp("3f1d2e 742c38 a8403d cf6048 e88a5c f6b880")
SLATE = ramp("1d2245 2b3d6b 3a5c91 4f80b1 75a8cc a9d2e3")
PLASTER = ramp("6d5560 a08881 cbb59e e9d9b8 f8eed3 fffbee")
SKIN = ramp("7a4040 b86f58 e5a078 f9cba0")
INK: Color = (33, 24, 44, 255)
SHADOW: Color = (20, 36, 62, 84)
CLEAR: Color = (0, 0, 0, 0)


def shade(shades: Ramp, level: float) -> Color:
    return shades[max(0, min(len(shades) - 1, round(level)))]


def faded(color: Color, alpha: float) -> Color:
    return (color[0], color[1], color[2], round(255 * alpha))


def chance(*key: object) -> float:
    """From 0 to 1, and always the same for one key."""
    return random.Random(repr(key)).random()


class Canvas:
    def __init__(self, width: int, height: int, color: Color = CLEAR) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGBA", (width, height), color)

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def inside(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def get(self, x: int, y: int) -> Color:
        color: Color = self.image.getpixel((x, y)) if self.inside(x, y) else CLEAR
        return color

    def put(self, x: int, y: int, color: Color) -> None:
        if self.inside(x, y) and color[3]:
            self.image.putpixel((x, y), color)

    def fill(self, area: Rect, color: Color | Callable[[int, int], Color]) -> None:
        """A function is asked for each pixel, counted from the area's corner."""
        left, top, width, height = area
        for y in range(height):
            for x in range(width):
                self.put(left + x, top + y, color(x, y) if callable(color) else color)

    def oval(self, center: tuple[float, float], radii: tuple[float, float],
             color: Color | Callable[[float, float], Color]) -> None:
        """A function is asked for each pixel, from -1 to 1 across the oval."""
        (cx, cy), (rx, ry) = center, radii
        for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
            for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
                u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                if u * u + v * v <= 1:
                    self.put(x, y, color(u, v) if callable(color) else color)

    def stamp(self, left: int, top: int, rows: str, colors: Mapping[str, Color] | Ramp) -> None:
        """Rows are set apart by white space. With a ramp, digits name its shades."""
        key = colors if isinstance(colors, Mapping) else {str(i): c for i, c in enumerate(colors)}
        for y, row in enumerate(rows.split()):
            for x, letter in enumerate(row):
                self.put(left + x, top + y, key.get(letter, CLEAR))

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> "Canvas":
        layer = Image.new("RGBA", self.image.size)
        layer.paste(other.image, (x, y))
        self.image.alpha_composite(layer)
        return self

    def outlined(self, color: Color = INK) -> "Canvas":
        result = Canvas(self.width, self.height)
        for x, y in self.points():
            if any(self.get(x + dx, y + dy)[3] for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))):
                result.put(x, y, color)
        return result.paste(self)

    def shadowed(self, center: tuple[float, float], radii: tuple[float, float]) -> "Canvas":
        result = Canvas(self.width, self.height)
        result.oval(center, radii, SHADOW)
        return result.paste(self)

    def mirrored(self) -> "Canvas":
        result = Canvas(self.width, self.height)
        result.image = self.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return result

    def save(self, path: Path) -> None:
        self.image.save(path, optimize=True)


def sheet(tiles: Sequence[Canvas], columns: int) -> Canvas:
    width, height = tiles[0].width, tiles[0].height
    result = Canvas(width * columns, height * math.ceil(len(tiles) / columns))
    for i, tile in enumerate(tiles):
        result.paste(tile, i % columns * width, i // columns * height)
    return result
