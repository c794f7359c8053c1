"""The tilesets that walk and quest share, and maps made with them from plans in letters."""

import functools
import math
from collections.abc import Callable

import people
import scenery
import terrain
from paint import (AMBER, BLOSSOM, BRICK, LEAF, PLASTER, SLATE, STONE, WOOD, Canvas, Rect, chance)
from tiled import Map, Properties, Tileset

VARIANTS = 4  # Of the tiles that lie wholly inside a terrain.


def quarters(corners: int) -> list[Rect]:
    return [(bit % 2 * 8, bit // 2 * 8, 8, 8) for bit in range(4) if corners >> bit & 1]


def add_terrain(tiles: Tileset, name: str, frames: Callable[[int, int], list[Canvas]],
                solid: bool = False) -> None:
    corners_by_id = {}
    for corners, variant in [(c, 0) for c in range(1, 15)] + [(15, v) for v in range(VARIANTS)]:
        shapes = [(0, 0, 16, 16)] if corners == 15 else quarters(corners)
        tile = tiles.add((name, corners, variant), *frames(corners, variant),
                         solid=shapes if solid else ())
        corners_by_id[tile] = corners
    tiles.add_terrain(name, corners_by_id)


def ground_tiles() -> Tileset:
    tiles = Tileset("ground", 16)
    add_terrain(tiles, "water",
                lambda c, v: [terrain.water(c, v, f) for f in range(terrain.WAVE_FRAMES)], True)
    add_terrain(tiles, "deep water", lambda c, v: [terrain.deep_water(c, v)])
    add_terrain(tiles, "meadow", lambda c, v: [terrain.meadow(c, v)])
    add_terrain(tiles, "path", lambda c, v: [terrain.path(c, v)])
    add_terrain(tiles, "paving", lambda c, v: [terrain.paving(c, v)])
    add_terrain(tiles, "cliff", lambda c, v: [terrain.cliff(c, v)], True)
    tiles.add_terrain("grass", {tiles.add(("grass", i), terrain.grass(i)): 15 for i in range(8)})
    for i in range(8):
        tiles.add(("flowers", i), terrain.flowers(i))
    for i in range(2):
        tiles.add(("lily", i), terrain.lily(i))
        tiles.add(("crop", i), terrain.crop(i))
    rails: dict[int, list[Rect]] = {-1: [(0, 0, 16, 10)], 0: [], 1: [(0, 7, 16, 9)]}
    for side, rail in rails.items():
        tiles.add(("bridge", side), terrain.bridge(side), solid=rail)
    return tiles


def tree_tiles() -> Tileset:
    tiles = Tileset("trees", 6)
    trees = {
        "oak": scenery.oak(LEAF, 1), "elm": scenery.oak(LEAF, 5), "cherry": scenery.oak(BLOSSOM, 2),
        "maple": scenery.oak(AMBER, 3), "pine": scenery.pine(0), "fir": scenery.pine(2)
    }
    for name, picture in trees.items():
        tiles.add(name, picture, solid=[(18, 51, 12, 7)], properties={"sort_offset": -6})
    return tiles


def house_tiles() -> Tileset:
    tiles = Tileset("houses", 3)
    for name, roof, width in (("inn", BRICK, 66), ("house", SLATE, 58), ("barn", AMBER, 58)):
        tiles.add(name, scenery.house(roof, width), solid=[(40 - width // 2, 44, width, 31)],
                  properties={"sort_offset": -6})
    return tiles


def prop_tiles() -> Tileset:
    tiles = Tileset("props", 6)
    things = {  # With the width that each blocks.
        "bush": (scenery.bush(LEAF, 1), 16), "berries": (scenery.bush(LEAF, 2, BLOSSOM[4]), 16),
        "rock": (scenery.rock(), 14), "stump": (scenery.stump(), 10), "reeds": (scenery.reeds(), 0),
        "mushroom": (scenery.mushroom(), 0), "barrel": (scenery.barrel(), 10),
        "sign": (scenery.sign(), 8), "fence": (scenery.fence(), 16), "lamp": (scenery.lamp(), 4),
        "pillar": (scenery.pillar(18), 10), "ruin": (scenery.pillar(6), 10),
        "beacon": (scenery.beacon(), 26),
    }
    for name, looks in (("keeper", (STONE, BRICK, PLASTER)), ("gardener", (WOOD[:3], LEAF, AMBER)),
                        ("angler", (AMBER, WOOD, SLATE))):
        body = people.standing(people.figure("down", 0, *looks))
        things[name] = Canvas(32, 48).paste(body, 8, 21), 10
    for name, (picture, width) in things.items():
        light: Properties = {"lamp": {"light": 25}, "mushroom": {"light": 6}}.get(name, {})
        tiles.add(name, picture, solid=[(16 - width // 2, 38, width, 7)] if width else (),
                  properties={"sort_offset": -3, **light})
    return tiles


@functools.cache
def tilesets() -> list[Tileset]:
    return [ground_tiles(), tree_tiles(), house_tiles(), prop_tiles()]


# A plan has a letter for each corner between cells. Letters in lower case and digits are things.
TERRAINS = {
    "meadow": "TP,", "path": ":#", "paving": "#*", "cliff": "^A", "water": "~WBL", "deep water": "W"
}
THINGS = {"o": "oak", "c": "cherry", "m": "maple", "p": "pine", "b": "bush", "v": "berries",
          "r": "rock", "s": "stump", "e": "reeds", "u": "mushroom", "k": "barrel", "l": "lamp",
          "i": "pillar", "j": "ruin", "f": "fence", "1": "inn", "2": "house", "3": "barn"}
WOODS = {"T": ("oak", "elm", "oak", "elm", "pine", "maple"), "P": ("pine", "fir", "pine", "elm"),
         "A": ("pine", "fir", "oak", "elm")}


class Landscape(Map):
    def __init__(self, plan: str, properties: Properties = {}) -> None:
        self.plan = plan.split()
        assert len(set(map(len, self.plan))) == 1, [len(row) for row in self.plan]
        super().__init__(len(self.plan[0]) - 1, len(self.plan) - 1, tilesets(), properties)
        self.lay_ground()
        self.things = self.add_layer("objectgroup", "Things", {"sorted": True})
        self.markers = self.add_layer("objectgroup", "Markers", {})
        for y, row in enumerate(self.plan):
            for x, letter in enumerate(row):
                if letter in THINGS:
                    self.place(THINGS[letter], x, y)
                elif letter in WOODS and (x + y % 2) % 2 == 0 and chance("gap", x, y) < 0.8:
                    tree = WOODS[letter][int(chance("kind", x, y) * len(WOODS[letter]))]
                    self.place(tree, x + chance("x", x, y) * 0.8 - 0.4,
                               y + chance("y", x, y) * 0.6 - 0.3)

    def corners(self, name: str, x: int, y: int) -> int:
        def holds(u: int, v: int) -> bool:
            letter = self.plan[v][u]
            if name == "meadow" and letter not in ":#":
                patch = math.sin(u * 0.55 + math.sin(v * 0.5) * 2) + math.sin(v * 0.7 + u * 0.2)
                return letter in TERRAINS[name] or patch > 0.75
            return letter in TERRAINS[name]
        return sum(holds(x + bit % 2, y + bit // 2) << bit for bit in range(4))

    def terrain_key(self, name: str, x: int, y: int) -> object:
        corners = self.corners(name, x, y)
        variant = int(chance(x, y) * VARIANTS) if corners == 15 else 0
        return (name, corners, variant) if corners else None

    def bridge_key(self, x: int, y: int) -> object:
        above, below = ("B" in self.plan[v][x:x + 2] for v in (y, y + 1))
        return ("bridge", above - below) if above or below else None

    def detail_key(self, x: int, y: int) -> object:
        letter, luck = self.plan[y][x], chance("detail", x, y)
        if letter in "L%":
            return ("lily", int(luck * 2)) if letter == "L" else ("crop", x // 2 % 2)
        covered = any(self.corners(name, x, y) for name in ("path", "paving", "water"))
        bare = not covered and self.corners("cliff", x, y) in (0, 15)
        blooms = bare and (letter == "'" or chance("bloom", x, y) < 0.07)
        return ("flowers", int(luck * 8)) if blooms else self.bridge_key(x, y)

    def lay_ground(self) -> None:
        self.add_tiles("Grass", lambda x, y: ("grass", int(chance(x, y) * 8)))
        for name in ("meadow", "path", "paving", "cliff"):
            self.add_tiles(name.title(), functools.partial(self.terrain_key, name))
        water = functools.partial(self.terrain_key, "water")
        self.add_tiles("Water", lambda x, y: None if self.bridge_key(x, y) else water(x, y))
        self.add_tiles("Water under bridges", lambda x, y: self.bridge_key(x, y) and water(x, y),
                       {"solid": False})
        self.add_tiles("Depths", functools.partial(self.terrain_key, "deep water"))
        self.add_tiles("Details", self.detail_key)

    def place(self, key: str, x: float, y: float, kind: str = "", name: str = "",
              **properties: str) -> None:
        """Stands a tile object on a point, in cells."""
        picture = next(tiles.pictures[0] for tiles in tilesets() if key in tiles.ids)
        self.add_object(self.things, properties, name=name, type=kind, gid=self.gids[key],
                        x=round(x * 16) - picture.width // 2, y=round(y * 16) + 6,
                        width=picture.width, height=picture.height)

    def mark(self, name: str, x: float, y: float, kind: str = "") -> None:
        point = self.add_object(self.markers, name=name, type=kind, x=round(x * 16),
                                y=round(y * 16))
        point.append(point.makeelement("point", {}))
