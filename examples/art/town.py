"""The two sheets of the town example."""

import terrain
from paint import (BRICK, EXAMPLES, GRASS, LEAF, PLASTER, SHADOW, SLATE, STONE, WOOD, AMBER, Canvas,
                   Ramp, shade, sheet)
from scenery import shingle


def cottage(tiles: Ramp) -> Canvas:
    """One tile wide and two high. Its roof reaches well into the upper tile."""
    home = Canvas(16, 32)
    home.fill((2, 19, 12, 9),
              lambda x, y: WOOD[2] if x in (0, 11) else shade(PLASTER, min(4, 1 + y)))
    home.fill((2, 28, 12, 2), lambda x, y: STONE[3 - (x + y * 2) % 4 // 3 - y])
    home.stamp(4, 23, ".11. 1331 1321 1351 1321 1321 1221", WOOD)
    home.stamp(9, 23, "111 541 431 111", AMBER)
    home.fill((1, 7, 14, 13),
              lambda x, y: shingle(tiles, x, y - 1, 3 - (x > 10)) if y else tiles[5])
    home.fill((2, 6, 12, 1), tiles[4])
    home.stamp(10, 3, "554 321 432 321 432", STONE)
    ground = Canvas(16, 32)
    ground.fill((2, 24, 14, 8), SHADOW)
    return ground.paste(home.outlined())


def sapling(leaves: Ramp) -> Canvas:
    tree = Canvas(16, 32)
    tree.stamp(6, 22, ".11. .21. .32. .32. .32. 3321", WOOD)
    for center, radii in (((8, 18.5), (6.8, 5)), ((8, 14), (6, 4.6)), ((8, 10), (4.4, 4))):
        tree.oval(center, radii, lambda u, v: shade(leaves[1:], 2.1 - u * 0.8 - v * 1.2))
    return tree.outlined(leaves[0]).shadowed((9, 28), (6, 2.5))


def make() -> None:
    lawn = terrain.grass(3)
    lawn.stamp(12, 4, "5", GRASS)
    ground = [Canvas(16, 16, GRASS[3]).paste(terrain.flowers(i)) for i in range(4)]
    ground += [terrain.path(15, 0), terrain.paving(15, 0), terrain.water(15, 2, 1), lawn]
    sheet(ground, 8).save(EXAMPLES / "town/assets/ground.png")
    buildings = [*map(sapling, (LEAF, AMBER)), *map(cottage, (SLATE, WOOD, BRICK, STONE))]
    sheet(buildings, 2).save(EXAMPLES / "town/assets/buildings.png")
