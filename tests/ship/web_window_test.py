"""The browser as a window: each kind of input, and what a game asks of its page."""
import time
import unittest
from pathlib import Path
from typing import Any

from browser import Browser
from shipped import unpack, wait_for

# The game's canvas of 100 x 50 is enlarged four times, under a bar of 20 pixels.
PAGE = 400, 240

FAKE_GAMEPAD = """
window.pad = {index: 3, connected: true, axes: [0, 0, 0, 0],
              buttons: Array.from({length: 17}, () => ({value: 0})),
              vibrationActuator: {playEffect: async (_, effect) => { window.rumble = effect; }}};
navigator.getGamepads = () => [null, pad];"""

# A driver that passes for hardware, and refuses shaders while `refusing` is set.
FICKLE_DRIVER = """
const {getContext} = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function(kind, options) {
  return getContext.call(this, kind, {...options, failIfMajorPerformanceCaveat: false});
};
const gl = WebGL2RenderingContext.prototype;
const {getParameter, getShaderParameter} = gl;
gl.getParameter = function(name) {
  return name === 0x9246 ? 'A graphics card' : getParameter.call(this, name);
};
gl.getShaderParameter = function(shader, name) {
  return !(window.refusing && name === this.COMPILE_STATUS) &&
         getShaderParameter.call(this, shader, name);
};"""


