"""An island of hexagons, 32 px wide and 28 high, whose tiles rise above and reach below them."""

import math

import people
import town
from paint import (AMBER, BRICK, EARTH, EXAMPLES, GRASS, LEAF, PINE, STONE, WATER, WOOD, Canvas,
                   Ramp, chance, shade)
from tiled import Map, Tileset

ISLAND = """
~~~~~~~~~~~~~~
~~~~~~~~~~~~~~
~~~~.,TT~~~.~~
~~~.,TTAA.~~~~
~~.,,,AAAT,.~~
~~.%H,,ATT,.~~
~~.%%,,,,T,H.~
~~.,,T~~,,%.~~
~~~.,TT~.,.~~~
~~~~..,.~~~~~~
~~.~~~~~~~~~~~
~~~~~~~~~~~~~~
~~~~~~~~~~~~~~
""".split()
TOP = 12  # Of the hexagon, in a tile of 32 x 44.


def in_hexagon(x: int, y: int) -> bool:
    return 0 <= x < 32 and abs(y + 0.5 - 14) < 14 - abs(x + 0.5 - 16) / 2


def land(top: Ramp, tone: int, seed: int) -> Canvas:
    tile = Canvas(32, 44)
    for x, y in tile.points():
        v = y - TOP
        if in_hexagon(x, v):
            lit = not in_hexagon(x, v - 1) or x == 0
            dim = not in_hexagon(x, v + 1) or x == 31 or chance(x // 2, v, seed) < 0.04
            tile.put(x, y, shade(top, tone + lit - dim))
        elif in_hexagon(x, v - 3):
            tile.put(x, y, EARTH[(2 if x < 16 else 1) - (chance(x, y // 2) < 0.2)])
        elif in_hexagon(x, v - 4):
            tile.put(x, y, WATER[5])
    return tile


def sea(frame: int) -> Canvas:
    tile = Canvas(32, 44)
    for x, y in tile.points():
        if in_hexagon(x, y - TOP):
            tile.put(x, y, WATER[2 if in_hexagon(x + 1, y - TOP + 1) else 1])
    for i, (x, y) in enumerate(((6, 22), (19, 26), (11, 32))):
        tile.stamp(x, y, ("..33..", ".3443. 3....3", "345543", ".3..3.")[(frame + i) % 4], WATER)
    return tile


def forest() -> Canvas:
    tile = land(GRASS, 2, 4)
    for i, (x, y) in enumerate(((10, 4), (1, 10), (18, 11), (9, 18))):
        tree = Canvas(13, 18)
        tree.stamp(
            1, 1, """.....4..... ....443.... ....432.... ...44322... ...13211... ...44322...
            ..4433221.. ..1232111.. ..4433221.. .443332221. 44333222211 .122121111.""",
            LEAF if i == 3 else PINE)
        tree.stamp(5, 13, "221 321", WOOD)
        tile.paste(tree.outlined(PINE[0]).shadowed((7, 15), (5, 2)), x, y)
    return tile


def mountain() -> Canvas:
    tile = land(GRASS, 2, 5)
    for peak, top, height in ((14, 2, 29), (23, 16, 17), (9, 21, 13)):
        rock = Canvas(32, 44)
        for y in range(height + 3):
            half = min(y * 0.5 + 1, height * 0.5, (height + 3 - y) * 4)
            for x in range(round(peak - half), round(peak + half)):
                lit = x < peak + math.sin(y * 0.8) * 1.4
                snow = top + y < 12 + math.sin(x * 1.7) * 2
                rock.put(x, top + y,
                         shade(STONE, 1.6 + lit * 1.3 + snow * 2 - (chance(x + y, y // 3) < 0.15)))
        tile.paste(rock.outlined(STONE[1]))
    return tile


def field() -> Canvas:
    tile = land(GRASS, 3, 6)
    for x, y in tile.points():
        if all(in_hexagon(x + dx, y - TOP + dy) for dx, dy in ((-3, 0), (3, 0), (0, -3), (0, 3))):
            tile.put(x, y, AMBER[(4, 4, 3, 2)[(y + x // 2) % 4] + (chance(x, y) < 0.15)])
    return tile


def make() -> None:
    folder, tiles = EXAMPLES / "hexes/assets", Tileset("hexes", 5, drop=4)
    tiles.add("~", *map(sea, range(4)), kind="Sea", milliseconds=320)
    village = land(GRASS, 3, 7).paste(town.sapling(LEAF), 17, 0).paste(town.cottage(BRICK), 6, 2)
    for letter, name, cost, picture in (
            (".", "Beach", 1, land(EARTH, 4, 1)), (",", "Meadow", 1, land(GRASS, 3, 2)),
            ("%", "Field", 1, field()), ("H", "Village", 1, village), ("T", "Forest", 2, forest()),
            ("A", "Mountain", 3, mountain())):
        tiles.add(letter, picture, kind=name, properties={"cost": cost})
    tiles.save(folder)
    island = Map(len(ISLAND[0]), len(ISLAND), [tiles], orientation="hexagonal", tilewidth=32,
                 tileheight=28, hexsidelength=12, staggeraxis="y", staggerindex="odd")
    island.add_tiles("Sea", lambda x, y: "~")
    island.add_tiles("Land", lambda x, y: None if ISLAND[y][x] == "~" else ISLAND[y][x])
    island.save(folder / "island.tmx")
    people.standing(people.figure("down", 0)).save(folder / "scout.png")
