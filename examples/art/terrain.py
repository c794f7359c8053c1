"""Ground tiles of 16 px. A terrain has a tile for each set of corners that it holds."""

import math
import random
from collections.abc import Callable

from paint import (AMBER, BLOSSOM, CLEAR, EARTH, GRASS, LEAF, PLASTER, SHADOW, WATER, WOOD,
                   Canvas, Color, chance, faded, shade)

# Corners are bits: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
Inside = Callable[[int, int], bool]
WAVE_FRAMES = 4


def region(corners: int, roughness: float = 0.07) -> Inside:
    """Which pixels a terrain covers. Its wobble repeats with the tiles, so neighbours meet."""
    def blend(position: int) -> float:
        return max(0.0, min(1.0, (position + 0.5) / 16))

    def inside(x: int, y: int) -> bool:
        u, v = blend(x), blend(y)
        weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
        level = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)
        a, b = x * math.tau / 16, y * math.tau / 16
        wobble = math.sin(a + 1) * 0.6 + math.sin(b + 2.4) * 0.6 + math.sin(3 * a + 2 * b) * 0.4
        return level + wobble * roughness > 0.5
    return inside


def depth(inside: Inside, x: int, y: int, reach: int) -> float:
    """How far a pixel is from the other side of the border, up to `reach`."""
    steps = range(-reach, reach + 1)
    others = (math.hypot(i, j) for i in steps for j in steps
              if inside(x + i, y + j) != inside(x, y))
    return min(reach, min(others, default=reach))


def painted(color_at: Callable[[int, int], Color]) -> Canvas:
    tile = Canvas(16, 16)
    tile.fill((0, 0, 16, 16), color_at)
    return tile


def grass(variant: int) -> Canvas:
    tile, rng = Canvas(16, 16, GRASS[3]), random.Random(variant)
    for x, y in rng.sample([(1, 2), (9, 1), (5, 7), (11, 9), (2, 12), (8, 13)], variant % 4):
        tile.stamp(x, y, rng.choice(["2.2 .2.", "4.. 4.4 2.2", ".4 42", "..4 2.4 2.2"]), GRASS)
    return tile


def meadow(corners: int, variant: int) -> Canvas:
    """Taller, darker grass with a ragged edge."""
    inside = region(corners, 0.1)
    tile = painted(lambda x, y: GRASS[2] if inside(x, y + (0, 2, 1, -1)[x % 4]) else CLEAR)
    rng = random.Random(corners * 7 + variant)
    for x, y in rng.sample([(1, 1), (9, 2), (4, 7), (11, 8), (1, 12), (8, 12)], 3):
        if inside(x, y) and inside(x + 3, y + 3):
            tile.stamp(x, y, rng.choice(["3.. 3.3 1.1", ".3. 13. .11", "3.3 .1."]), GRASS)
    return tile