class WebWindow(unittest.TestCase):
    folder: Path
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = unpack("listener", "web")
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def start(self, script: str = "", **variables: str) -> None:
        added = self.browser.before_each_page(f"(() => {{{script}}})()")
        self.addCleanup(self.browser.driver.get, "about:blank")
        self.addCleanup(self.send, "Page.removeScriptToEvaluateOnNewDocument", **added)
        self.browser.resize(*PAGE)
        self.browser.open(self.folder, **variables)
        self.browser.wait_for_the_game()

    def send(self, command: str, **arguments: Any) -> Any:
        return self.browser.driver.execute_cdp_cmd(command, arguments)

    def hear(self, line: str) -> str:
        return self.browser.wait_for_output(line)

    def mouse(self, kind: str, x: int, y: int, **more: Any) -> None:
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def assert_shows_the_game(self) -> None:
        self.browser.wait_for_frames(5)
        picture = self.browser.picture()
        black, blue, red = (0, 0, 0), (0, 0, 255), (255, 0, 0)
        self.assertEqual([picture.getpixel(at) for at in ((0, 0), (1, 0), (37, 70), (38, 70))],
                         [(255, 255, 255), black, blue, red])

    def test_a_smooth_layer_and_a_hud_show_on_both_back_ends(self) -> None:
        for backend in "cpu", "opengl":
            self.start(CALQUE_BACKEND=backend)
            self.hear(f"backend {backend}")
            self.assert_shows_the_game()

    def test_clicks_the_wheel_and_fingers_come_in_the_canvas_pixels(self) -> None:
        self.start()
        self.mouse("mousePressed", 42, 62, button="right", buttons=2)
        self.mouse("mouseReleased", 42, 62, button="right")
        self.hear("pressed mouse.right")
        self.hear("clicked 10,10")
        self.mouse("mouseWheel", 42, 62, deltaX=0, deltaY=-200)
        self.hear("wheel 0,2")

        fingers = [{"x": 82, "y": 42, "id": 0}, {"x": 202, "y": 102, "id": 1}]
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=fingers)
        self.hear("finger down 50,20")
        self.hear("clicked 20,5")
        fingers[1]["x"] = 302
        self.send("Input.dispatchTouchEvent", type="touchMove", touchPoints=fingers)
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.hear("finger up 75,20")
        self.hear("finger up 20,5")

    def test_a_gamepad_steers_rumbles_and_leaves(self) -> None:
        self.start(FAKE_GAMEPAD)
        self.hear("gamepad 0,0")
        self.browser.value("pad.buttons[3].value = 1")
        self.hear("pressed pad.north")
        self.browser.value("pad.axes[1] = -1")
        self.hear("gamepad 0,-1")
        self.browser.press("5")
        self.assertEqual(wait_for(lambda: self.browser.value("window.rumble"), "a rumble"),
                         {"duration": 250, "strongMagnitude": 1, "weakMagnitude": 0.5})
        self.browser.value("pad.connected = false")
        self.hear("gamepad absent")

    def test_keys_type_and_compose_only_while_text_input_is_on(self) -> None:
        self.start()
        self.browser.press("a")
        self.browser.press("3")
        self.browser.press("b")
        self.hear("typed b")
        self.send("Input.imeSetComposition", text="にほ", selectionStart=2, selectionEnd=2)
        self.hear("composing にほ")
        self.send("Input.insertText", text="日本 100%")
        self.hear("typed 日本 100%")
        typed = [line for line in self.browser.value("output") if line.startswith("typed")]
        self.assertEqual(typed, ["typed b", "typed 日本 100%"])

    def test_a_key_is_named_by_what_it_types(self) -> None:
        self.start()
        self.send("Input.dispatchKeyEvent", type="keyDown", code="KeyW", key="z")
        self.hear("pressed key.w")
        self.hear("key w is Z")

    def test_a_key_whose_release_macos_hides_does_not_stick(self) -> None:
        self.start()
        command = 4
        self.send("Input.dispatchKeyEvent", type="keyDown", code="MetaLeft", modifiers=command)
        self.send("Input.dispatchKeyEvent", type="keyDown", code="KeyS", modifiers=command)
        self.hear("key s down")
        self.browser.value("output.length = 0")
        self.send("Input.dispatchKeyEvent", type="keyUp", code="MetaLeft")
        self.hear("key s up")

    def test_pasted_text_and_dropped_files_arrive(self) -> None:
        self.start()
        self.browser.driver.execute_script("""
            const data = new DataTransfer();
            data.setData('text/plain', 'café');
            data.items.add(new File(['inside'], 'é #1.tmx'));
            dispatchEvent(new ClipboardEvent('paste', {clipboardData: data}));
            document.querySelector('canvas')
                    .dispatchEvent(new DragEvent('drop', {dataTransfer: data}));""")
        self.browser.press("4")
        self.hear("clipboard café")
        self.hear("dropped é #1.tmx inside")

    def test_full_screen_comes_and_goes(self) -> None:
        self.start()
        for wanted in True, False:
            self.browser.press("1")
            wait_for(lambda: self.browser.value("!!document.fullscreenElement") == wanted,
                     "the change")
            self.hear("fullscreen on")
            self.browser.wait_for_frames(10)
        self.assertEqual(self.hear("fullscreen"), "fullscreen off")

    def test_the_page_takes_a_title_an_icon_a_cursor_and_the_mouse(self) -> None:
        self.start()
        self.browser.press("6")
        wait_for(lambda: self.browser.driver.title == "<Listener>", "the title")
        self.assertIn("data:image/png", self.browser.value("document.querySelector('link').href"))
        self.assertIn("data:image/png",
                      self.browser.value("document.querySelector('canvas').style.cursor"))
        self.browser.press("2")
        wait_for(lambda: self.browser.value("!!document.pointerLockElement"), "the capture")
        for x in 100, 140, 180:
            self.mouse("mouseMoved", x, 100)
        self.hear("moved while captured")

    def test_game_time_stands_still_in_a_hidden_tab(self) -> None:
        def game_time() -> float:
            self.browser.value("output.length = 0")
            self.browser.press("7")
            return float(self.hear("time").split()[1])

        self.start()
        driver = self.browser.driver
        driver.execute_script("""
            window.changes = [];
            document.onvisibilitychange = () => changes.push(performance.now());""")
        began, before, tab = time.monotonic(), game_time(), driver.current_window_handle
        driver.switch_to.new_window("tab")
        time.sleep(2)
        driver.close()
        driver.switch_to.window(tab)
        passed = game_time() - before
        hidden, shown = self.browser.value("changes")
        self.assertLessEqual(passed, time.monotonic() - began - (shown - hidden) / 1000)

    def test_automatic_takes_the_cpu_whenever_a_shader_is_refused(self) -> None:
        self.start(FICKLE_DRIVER + "window.refusing = true;")
        self.hear("backend cpu")
        self.assert_shows_the_game()

        self.browser.value("output.length = 0")
        self.start("window.refusing = false;")
        self.hear("backend opengl")
        self.browser.driver.execute_script("""
            window.refusing = true;
            const loser = document.querySelector('canvas').getContext('webgl2')
                                  .getExtension('WEBGL_lose_context');
            loser.loseContext();
            setTimeout(() => loser.restoreContext(), 100);""")
        self.hear("backend cpu")
        self.assert_shows_the_game()
        self.mouse("mousePressed", 42, 62, button="left", buttons=1)
        self.hear("clicked 10,10")


if __name__ == "__main__":
    unittest.main()
