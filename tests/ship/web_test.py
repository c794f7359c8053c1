"""The games that `./dev ship web` writes, in Chromium."""
import shutil
import unittest
from pathlib import Path

from PIL import Image
from selenium.webdriver.common.keys import Keys

from browser import Browser
from shipped import (CHECKOUT, OPENGL_TOLERANCE, QUEST_RECORDING, PictureTest, new_folder, on_linux,
                     picture_in, short_recording, unpack, wait_for, zip_of)

ENDED = "The game has ended."
BACKENDS = ("cpu", 0), ("opengl", OPENGL_TOLERANCE)


def still_picture_on_linux(width: int, height: int) -> Image.Image:
    recording = new_folder() / "still.rec"
    recording.write_text(f"calque-recording 1\nwindow {width} {height}\nstep 16667 2\n")
    return on_linux("visitor", recording)


class Web(PictureTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        self.browser.resize(768, 432)

    def tearDown(self) -> None:
        self.browser.driver.get("about:blank")  # A game left running would slow the next build.

    def replay(self, game: str, recording: Path, **variables: str) -> Image.Image:
        folder = unpack(game, "web")
        shutil.copy(recording, folder / "input.rec")
        self.browser.open(folder, CALQUE_REPLAY="input.rec", CALQUE_SCREENSHOT="last.png",
                          **variables)
        self.assertEqual(self.browser.wait_for_message(), ENDED)
        return picture_in(self.browser.download("last.png"))

    def test_a_game_with_two_maps_and_text_is_at_most_one_and_a_half_mebibytes(self) -> None:
        self.assertLessEqual(zip_of("quest", "web").stat().st_size, 1.5 * 2**20)

    def test_a_play_through_gives_the_bytes_that_linux_does(self) -> None:
        picture = self.replay("quest", QUEST_RECORDING, CALQUE_HEADLESS="1", CALQUE_BACKEND="cpu")
        self.assertEqual(self.browser.value("output"), ["The beacon burns again."])
        self.assert_same(picture, on_linux("quest", QUEST_RECORDING))

    def test_both_back_ends_replay_a_game_from_elsewhere_as_linux_does(self) -> None:
        recording = short_recording()
        for backend, tolerance in BACKENDS:
            with self.subTest(backend):
                picture = self.replay("visitor", recording, CALQUE_BACKEND=backend)
                self.assert_same(picture, on_linux("visitor", recording), tolerance)

    def test_a_recording_of_real_keys_replays_on_linux_to_the_same_picture(self) -> None:
        for backend, tolerance in BACKENDS:
            with self.subTest(backend):
                self.browser.open(unpack("quest", "web"), CALQUE_BACKEND=backend,
                                  CALQUE_RECORD="played.rec", CALQUE_SCREENSHOT="last.png")
                self.browser.wait_for_the_game()
                self.browser.press(Keys.SPACE)
                self.browser.press(Keys.ARROW_RIGHT, frames=20)
                self.browser.press(Keys.ESCAPE)
                self.assertEqual(self.browser.wait_for_message(), ENDED)
                recording = self.browser.download("played.rec")
                self.assertIn("press key.right", recording.read_text())
                self.assert_same(picture_in(self.browser.download("last.png")),
                                 on_linux("quest", recording), tolerance)

    def test_the_game_fills_the_page_and_follows_its_size_and_pixel_ratio(self) -> None:
        for backend, tolerance in BACKENDS:
            self.browser.open(unpack("visitor", "web"), CALQUE_BACKEND=backend)
            self.browser.wait_for_the_game()
            for width, height, ratio in (500, 300, 1), (320, 200, 2):
                with self.subTest(backend=backend, ratio=ratio):
                    self.browser.resize(width, height, ratio)
                    self.browser.wait_for_frames(10)
                    self.assert_same(self.browser.picture(),
                                     still_picture_on_linux(width * ratio, height * ratio),
                                     tolerance)

    def test_a_lost_webgl_context_is_restored(self) -> None:
        self.browser.open(unpack("visitor", "web"), CALQUE_BACKEND="opengl")
        self.browser.wait_for_the_game()
        self.browser.value("(window.loser = document.getElementById('canvas').getContext('webgl2')"
                           ".getExtension('WEBGL_lose_context')).loseContext()")
        self.browser.wait_for_frames(10)
        self.browser.value("loser.restoreContext()")
        self.browser.wait_for_frames(30)
        self.assertEqual(self.browser.message(), "")
        self.assert_same(self.browser.picture(), still_picture_on_linux(768, 432), OPENGL_TOLERANCE)

    def test_files_that_a_game_saves_survive_a_reload(self) -> None:
        self.browser.open(unpack("visitor", "web"))
        _, beside, among_assets = self.browser.wait_for_output("visits").split()
        self.browser.wait_for_frames(60)
        self.browser.driver.refresh()
        self.assertEqual(self.browser.wait_for_output("visits"),
                         f"visits {int(beside) + 1} {int(among_assets) + 1}")

    def test_an_uncaught_error_shows_its_message_as_text(self) -> None:
        self.browser.open(unpack("visitor", "web"))
        self.assertEqual(self.browser.value("document.querySelector('h1').textContent"),
                         '</title><b>Visitor & "co"')
        self.browser.wait_for_the_game()
        self.browser.press("t")
        self.assertIn("assets/<b>absent.png", self.browser.wait_for_message())

    def test_a_file_that_is_missing_from_the_package_is_named(self) -> None:
        for name in "assets/meadow.tmx", "visitor.wasm", "visitor.js":
            folder = unpack("visitor", "web")
            (folder / name).unlink()
            self.browser.open(folder)
            self.assertEqual(self.browser.wait_for_message(),
                             f"{name} is missing from this game's package.")

    def test_a_browser_that_lacks_something_gets_a_sentence(self) -> None:
        script = self.browser.before_each_page("delete WebAssembly.Suspending")
        self.addCleanup(self.browser.driver.execute_cdp_cmd,
                        "Page.removeScriptToEvaluateOnNewDocument", script)
        self.browser.open(unpack("quest", "web"))
        self.assertIn("needs WebAssembly promise integration", self.browser.wait_for_message())

    def test_a_page_that_is_opened_as_a_file_says_to_serve_it(self) -> None:
        self.browser.driver.get((unpack("quest", "web") / "index.html").as_uri())
        self.assertIn("serve its folder", self.browser.wait_for_message())

    def test_every_example_plays_from_the_gallery(self) -> None:
        self.browser.resize(900, 500)
        self.browser.open(unpack("gallery", "web"))
        driver = self.browser.driver
        examples = {main.parent.name for main in CHECKOUT.glob("examples/*/main.cpp")}
        links = {link.get_attribute("hash")[1:]: link
                 for link in driver.find_elements("tag name", "a")}
        self.assertEqual(set(links), examples - {"embed_glfw"})
        for name, link in links.items():
            with self.subTest(name):
                driver.switch_to.default_content()
                link.click()
                wait_for(lambda: self.browser.value(
                    f"frames[0].location.pathname.endsWith('/{name}/index.html') && "
                    "frames[0].document.readyState === 'complete'"), name)
                driver.switch_to.frame(0)
                self.browser.wait_for_the_game()
                self.assertTrue(self.browser.value("document.hasFocus()"))
                wait_for(lambda: len(set(self.browser.picture().crop((300, 0, 900, 500))
                                         .getdata())) > 1, f"a picture of {name}")


if __name__ == "__main__":
    unittest.main()
