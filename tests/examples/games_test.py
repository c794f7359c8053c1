"""Plays the example games from recordings. The environment variable GAME names the program."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageStat

HERE = Path(__file__).resolve().parent
FACE = (249, 203, 160)
BLOSSOM = (184, 86, 129)
SPEECH = (248, 238, 211)
GOLD = (251, 197, 82)
WHITE = (255, 255, 255)


def replay(recording: str, backend: str = "cpu", saves: str = "saves") -> tuple[Image.Image, str]:
    """The last frame and standard output, from a working directory that holds no assets."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input.rec").write_text(recording)
        settings = {"CALQUE_HEADLESS": "1", "CALQUE_BACKEND": backend, "CALQUE_SAVES": saves,
                    "CALQUE_REPLAY": "input.rec", "CALQUE_SCREENSHOT": "last.png"}
        output = subprocess.check_output([os.environ["GAME"]], cwd=folder, text=True,
                                         env=os.environ | settings)
        with Image.open(Path(folder, "last.png")) as picture:
            return picture.convert("RGB"), output


def script(updates: int, *events: str) -> str:
    lines = ["calque-recording 1", "window 384 216", f"step 66667 {updates // 4}", *events]
    return "\n".join(lines) + "\n"


def play(updates: int, *events: str) -> Image.Image:
    return replay(script(updates, *events))[0]


def hold(control: str, start: int, end: int) -> str:
    return f"at {start} press {control}\nat {end} release {control}"


def point(update: int, x: int, y: int) -> str:
    return f"at {update} mouse {x} {y}"


def click(update: int, x: int, y: int) -> str:
    return f"{point(update, x, y)}\n{hold('mouse.left', update, update + 1)}"


