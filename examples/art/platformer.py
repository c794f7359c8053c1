"""The level of platformer, with four backdrops that repeat sideways."""

import math
from collections.abc import Callable, Sequence

import people
import scenery
from ldtk import Project
from paint import (AMBER, BLOSSOM, BRICK, EARTH, EXAMPLES, GRASS, LEAF, PLASTER, STONE, WOOD,
                   Canvas, Color, Ramp, chance, ramp, shade, sheet)

# Earth is #, slopes are / and \, ledges are =, and a lift goes from L to T.
LEVEL = r"""
................................................................................
................................................................................
................................................................................
................................................................................
.....................................o..........................................
......................................p...o.....................................
.........o.o..............o.o...T...########\............................o......
........=====............=====......#########\..o...........................F...
....................................##########\...................o......./#####
..........c...o......o..............###########\.......o.o.......===...../######
......./#####\..........====........############\......===............../#######
.t.P../#######\..o..................#############\..m...........o....../########
###############\..............t.L...##################......####...#############
####################...###############################......####...#############
####################...###############################......####...#############
####################...###############################......####...#############
""".split()
SKY = ramp("4f80b1 5f95c2 75a8cc 8fbdd6 a9d2e3 cbe3e2 f3e9cf")
HAZE = ramp("7f9cc4 92b0d2 c9d8e8 eef3f0 5f9aa0 72ada4 3f7b78 4d8c7c")


def mix(a: Color, b: Color, part: float) -> Color:
    r, g, blue, alpha = (round(u + (v - u) * part) for u, v in zip(a, b))
    return r, g, blue, alpha


def sky() -> Canvas:
    picture = Canvas(256, 256)
    picture.fill((0, 0, 256, 256), lambda x, y: shade(SKY, y / 28 - 0.6 + (x + y) % 2 * 0.14))
    for left, base, puffs in ((14, 78, (6, 11, 15, 10, 6)), (150, 58, (5, 9, 7, 4)),
                              (176, 108, (4, 7, 11, 8, 5))):
        cloud = Canvas(96, 26)
        for i, radius in enumerate(puffs):
            cloud.oval((12 + i * 12, 26 - radius * 0.55), (radius * 1.3, radius),
                       lambda u, v: PLASTER[5] if u * 0.4 + v < 0.15 else HAZE[2])
        picture.paste(cloud, left, base - 26)
    return picture


def mountains() -> Canvas:
    picture = Canvas(256, 256)
    for peak, top in ((120, 112), (40, 84), (196, 100)):
        for x in range(-128, 128):
            ridge = round(top + abs(x) * 0.9 + math.sin(x * 0.21) * 2.2 + math.sin(x * 0.09) * 3)
            for y in range(ridge, 256):
                lit = x < math.sin(y * 0.22) * 4 + (y - top) * 0.2
                snow = y < top + 24 + math.sin(x * 0.5) * 4 + math.sin(x * 0.19) * 4
                mist = max(0, y - 130) // 12 * 0.13 if y < 214 else 0.9
                picture.put((peak + x) % 256, y, mix(HAZE[snow * 2 + lit], SKY[5], mist))
    return picture


