"""The map of walk. It has its own copy of the tilesets, so that its folder stands alone."""

import people
from countryside import Landscape, tilesets
from paint import EXAMPLES

MEADOW = """
AAAAAAAAAAAAAAAAAAAAAA^~~~^AAAAAAAA
AAAAAAAAAAAAAAAAAAAA^^^~~~^^AAAAAAA
AAAAAA^^^^^^^AAA^^^^^..~~~.^^^^AAAA
A^^^^^^^...^^^^^^.....e~~~...^^^^^A
^^^^....p.........r...~~~~........T
TT...................v~~~...p....TT
T.....................~~~e........T
TT..o...........c.....~~~......m..T
T..........2..k.......~~~.........T
TT......v'.:.'......l.~~~..'.....TT
T..........:::::::::::BBBB::::....T
TT....m....:::::::::::BBBB:::::...T
T.........::..........~~~....::..TT
TT.fffff..::...o...'.~~~~e...::...T
T..%%%%...::..'....e~~L~~~~..::.c.T
TT.%%%%...::......~~~~WW~~~~.....TT
T.........:...s...~L~WWWW~L~..r...T
TT...b.............~~~~~~~~......TT
TTT.................e~~~~...v...TTT
TTTT....o....r........~~~......TTTT
TTTTT.T.........T..T..~~~.T.TTTTTTT
TTTTTTTTTTTTTTTTTTTTT.~~~.TTTTTTTTT
TTTTTTTTTTTTTTTTTTTTT.~~~.TTTTTTTTT
"""


def make() -> None:
    folder = EXAMPLES / "walk/assets"
    for tiles in tilesets():
        tiles.save(folder)
    land = Landscape(MEADOW)
    land.mark("hero", 12, 10.5)
    land.save(folder / "meadow.tmx")
    people.save_aseprite(folder / "hero.aseprite", people.hero_clips())