def path(corners: int, variant: int) -> Canvas:
    inside = region(corners)

    def color_at(x: int, y: int) -> Color:
        if not inside(x, y):
            return GRASS[2] if inside(x, y + 1) or inside(x + 1, y) else CLEAR
        if not inside(x, y - 1):
            return GRASS[1] if x % 4 == 1 else EARTH[2]
        worn = depth(inside, x, y, 4) + chance(x // 2, y) * 1.6 > 3.4
        return EARTH[4] if worn else EARTH[3]

    tile, rng = painted(color_at), random.Random(corners * 5 + variant)
    for _ in range(3):
        x, y = rng.randrange(13), rng.randrange(14)
        if inside(x, y) and depth(inside, x, y, 4) > 3:
            tile.stamp(x, y, rng.choice(["33", "55 33", "5", "333", "54 23"]), EARTH)
    return tile


def paving(corners: int, variant: int) -> Canvas:
    """Cobbles, each of which is there whole or not at all."""
    inside, tile = region(corners), Canvas(16, 16)
    for row in range(4):
        for left, width in (((0, 6), (6, 5), (11, 5)), ((-3, 6), (3, 5), (8, 5), (13, 6)))[row % 2]:
            if inside(left + width // 2, row * 4 + 2):
                whole = 0 <= left <= 16 - width
                tone = 2 if whole and chance(corners, variant, row, left) < 0.35 else 3
                tile.fill((left, row * 4, width, 4), EARTH[2])
                tile.fill((left, row * 4, width - 1, 3), PLASTER[tone - 1])
                tile.fill((left + 1, row * 4, width - 2, 2), PLASTER[tone])
    return tile


def water(corners: int, variant: int, frame: int) -> Canvas:
    """The far bank shows its earth, and foam laps at every shore."""
    hole = region(corners, 0.05)
    lap = (0.0, 0.5, 1.0, 0.5)[frame]

    def wet(x: int, y: int) -> bool:
        return hole(x, y) and hole(x, y - 3)

    def color_at(x: int, y: int) -> Color:
        if not hole(x, y):
            return GRASS[1] if depth(hole, x, y, 2) <= 1 else CLEAR
        if not wet(x, y):
            return shade(EARTH, 0 if not hole(x, y - 1) else 1 + (x % 4 < 2 and not hole(x, y - 2)))
        away = depth(wet, x, y, 5) if corners != 15 else 5
        if away <= 1 + lap * chance(x // 2, y // 2) * 1.6:
            return WATER[5] if chance(x // 3, y // 3, frame // 2) < 0.6 else WATER[4]
        return WATER[3] if away < 3.6 + lap else WATER[2]

    tile, rng = painted(color_at), random.Random(variant)
    for i in range(min(variant, 3) if corners == 15 else 0):
        ripple = ("..33.. ......", ".3443. 3....3", "345543 .1111.",
                  ".3..3. ..11..")[(frame + i + variant) % 4]
        tile.stamp(rng.randrange(10), 1 + i * 5 + rng.randrange(3), ripple, WATER)
    return tile


def deep_water(corners: int, _variant: int) -> Canvas:
    inside = region(corners, 0.1)
    return painted(lambda x, y: faded(WATER[0], 0.28) if inside(x + y % 2 * 2 - 1, y) else CLEAR)


def cliff(corners: int, _variant: int) -> Canvas:
    """The rim and the rock face of higher ground. Its top is whatever lies beneath."""
    base = region(corners, 0.04)

    def top(x: int, y: int) -> bool:
        return base(x, y + 5)

    def color_at(x: int, y: int) -> Color:
        if top(x, y):
            return GRASS[5] if depth(top, x, y, 2) <= 1 else CLEAR
        below = next((drop for drop in range(1, 14) if top(x, y - drop)), 0)
        if 0 < below <= 1 + (x % 5 < 2):
            return GRASS[1]
        if 0 < below <= 11:
            column = (x + (y // 4 % 2) * 2) % 16
            crack = column in (0, 5, 11) or (y + column // 6) % 4 == 3
            lit = column in (1, 2, 6, 7, 12) and below > 3
            return shade(EARTH, 0 if below == 11 else 2 - crack + lit - (below == 3))
        if below:
            return SHADOW
        return EARTH[1] if depth(top, x, y, 2) <= 1 else CLEAR
    return painted(color_at)


def flowers(variant: int) -> Canvas:
    tile, rng = Canvas(16, 16), random.Random(variant)
    petal = (PLASTER[5], AMBER[4], BLOSSOM[4], WATER[4])[variant % 4]
    key = {"p": petal, "y": AMBER[3], "g": GRASS[1]}
    for x, y in rng.sample([(1, 1), (9, 2), (5, 6), (11, 9), (2, 10)], 3):
        tile.stamp(x, y, rng.choice([".p. pyp .p. .g.", "pp pp g.", ".p. pyp gpg"]), key)
    return tile


def lily(variant: int) -> Canvas:
    tile = Canvas(16, 16)
    tile.stamp(2 + variant * 3, 3, ".4444.. 44433.3 4333333 .22222.", LEAF)
    tile.stamp(9 - variant * 7, 10, ".44. 43.3 .22.", LEAF)
    tile.stamp(3, 1, ".5.5. 45554 .343." if variant == 0 else "", BLOSSOM)
    return tile


def crop(variant: int) -> Canvas:
    tile = painted(lambda x, y: EARTH[(2, 2, 1, 1, 1, 1, 0, 1)[y % 8]])
    for x, y in ((1, 0), (9, 0), (1, 8), (9, 8)):
        tile.stamp(x, y,
                   ".4554. 445443 344332 .2222." if variant else "..4... 4.3.4. .333.. ..2...",
                   LEAF)
        tile.stamp(x + 1, y + 4, "" if variant else "343 .2.", AMBER)
    return tile


def bridge(side: int) -> Canvas:
    """Planks across the way: -1 has the far rail, 1 the near one."""
    tile = Canvas(16, 16)
    deck = (0, 9 if side < 0 else 0, 16, (7, 16, 9)[side + 1])
    tile.fill(deck, lambda x, y: WOOD[2 if x % 4 == 3 else 4 - (x // 4 % 3 == 1)])
    if side > 0:
        tile.fill((0, 9, 16, 6), lambda x, y: WOOD[1] if y < 2 else SHADOW)
    if side:
        top = 2 if side < 0 else 1
        tile.stamp(0, top + 1, " ".join(level * 16 for level in "0530"), WOOD)
        tile.stamp(5, top - 1, ".000. 05540 04320 04320 03320 03320 03220 03220 02210 .000.", WOOD)
    return tile
