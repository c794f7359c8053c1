"""The two maps of quest, and the pictures that its code draws."""

import people
import scenery
from countryside import Landscape, tilesets
from paint import AMBER, EXAMPLES, INK, PLASTER, SLATE, WATER, WOOD, Canvas, Color, faded

VILLAGE = """
AAAAAAAAAAAAAAAAAAAAAAAAA^~~~^AAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAA^^~~~^^AAAAAAAAAA
AAAAAAAAAA^^^^^^^AAAAA^^^.~~~.^^^AAAAAAAA
AAAAA^^^^^^^^^^^^^^^^^^^.e~~~..^^^^^AAAAA
A^^^^^^^^.......^^^^^^...~~~~.....^^^^^^A
^^^^^..r...p..........p..~~~..r.........T
TT.....................b.~~~.....p..T.TTT
TTT..o...................~~~e..........TT
TT.........o.............~~~~.....m....TT
TT.....................c..~~~..........TT
T.........................~~~..o........T
TT.......m...1..k...2..v.e~~~.........b.T
TT........v'.:.'..b':.'...~~~.'..........
T..o.........::.l...:.....~~~..l.........
TT...........::*###*::..l.~~~.....:::::::
T.....3..k...::#####:::::BBBBB:::::::::::
TT....:...:::::#####:::::BBBBB:::::......
T.....::::::..*#####*.'...~~~.''.......bT
TT....:::..'...*###*.....~~~~..'.v.....TT
T..fffffffff.c..::.l..'.e~~L~~.........TT
TT.%%%%%%%%.'.'.::....~~~~~~~~~e..c.....T
T..%%%%%%%%.....::..e~~L~WWW~~~~.......TT
TT..............:...~~~~WWWWW~L~...r....T
T...........b..:::..~~~WWWWWW~~~.......TT
TT.....s.......::...~L~~WWWW~~~e...o...TT
TTT......o...........~~~~~~~~~.........TT
TTTT..........m..r....e~~~~~.....p...TTTT
TTTTTT..T..T............~~~..v.....TTTTTT
TTTTTTTTTTTTTTT.TT.TTTT.~~~.TTTTTTTTTTTTT
TTTTTTTTTTTTTTTTTTTTTTT.~~~.TTTTTTTTTTTTT
TTTTTTTTTTTTTTTTTTTTTTT.~~~.TTTTTTTTTTTTT
"""

WOOD_PLAN = """
PPPPPPPPPPPPPPPPPPAAAAAAAAAAAAAAAAAAA
PPPPPPPPPPPPPPPPPP^AAAAAAAAAAAAAAAAAA
PPPPPPPPPPPPPPPPPP^^^^^^^^^^^^^^AAAAA
PPPPPP.....PPPPPPP..^^^^^^^^^^^^^^^^A
PPPP..u..r...PPPP................^^^^
PPP...........PP...u..i..j..i......PP
PPP..'..'..u..PP.......*###*....u..PP
PPP.s.........PP......*#####*......PP
PPPP....::...PP...p..j.#####.i....PPP
PPPPP...::..PPP........*###*....p..PP
PPPPPP..::.........u.....::.......PPP
PPP...u.::....r..........::..r...PPPP
........::::::::::::::::::::.......PP
::::::::::::::::::::::::::::::u....PP
:::::::::...u....e....b.....::.....PP
.............~~~~~~~e.......::..p.PPP
PP..b......e~~L~~~~~~~~.....::.....PP
PPP....p...~~~~WWW~~~~~~~~..::....PPP
PPPP......~~~WWWW~~.....~~~.::..u..PP
PPP...u...~L~WWW~~......BBBB::.....PP
PPPP......~~~~WW~~......BBBB::..s.PPP
PPPPP..r...~~~~~~~~..'.~~~~.......PPP
PPPPPP......e~~L~~~~~~~~L~e...u..PPPP
PPPPPPPP..u....~~~~~~~~~~.......PPPPP
PPPPPPPPPP...................PPPPPPPP
PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPP
PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPP
PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPP
"""


