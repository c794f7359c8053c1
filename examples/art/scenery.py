"""Things that stand on the ground: trees of 48 x 64, houses of 80 x 80 and props of 32 x 48."""

import math
import random

from paint import (AMBER, BLOSSOM, CLEAR, GRASS, INK, LEAF, PINE, PLASTER, SHADOW, SLATE, STONE,
                   WATER, WOOD, Canvas, Color, Ramp, chance, shade)


def foliage(canvas: Canvas, center: tuple[float, float], radii: tuple[float, float], leaves: Ramp,
            seed: int, clump: float = 7) -> None:
    """Clumps of leaves on a ball, each lit by itself and by its place on the ball."""
    rng, count = random.Random(seed), round(radii[0] * radii[1] * 3.6 / clump**2)
    canvas.oval(center, (radii[0] + clump / 3, radii[1] + clump / 2), leaves[1])
    spots = [(math.sqrt((i + 0.5) / count), i * 2.4 + rng.random() * 0.5) for i in range(count)]
    for u, v in sorted(((r * math.cos(a), r * math.sin(a)) for r, a in spots), key=lambda s: -s[1]):
        def lit(du: float, dv: float, light: float = 2.95 - u * 0.55 - v * 0.95) -> Color:
            ragged = math.sin(math.atan2(dv, du) * 8 + light * 9) * 0.09
            if math.hypot(du, dv) > 0.9 + ragged:
                return CLEAR
            return shade(leaves[1:], light - 1 - du * 0.45 - dv * 1.25 + ragged * 1.5)
        size = clump * rng.uniform(0.95, 1.2)
        canvas.oval((center[0] + u * radii[0], center[1] + v * radii[1]), (size, size * 0.85), lit)


def trunk(canvas: Canvas) -> None:
    canvas.stamp(18, 42, """..11111111.. ..11111111.. ...111111... ...111111... ...121111...
        ...232211... ...332211... ...342221... ...343121... ...333221... ...323221... ...323221...
        ..34332211.. .3432322121. 332.3321.211 ....221.....""", WOOD)


def oak(leaves: Ramp, seed: int) -> Canvas:
    tree = Canvas(48, 64)
    trunk(tree)
    foliage(tree, (24, 25), (16, 16.5), leaves, seed)
    return tree.outlined(leaves[0]).shadowed((26, 56), (18, 6))


