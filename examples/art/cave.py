"""The tiles of cave: one for each way to give its four corners floor, rock or bricks."""

import math

import people
from paint import (AMBER, EARTH, EXAMPLES, PLASTER, STONE, WATER, WOOD, Canvas, Color, chance,
                   sheet)
from terrain import depth, painted, region

FLOOR, ROCK, BRICKS = range(3)
CORNERS = ((0, 0), (15, 0), (15, 15), (0, 15))  # Clockwise from the top left...
BITS = (1, 2, 8, 4)  # ...and as `region` counts them.


def floor(x: int, y: int, variant: int) -> Color:
    speck = chance(x // 2, y, variant)
    return EARTH[4] if speck > 0.97 else EARTH[2] if speck < 0.06 else EARTH[3]


def boulders(x: int, y: int) -> Color:
    nearest, second = sorted(math.hypot((x - u + 8) % 16 - 8, (y - v + 8) % 16 - 8)
                             for u, v in ((2, 3), (10, 1), (7, 9), (14, 11)))[:2]
    return STONE[1] if second - nearest < 0.9 else STONE[2]


def masonry(x: int, y: int, level: int) -> Color:
    return PLASTER[level - 1 if y % 4 == 3 or (x + y // 4 * 4) % 8 == 0 else level]


def ground(number: int, variant: int = 0) -> Canvas:
    """The corners are the digits of `number` in base 3. A wall shows its face to the south."""
    kinds = [number // 3 ** i % 3 for i in range(4)]
    walls = sum(bit for bit, kind in zip(BITS, kinds) if kind != FLOOR)
    rough = region(walls, 0 if BRICKS in kinds else 0.06)

    def solid(x: int, y: int) -> bool:
        joins_across = walls in (6, 9) and abs(x - 7.5) + abs(y - 7.5) <= 8
        return joins_across or rough(x, y)

    def color_at(x: int, y: int) -> Color:
        if not solid(x, y):
            return EARTH[2] if depth(solid, x, y, 3) <= 2 else floor(x, y, variant)
        _, kind = min((math.hypot(x - u, y - v), kind)
                      for (u, v), kind in zip(CORNERS, kinds) if kind != FLOOR)
        face = not solid(x, y + 5)
        if depth(solid, x, y, 2) <= 1:
            return STONE[0]
        if kind == BRICKS:
            return masonry(x, y, 1 if face else 3)
        if face:
            return STONE[1 if x % 5 == 0 else 2]
        return STONE[4] if not solid(x, y + 6) else STONE[3] if depth(solid, x, y + 2, 6) < 5 else (
            boulders(x, y))

    return painted(color_at)


def pebbles(variant: int) -> Canvas:
    tile = ground(0, variant)
    tile.stamp(2 + variant * 2, 12 - variant * 3, (".43. 4332 .11.", "43 21")[variant % 2], STONE)
    return tile


def torch(frame: int) -> Canvas:
    tile = Canvas(16, 16)
    tile.stamp(7, 8, "43 32 32 32 32 32 21", WOOD)
    tile.stamp(6, 2, (".3.. .33. 3443 3543 3553 .44.", "..3. .33. .443 3453 3553 .44.")[frame],
               AMBER)
    return tile.outlined()


def crystal() -> Canvas:
    tile = Canvas(16, 16)
    tile.stamp(3, 4, """....5..... ...543.... ...543.... ...543..4. .4.543.432 .43543.432
                        .43442432. ..3432432. ..332232.. ...2222...""", WATER)
    return tile.outlined()


def make() -> None:
    folder = EXAMPLES / "cave/assets"
    tiles = [*map(ground, range(81)), *map(pebbles, (1, 2, 3)), torch(0), torch(1), crystal()]
    sheet(tiles, 9).save(folder / "cave.png")
    people.save_aseprite(folder / "hero.aseprite", people.hero_clips())