def village() -> Landscape:
    land = Landscape(VILLAGE, {"name": "Alder Ford"})
    land.place("beacon", 17, 15.5, "beacon", "The beacon",
               says="The bowl is cold. It needs three embers.")
    land.place("keeper", 19, 15.4, "speaker", "Keeper Maud", says=(
        "Last night's storm blew out the beacon, and the boats cannot find the ford without it.\n"
        "Three of its embers fell in Firefly Wood, over the bridge. Bring them home before dark!"),
        finally_says="All three, and still warm! Quick, lay them in the beacon.")
    land.place("gardener", 9.6, 17.4, "speaker", "Tobin", says=(
        "I saw one ember come down by the old pillars, and one on the island in the pond."))
    land.place("angler", 21, 19.4, "speaker", "Nell", says=(
        "Not a bite all day. The third ember? Try the glade north of the path."))
    land.place("sign", 36, 13, "speaker", "Signpost", says="Firefly Wood →")
    for x, y in ((26.8, 12.6), (25.4, 21.4), (27.6, 20.4)):
        land.mark("", x, y, "mooring")
    land.mark("start", 21.5, 15.8)
    land.mark("from wood", 38.5, 14.8)
    land.add_object(land.markers, {"map": "wood", "arrival": "from village"}, type="exit",
                    x=632, y=176, width=8, height=112)
    return land


def wood() -> Landscape:
    land = Landscape(WOOD_PLAN, {"name": "Firefly Wood", "dark": True})
    for x, y in ((8.5, 6), (25, 7.4), (21, 19.6)):
        land.mark("", x, y, "ember")
    land.mark("from village", 1.5, 13.4)
    land.add_object(land.markers, {"map": "village", "arrival": "from wood"}, type="exit",
                    x=0, y=160, width=8, height=112)
    return land


def ember(frame: int) -> Canvas:
    spark = Canvas(16, 24)
    tip = ("...3... ..33... ..343..", "....3.. ...33.. ..343..",
           "....... ...3... ..343..")[frame % 3]
    spark.stamp(4, 8 + (0, 0, 1, 2, 2, 1)[frame], tip + " .34443. 3445443 3455543 2455542 .23432.",
                AMBER)
    return spark.outlined(AMBER[1])


def boat(frame: int) -> Canvas:
    hull, top = Canvas(16, 24), 3 + frame
    hull.fill((7, top, 1, 14), WOOD[3])
    for y in range(11):
        hull.fill((8, top + 1 + y, 1 + y * 6 // 10, 1), lambda x, _: PLASTER[5 - x // 3])
    hull.stamp(3, top + 8, "45 54", AMBER)
    hull.stamp(1, top + 13, "44444444444444 .333333333332. .222222222221. ..1111111111..", WOOD)
    wake = Canvas(16, 24)
    wake.stamp(0, 20, ("45............54 .34455555554443.", "4..............4")[frame], WATER)
    return wake.paste(hull.outlined())


def torch(frame: int) -> Canvas:
    """Held in the hero's hand."""
    stick = Canvas(16, 24)
    stick.stamp(6, 11, "222 .3. .3. .3. .2.", WOOD)
    stick = stick.outlined()
    tip = ("..4.. .44..", "...4. ..44.", "..... ..4..")[frame]
    stick.stamp(5, 5, tip + " .454. 35553 45554 .454.", AMBER)
    return stick


def diamonds(width: int, height: int, side: int) -> Canvas:
    """Thresholds for a dissolve: diamonds that grow, those on the left first."""
    def threshold(x: int, y: int) -> Color:
        from_middle = (abs(x % side * 2 + 1 - side) + abs(y % side * 2 + 1 - side)) / (2 * side)
        level = round(127 * (from_middle + x // side * side / width))
        return level, level, level, 255

    picture = Canvas(width, height)
    picture.fill((0, 0, width, height), threshold)
    return picture


def panel() -> Canvas:
    frame = Canvas(12, 12)
    corner = "..kkkk .kyggg kygwww kgwddd kgwddd kgwddd".split()
    rows = [row + row[::-1] for row in corner + corner[::-1]]
    key = {"k": INK, "y": AMBER[5], "g": WOOD[4], "w": WOOD[1], "d": faded(SLATE[0], 0.92)}
    frame.stamp(0, 0, " ".join(rows), key)
    return frame


def make() -> None:
    folder = EXAMPLES / "quest/assets"
    folder.mkdir(parents=True, exist_ok=True)
    for tiles in tilesets():
        tiles.save(folder)
    village().save(folder / "village.tmx")
    wood().save(folder / "wood.tmx")
    people.save_aseprite(folder / "sprites.aseprite", {
        **people.hero_clips(), "ember": ([ember(i) for i in range(6)], 130),
        "flame": ([scenery.flame(i) for i in range(6)], 90), "boat": ([boat(0), boat(1)], 600),
        "torch": ([torch(i) for i in range(3)], 110)})
    diamonds(384, 216, 24).save(folder / "diamonds.png")
    panel().save(folder / "panel.png")