def wooded_hills(base: int, shades: Sequence[Color], size: int) -> Canvas:
    picture = Canvas(256, 256)

    def height(x: int) -> int:
        return round(base + math.sin(x * math.tau / 256 + base) * 10 +
                     math.sin(x * math.tau * 3 / 256) * 4)

    for x in range(256):
        picture.fill((x, height(x), 1, 256 - height(x)), shades[0])
    for row, x in ((row, x) for row in range(3) for x in range(row * 3, 256, size // 2)):
        tall = round(size * (0.7 + chance(x, base) * 0.8))
        for y in range(tall if chance(base, x) < 0.8 - row * 0.25 else 0):
            half = round(y * 0.24 + y % 5 * 0.4)
            for u in range(-half, half + 1):
                picture.put((x + u) % 256, height(x) + 3 + row * size - tall + y, shades[u < 0])
    return picture


def earth(sides: int, surface: Callable[[int], int] | None = None) -> Canvas:
    """Bits 1, 2, 4 and 8 say that the cell above, right, below and left is earth too.

    On and under a slope, `surface` gives the top of the turf in each column.
    """
    up, right, down, left = (bool(sides >> bit & 1) for bit in range(4))
    tile = Canvas(16, 16)
    for x, y in tile.points():
        across = min(16 if left else x, 16 if right else 15 - x)
        depth = y - surface(x) if surface else 16 if up else y
        along = min(depth, 16 if down else 15 - y - (x % 8 > 4))
        edge = min(across, along, across + along - 2)
        turf = (5, 6, 6, 5, 4, 5, 4, 4)[x % 8] - depth
        stone = min(
            math.hypot((x - u + 8) % 16 - 8, ((y - v + 8) % 16 - 8) * 1.4)
            for u, v in ((3, 3), (11, 6), (5, 11), (13, 14)))
        if edge >= 0 and turf >= 0:
            tile.put(x, y, GRASS[0 if edge == 0 or turf == 0 else max(2, 6 - depth)])
        elif edge >= 0:
            tile.put(x, y,
                     EARTH[0 if edge == 0 or turf == -1 else 2 if stone < 2.3 or edge == 1 else 1])
    return tile


def slopes() -> list[Canvas]:
    """Uphill and downhill, and then the earth under each."""
    return [earth(15, lambda x: 15 - x), earth(15, lambda x: x),
            earth(15, lambda x: -1 - x), earth(15, lambda x: x - 16)]


def planks(width: int, shades: Ramp) -> Canvas:
    def color(x: int, y: int) -> Color:
        is_joint = x % 16 == 15 or (y == 3 and x % 16 in (2, 12))
        return shades[1 if is_joint and 0 < y < 5 else (0, 4, 3, 3, 2, 0)[y]]

    picture = Canvas(width, 6)
    picture.fill((0, 0, width, 6), color)
    return picture


def plant(variant: int) -> Canvas:
    tile = Canvas(16, 16)
    key = {"g": GRASS[2], "G": GRASS[4], "y": AMBER[4], "p": (BLOSSOM[4], PLASTER[5])[variant % 2]}
    tile.stamp(3 + variant, 10, ".p..... pyp..p. .p..pyp .g...p. Gg.G.g. .gGg.gG" if variant < 2
               else "....... ....... ..G.... G.G..G. g.g.G.. .ggGg..", key)
    return tile


def coin(frame: int) -> Canvas:
    def metal(u: float, v: float) -> Color:
        groove = 0.45 < math.hypot(u, v) < 0.7 and u + v < 0
        return AMBER[3] if groove else shade(AMBER, 4.2 - u * 0.5 - v * 0.6)

    disc = Canvas(16, 24)
    disc.oval((8, 16), ((5, 4, 2.4, 1, 2.4, 4)[frame], 5), metal)
    return disc.outlined(AMBER[1])


def flag(frame: int) -> Canvas:
    banner = Canvas(16, 24)
    banner.fill((1, 1, 2, 23), lambda x, y: AMBER[4] if y < 2 else WOOD[4 - 2 * x])
    for x in range(12):
        wave = math.sin(x * 0.7 - frame * math.tau / 4)
        banner.fill((3 + x, 4 + x // 4 + round(wave * x / 9), 1, 8 - x // 2),
                    shade(BRICK, 3 + wave * 0.7))
    return banner.outlined()


def cells_of(letter: str) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(LEVEL) for x, found in enumerate(row) if found == letter]


def make() -> None:
    folder, project = EXAMPLES / "platformer/assets", Project(len(LEVEL[0]) * 16, len(LEVEL) * 16)
    pictures = [sky(), mountains(), wooded_hills(178, HAZE[4:6], 12),
                wooded_hills(212, HAZE[6:8], 22)]
    backdrops = project.add_tileset(folder / "backdrops.png", sheet(pictures, 4), 256)
    parallaxes = {"Sky": 0.9, "Mountains": 0.8, "Hills": 0.6, "Woods": 0.4}
    for i, (name, parallax) in enumerate(parallaxes.items()):
        project.add_tiles(name, backdrops, {(x, 0): i for x in range(project.width // 256)},
                          parallax)

    # A row of ground; a row of plants, slopes and a ledge; then trees of 3 x 4 tiles.
    picture = Canvas(256, 96).paste(sheet([*map(earth, range(16)), *map(plant, range(4))], 16))
    picture.paste(sheet([*slopes(), planks(16, WOOD)], 5), 128, 16)
    planks(48, STONE).save(folder / "lift.png")
    trees = scenery.oak(LEAF, 1), scenery.oak(BLOSSOM, 2), scenery.oak(AMBER, 3), scenery.pine(0)
    for i, tree in enumerate(trees):
        tree.image.paste((0, 0, 0, 0), (0, 56, 48, 64))
        tree.image.putalpha(tree.image.getchannel("A").point(lambda alpha: alpha // 255 * 255))
        picture.paste(tree, i * 48, 40)
    tiles = project.add_tileset(folder / "tiles.png", picture, 16)
    project.add_tiles(
        "Trees", tiles, {(x + u - 1, y + v - 3): (2 + v) * 16 + i * 3 + u
                         for i, letter in enumerate("tcmp") for x, y in cells_of(letter)
                         for u in range(3) for v in range(4)})
    project.add_tiles(
        "Plants", tiles,
        {(x, y - 1): 16 + int(chance(x, y) * 8)
         for x, y in cells_of("#") if LEVEL[y - 1][x] not in "#/\\" and chance(x, y) < 0.5})
    project.add_tiles("Ledges", tiles, dict.fromkeys(cells_of("="), 28))
    project.add_ground(tiles, [["#/\\".find(letter) + 1 for letter in row] for row in LEVEL], 24)
    project.add_entities(
        {"Player": cells_of("P"), "Coin": cells_of("o"), "Flag": cells_of("F"),
         "Lift": cells_of("L"), "Lift_top": cells_of("T")}, {"Lift": (48, 6)})
    project.save(folder / "hills.ldtk")

    people.save_aseprite(folder / "sprites.aseprite", {
        "stand": ([people.figure("right", 0)], 100), "jump": ([people.figure("right", 1)], 100),
        "run": ([people.figure("right", stride) for stride in (1, 0, 2, 0)], 100),
        "coin": ([*map(coin, range(6))], 110), "flag": ([*map(flag, range(4))], 140)})