def places(picture: Image.Image, color: tuple[int, int, int]) -> list[tuple[int, int]]:
    return [(i % picture.width, i // picture.width)
            for i, found in enumerate(picture.getdata()) if found == color]


def same(a: Image.Image, b: Image.Image) -> bool:
    return ImageChops.difference(a, b).getbbox() is None


def brightness(picture: Image.Image) -> float:
    return ImageStat.Stat(picture.convert("L")).mean[0]


class Walk(unittest.TestCase):
    def test_is_at_most_sixty_lines_with_no_helper(self) -> None:
        sources = list((HERE / "../../examples/walk").glob("*.[ch]pp"))
        self.assertEqual([source.name for source in sources], ["main.cpp"])
        self.assertLessEqual(len(sources[0].read_text().splitlines()), 60)

    def test_the_river_stops_the_hero(self) -> None:
        def after_walking(updates: int) -> Image.Image:
            return play(300, hold("key.down", 0, 22), hold("key.right", 22, 22 + updates))

        # The bank is some 110 updates away, and the edge of the map 270.
        self.assertFalse(same(after_walking(100), after_walking(130)))
        self.assertTrue(same(after_walking(130), after_walking(200)))

    def test_the_hero_passes_behind_a_tree_and_before_it(self) -> None:
        whole_face = len(places(play(8), FACE))
        self.assertGreater(whole_face, 20)
        behind = play(80, hold("key.right", 0, 36), hold("key.down", 36, 50))
        self.assertEqual(places(behind, FACE), [])
        # Around the tree and up against its trunk, then a turn to face the player.
        before = play(140, hold("key.down", 0, 45), hold("key.right", 45, 81),
                      hold("key.up", 81, 120), hold("key.down", 120, 121))
        self.assertEqual(len(places(before, FACE)), whole_face)

    def test_a_gamepad_does_what_the_arrows_do(self) -> None:
        with_keys = play(40, hold("key.left", 0, 30))
        self.assertFalse(same(with_keys, play(40)))
        self.assertTrue(same(with_keys, play(40, "at 0 connect 0", hold("pad0.dpad_left", 0, 30))))

    def test_a_click_outlines_its_cell(self) -> None:
        outline = [(x, y) for x, y in places(play(20, click(8, 150, 150)), WHITE) if y > 20]
        (left, top), (right, bottom) = min(outline), max(outline)
        self.assertEqual((right - left, bottom - top, len(outline)), (15, 15, 60))
        self.assertTrue(left <= 150 <= right and top <= 150 <= bottom)


class Quest(unittest.TestCase):
    recording = (HERE / "quest.rec").read_text()

    def test_a_play_through_reaches_the_ending_on_each_back_end(self) -> None:
        picture, output = replay(self.recording)
        self.assertEqual(output, "The beacon burns again.\n")
        if os.environ["WITH_OPENGL"] == "1":
            other, output = replay(self.recording, "opengl")
            self.assertEqual(output, "The beacon burns again.\n")
            # OpenGL may be 1 off for each blend, and up to four lights and shadows overlap.
            extremes = ImageChops.difference(picture, other).getextrema()
            self.assertLessEqual(max(highest for _, highest in extremes), 4)

    def test_the_beacon_stays_cold_without_the_embers(self) -> None:
        picture, output = replay(script(120, hold("key.space", 0, 1), hold("key.down", 2, 8),
                                        hold("key.left", 8, 56), hold("key.space", 60, 61)))
        self.assertEqual(output, "")
        self.assertGreater(len(places(picture.crop((48, 179, 336, 191)), SPEECH)), 300)

    def test_the_title_dissolves_into_the_game(self) -> None:
        def title_pixels(updates: int) -> int:
            picture = play(updates, hold("key.space", 48, 49))
            return len(places(picture.crop((60, 8, 290, 34)), GOLD))

        self.assertGreater(title_pixels(52), title_pixels(72))
        self.assertGreater(title_pixels(72), title_pixels(96))

    @unittest.skipUnless(os.environ.get("WITH_IMGUI") == "1", "needs Dear ImGui")
    def test_a_replay_works_the_debug_panel(self) -> None:
        def after_clicking(x: int, y: int) -> Image.Image:
            return play(64, hold("key.space", 0, 1), hold("key.f1", 2, 3), point(50, x, y),
                        click(56, x, y), hold("key.f1", 60, 61))

        untouched, noon, stung = (after_clicking(*at) for at in [(5, 200), (70, 96), (120, 143)])
        self.assertGreater(brightness(noon), brightness(untouched) + 20)
        hero = (190, 96, 202, 112)
        self.assertGreater(brightness(stung.crop(hero)), brightness(untouched.crop(hero)) + 30)


class Effects(unittest.TestCase):
    def test_every_exhibit_differs_and_the_back_ends_agree(self) -> None:
        exhibits = set()
        for page in range(4):
            turns = (hold("key.right", 2 * i, 2 * i + 1) for i in range(page))
            recording = script(8, *turns).replace("384 216", "640 360")
            picture = replay(recording)[0]
            corners = [(7 + i % 4 * 158, 16 + i // 4 * 115) for i in range(12)]
            exhibits |= {picture.crop((x, y, x + 152, y + 100)).tobytes() for x, y in corners}
            if os.environ["WITH_OPENGL"] == "1":
                # A turned picture may show another texel in 1 pixel of 1000.
                difference = ImageChops.difference(picture, replay(recording, "opengl")[0])
                far_off = sum(difference.convert("L").histogram()[5:])
                self.assertLess(far_off, 640 * 360 / 1000)
        self.assertEqual(len(exhibits), 48)


class Platformer(unittest.TestCase):
    def test_the_hero_stands_and_jumps_higher_while_the_key_is_held(self) -> None:
        def height_after_holding(updates: int) -> int:
            return -min(y for _, y in places(play(32, hold("key.space", 8, 8 + updates)), FACE))

        standing = places(play(32), FACE)
        self.assertEqual(standing, places(play(120), FACE))
        self.assertGreater(height_after_holding(6), -min(y for _, y in standing))
        self.assertGreater(height_after_holding(22), height_after_holding(6))

    def test_a_coin_behind_the_first_hill_is_reached_without_jumping(self) -> None:
        def counter(picture: Image.Image) -> list[tuple[int, int]]:
            return places(picture.crop((0, 0, 100, 20)), WHITE)

        self.assertEqual(counter(play(8)), counter(play(48, hold("key.left", 0, 40))))
        self.assertNotEqual(counter(play(8)), counter(play(120, hold("key.right", 0, 110))))

    def test_the_hero_jumps_onto_a_ledge_from_below_and_drops_through_it(self) -> None:
        def depth_under_blossom(picture: Image.Image) -> int:
            return places(picture, FACE)[0][1] - places(picture, BLOSSOM)[0][1]

        jump = hold("key.right", 0, 60), hold("key.space", 64, 90)
        on_ledge = depth_under_blossom(play(120, *jump))
        on_hill = depth_under_blossom(play(168, *jump, hold("key.down", 124, 126)))
        self.assertEqual(on_hill - on_ledge, 48)

    def test_the_lift_carries_the_hero_up(self) -> None:
        over_the_pit = "at 0 press key.right", hold("key.space", 143, 170)
        picture = play(568, *over_the_pit, "at 264 release key.right", hold("key.space", 350, 370))
        self.assertLess(max(y for _, y in places(picture, FACE)), 100)

    def test_the_mountains_move_a_fifth_as_fast_as_the_ground(self) -> None:
        before, after = play(8), play(220, hold("key.right", 0, 124))

        def mismatch(shift: int) -> int:
            return sum(before.getpixel((x + shift, 80)) != after.getpixel((x, 80))
                       for x in range(300))

        ground = min(places(before, BLOSSOM))[0] - min(places(after, BLOSSOM))[0]
        self.assertGreater(ground, 20)
        self.assertAlmostEqual(min(range(80), key=mismatch), ground / 5, delta=1)


class Hexes(unittest.TestCase):
    def test_the_outline_follows_the_hexagon_under_the_mouse(self) -> None:
        def outline(x: int, y: int) -> list[tuple[int, int]]:
            return places(play(8, point(0, x, y)).crop((0, 20, 384, 196)), WHITE)

        # The top corners of a hexagon's box belong to its neighbours.
        self.assertEqual(outline(264, 126), outline(264, 115))
        self.assertEqual(outline(264, 126), outline(251, 126))
        self.assertNotEqual(outline(264, 126), outline(251, 115))

    def test_the_scout_goes_only_where_it_can_reach(self) -> None:
        start = places(play(8), FACE)
        self.assertEqual(places(play(8, click(0, 264, 126)), FACE), start)
        self.assertEqual(places(play(8, click(0, 200, 126)), FACE), [(x + 64, y) for x, y in start])


class Cave(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.saves = folder.name
        self.file = Path(self.saves, "Calque/cave/cave.tmx")

    def play(self, updates: int, *events: str) -> Image.Image:
        """The picture between the two lines of text."""
        return replay(script(updates, *events), saves=self.saves)[0].crop((0, 20, 384, 196))

    def hero(self) -> tuple[float, float]:
        found = ElementTree.parse(self.file).findall(".//object[@name='hero']")[0].attrib
        return float(found["x"]), float(found["y"])

    def test_what_was_built_is_there_after_a_restart(self) -> None:
        def after_pointing(*events: str) -> Image.Image:
            return self.play(8, point(0, 230, 108), *events, point(6, 10, 5))

        untouched = after_pointing()
        self.assertFalse(self.file.exists())
        built = after_pointing(hold("mouse.right", 4, 5))
        self.assertFalse(same(built, untouched))
        self.assertTrue(same(after_pointing(), built))

    def test_rock_stops_the_hero_until_it_is_dug(self) -> None:
        def after_walking(*events: str) -> float:
            self.play(100, hold("key.left", 0, 96), *events)
            return self.hero()[0]

        torch = hold("key.t", 96, 97)  # an edit, after which the game saves
        after_walking(torch)
        stopped = after_walking(torch)
        self.assertAlmostEqual(after_walking(torch), stopped, delta=1)
        self.assertLess(after_walking(hold("key.space", 1, 96)), stopped - 64)

    def test_the_hero_cannot_be_walled_in(self) -> None:
        self.play(8, point(0, 192, 108), hold("mouse.right", 4, 5))
        self.assertFalse(self.file.exists())

    def test_a_torch_gives_light(self) -> None:
        def brightness(*events: str) -> int:
            return sum(self.play(8, *events).convert("L").getdata())

        dark = brightness()
        self.assertGreater(brightness(hold("key.t", 0, 1)), dark * 1.05)


if __name__ == "__main__":
    unittest.main()
