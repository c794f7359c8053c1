"""The pictures that the gallery of effects works on."""

import people
import quest
import scenery
import terrain
from paint import BLOSSOM, BRICK, EXAMPLES, LEAF, Canvas

WIDTH, HEIGHT = 152, 100


def yard() -> Canvas:
    picture = Canvas(WIDTH, HEIGHT)
    for y in range(7):
        for x in range(10):
            picture.paste(terrain.grass((x * 3 + y * 5) % 8), x * 16, y * 16)
            if y >= 5:
                picture.paste(terrain.water(12 if y == 5 else 15, x % 4, 0), x * 16, y * 16)
    picture.paste(scenery.oak(LEAF, 1), -8, -2).paste(scenery.house(BRICK, 58), 30, -4)
    picture.paste(scenery.oak(BLOSSOM, 2), 104, 0).paste(scenery.lamp(), 96, 32)
    return picture.paste(people.standing(people.figure("down", 0)), 20, 56)


def make() -> None:
    folder = EXAMPLES / "effects/assets"
    folder.mkdir(parents=True, exist_ok=True)
    yard().save(folder / "yard.png")
    people.figure("right", 1).save(folder / "hero.png")
    terrain.paving(15, 0).save(folder / "floor.png")
    quest.diamonds(WIDTH, HEIGHT, 20).save(folder / "diamonds.png")