def pine(seed: int) -> Canvas:
    tree = Canvas(48, 64)
    trunk(tree)
    for top, height, half in ((30, 19, 19), (21, 17, 16), (12, 15, 12), (2, 15, 8)):
        for x in range(-half, half):
            across = (x + 0.5) / half
            start = round(height * abs(across) ** 1.15 * 0.85)
            end = height - round(abs(across) ** 2 * 2) + (0, 1, 3, 2, 0)[(x + seed + top) % 5]
            for y in range(start, end):
                light = 1.1 + y / height * 2.1 - across * 1.1 + chance(x, y // 3, seed) * 0.7
                tree.put(24 + x, top + y, shade(PINE[1:], light - 1))
            if tree.get(24 + x, top + end)[3]:
                tree.fill((24 + x, top + end, 1, 2), PINE[1])
    return tree.outlined(PINE[0]).shadowed((26, 56), (16, 5))


def shingle(tiles: Ramp, x: int, y: int, light: float) -> Color:
    across = (x + y // 4 % 2 * 3) % 6
    worn = chance((x + y // 4 % 2 * 3) // 6, y // 4) < 0.2
    edge = y % 4 == 3 or (across == 0 and y % 4 > 0)
    return shade(tiles, light - edge + (worn and not edge))


def window(canvas: Canvas, x: int, y: int) -> None:
    key = {"w": WOOD[1], "l": AMBER[5], "g": AMBER[4], "d": AMBER[3], "s": WOOD[3],
           "f": BLOSSOM[3], "F": BLOSSOM[5], "v": LEAF[3]}
    canvas.stamp(x, y, """.wwwwwww. .wddwddw. .wlgwlgw. .wwwwwww. .wlgwggw. .wggwggw.
        vfvFvfvFv sssssssss .wwwwwww.""", key)


def mortar(x: int, y: int, course: int) -> bool:
    """Whether a pixel lies between stones, in rows that are `course` pixels high."""
    return y % course == course - 1 or (x + y // course * 3) % 6 == 0


def house(tiles: Ramp, width: int) -> Canvas:
    """Half-timbered, with a gable over the door."""
    home, left = Canvas(80, 80), 40 - width // 2
    home.fill((left, 44, width, 26), lambda x, y: shade(PLASTER, min(4, 0.6 + y * 0.45)))
    for x in (left, 28, 50, left + width - 2):
        home.fill((x, 44, 2, 26), lambda u, v: WOOD[2 - u])
    home.fill((left, 68, width, 6), lambda x, y: shade(STONE, 4 - y // 3 - 2 * mortar(x, y, 3)))
    for y in range(32):
        inset = round((31 - y) * 0.22) - 4
        home.fill((left + inset, 16 + y, width - 2 * inset, 1),
                  lambda x, _: shingle(tiles, x + inset, y, 3 - (y > 23))
                  if 1 < y < 31 else tiles[4 if y < 2 else 1])
    chimney = left + width - 18
    home.fill((chimney, 9, 8, 14), lambda x, y: shade(STONE, 3.6 - x * 0.2 - (y % 3 == 2)))
    home.stamp(chimney - 1, 7, "4555555554 4400000043 3333333322", STONE)
    for x in range(-16, 16):
        ridge = 30 + round(abs(x + 0.5) * 1.1)
        tone = (4 if x < 0 else 2) - (x % 4 == 0)
        home.fill((40 + x, ridge - 7, 1, 7), shade(tiles, tone))
        if abs(x + 0.5) < 10:
            home.fill((40 + x, ridge + 3, 1, 65 - ridge),
                      lambda _, v: shade(PLASTER, min(4, 1 + v)))
        home.fill((40 + x, ridge, 1, 3), lambda _, v: WOOD[(4, 2, 1)[v]])
    home.stamp(37, 39, ".0000. 045440 044430 033330 .0000.", AMBER)
    home.stamp(
        33, 53, "...11111111... ..1122222211.. .112322322311. " + "11343343343211 " * 4 +
        "11111111111111 " + "11343343345211 " * 2 + "11343343343211 " * 4 + "11111111111111 " +
        "11232232232211 " * 4, WOOD)
    home.stamp(32, 72, "4555555555555554 3444444444444433 2222222222222222", STONE)
    for x in (left + (27 - left) // 2 - 3, 74 - left - (27 - left) // 2):
        window(home, x, 54)
    ground = Canvas(80, 80)
    ground.fill((left + 2, 52, width + 4, 26), SHADOW)
    return ground.paste(home.outlined())


def prop(rows: str, colors: dict[str, Color] | Ramp, outline: Color = INK) -> Canvas:
    """Stands at the middle, 4 px above the bottom."""
    thing, width, height = Canvas(32, 48), len(rows.split()[0]), len(rows.split())
    thing.stamp(16 - width // 2, 44 - height, rows, colors)
    return thing.outlined(outline).shadowed((17, 44), (width / 2 + 2, 2.6))


def bush(leaves: Ramp, seed: int, berries: Color = CLEAR) -> Canvas:
    plant = Canvas(32, 48)
    foliage(plant, (16, 37), (7, 4), leaves, seed, 3.6)
    for x, y in ((11, 36), (16, 33), (20, 37), (15, 39)):
        plant.fill((x, y, 2, 1), berries)
    return plant.outlined(leaves[0]).shadowed((17, 43), (11, 3.5))


def rock() -> Canvas:
    return prop("""....44444...... ..445554443.... .44555444333... .445444433332.. 34444443333222.
        33444333232222. 333333322322221 233232222212211 .2222222111111.""", STONE, STONE[0])


def pillar(height: int) -> Canvas:
    return prop(
        "..44..... .4554.43. .4544432. " + ".4534231. " * height + "455544432 333332221 222222111",
        STONE)


def stump() -> Canvas:
    return prop("..444444.. .45533554. .44555543. .33444421. .32322121. 3323221211 32.2221.11",
                WOOD)


def mushroom() -> Canvas:
    key = {"r": WATER[3], "d": WATER[1], "w": WATER[5], "s": PLASTER[3]}
    return prop(".rwrr..... rrrrwr.... wrrrrr.... dddddd.rw. ..ss..rrrr ..ss..dddd ..ss...s..", key)


def reeds() -> Canvas:
    plant = Canvas(32, 48)
    plant.stamp(
        11, 33, """...b...... ...b...b.. b..b...b.. b..2...b.. b..2.4.2.. 2..2.4.2.4 2.42.2.2.4
        .2.2.2.22. .2.212.2.. .1211121.. ..11111...""",
        {"b": WOOD[2], "4": GRASS[5], "2": GRASS[1], "1": GRASS[0]})
    return plant


def barrel() -> Canvas:
    key = {str(i): color for i, color in enumerate(WOOD)} | {"i": STONE[3], "j": STONE[1]}
    return prop("""..444444.. .42222224. 4233333324 3422222242 3344444422 iiiiiijjjj 3432332221
        3432332221 3432332221 iiiiiijjjj .32322211.""", key)


def sign() -> Canvas:
    return prop(
        """5555555555554 4444444444443 4221212221243 4444444444443 4212221244443 3333333333332
        .....111..... .....321..... .....321..... .....321.....""", WOOD)


def fence() -> Canvas:
    rails = Canvas(32, 48)
    rails.fill((8, 43, 16, 2), SHADOW)
    for y in (33, 38):
        rails.stamp(8, y, " ".join(level * 16 for level in "431"), WOOD)
    rails.stamp(14, 30, ".11. 1551 " + "1431 " * 10 + "1321 .11.", WOOD)
    return rails


def lamp() -> Canvas:
    key = {"i": STONE[1], "j": STONE[2], "l": AMBER[5], "g": AMBER[4], "d": AMBER[3]}
    return prop("...j... ..jji.. jjjjiii .dgggd. .glllg. .glllg. .dgggd. .jiiii. " + "...j... " * 14
                + "..jji.. .jjiii.", key)


def beacon() -> Canvas:
    """A stone column with an iron bowl, whose fire the game draws."""
    tower = Canvas(32, 48)
    tower.oval((16, 40), (13, 5.5), STONE[1])
    tower.oval((16, 38), (13, 5), lambda u, v: shade(STONE, 3.4 - u * 0.8))
    tower.fill((9, 18, 14, 21),
               lambda x, y: shade(STONE, 4.4 - x * 0.19 - mortar(x, y, 4) - (y < 4)))
    tower.stamp(13, 26, "..44.. .4554. 45..43 .4433. ..33..", AMBER)
    tower.oval((16, 14), (11, 6), lambda u, v: shade(SLATE, 2.3 - u * 1.4))
    tower.oval((16, 11.5), (11, 3.5), SLATE[4])
    tower.oval((16, 11.5), (9, 2.4), INK)
    tower.stamp(11, 9, "..32..32.. 3321332232 .21221121.", WOOD)
    return tower.outlined().shadowed((17, 43), (15, 5))


def flame(frame: int) -> Canvas:
    fire = Canvas(16, 24)
    for x, y in fire.points():
        rise, turn = (22 - y) / 21, frame * math.tau / 6
        half = 7 * math.sqrt(max(0, rise * 4 + 0.15)) * (1 - rise) ** 1.3 if 0 <= rise < 1 else 0
        sway = math.sin(rise * 7 - turn) * rise * 2.6
        flicker = math.sin(y * 0.9 + turn * 2 + x) * 0.12
        heat = 1 - abs(x - 7.5 - sway) / half + flicker if half else 0
        if heat > 0.05:
            fire.put(x, y, shade(AMBER, 2 + heat * 3.8 - rise * 1.6))
    return fire
