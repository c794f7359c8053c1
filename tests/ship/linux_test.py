"""The games that `./dev ship linux` writes."""
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from shipped import (OPENGL_TOLERANCE, QUEST_RECORDING, PictureTest, new_folder, on_linux,
                     picture_in, play_in_a_window, replay, short_recording, unpack)

C_LIBRARY = r"(libc|libm|libdl|libpthread|librt|ld-linux[-\w]*)\.so\.\d"


class Linux(PictureTest):
    def test_a_game_links_only_the_c_library(self) -> None:
        for game in "quest", "visitor":
            headers = subprocess.check_output(["objdump", "-p", unpack(game, "linux") / game],
                                              text=True)
            needed = re.findall(r"NEEDED +(\S+)", headers)
            self.assertIn("libc.so.6", needed)
            self.assertEqual([name for name in needed if not re.fullmatch(C_LIBRARY, name)], [])

    def test_a_game_does_without_the_function_that_came_with_glibc_2_36(self) -> None:
        symbols = subprocess.check_output(["objdump", "-T", unpack("quest", "linux") / "quest"],
                                          text=True)
        self.assertIn("getentropy", symbols)
        self.assertNotIn("arc4random", symbols)

    def test_it_draws_the_bytes_of_a_build_with_the_systems_libraries(self) -> None:
        shipped, output = replay([str(unpack("quest", "linux") / "quest")], QUEST_RECORDING)
        self.assertEqual(output, "The beacon burns again.\n")
        self.assert_same(shipped, replay([os.environ["NATIVE_QUEST"]], QUEST_RECORDING)[0])

    def test_it_runs_in_a_root_that_has_only_the_c_library(self) -> None:
        root = new_folder()
        shutil.copytree(unpack("quest", "linux"), root / "game")
        shutil.copy(short_recording(), root / "input.rec")
        (root / "proc").mkdir()
        libraries = subprocess.check_output(["ldd", root / "game/quest"], text=True)
        for library in map(Path, re.findall(r"(/\S+) \(0x", libraries)):
            (root / library.parent.relative_to("/")).mkdir(parents=True, exist_ok=True)
            shutil.copy(library, root / library.relative_to("/"))
        enter = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc"]
        if subprocess.run([*enter, "true"], capture_output=True).returncode != 0:
            self.skipTest("this system does not let a user make namespaces")
        subprocess.check_call([shutil.which("unshare") or "", *enter[1:], f"--root={root}",
                               "/game/quest"],
                              env={"CALQUE_REPLAY": "/input.rec", "CALQUE_HEADLESS": "1",
                                   "CALQUE_SCREENSHOT": "/last.png"})
        self.assert_same(picture_in(root / "last.png"), on_linux("quest", root / "input.rec"))

    def test_it_finds_x11_and_opengl_when_it_runs(self) -> None:
        command = [str(unpack("quest", "linux") / "quest")]
        for backend, tolerance in ("cpu", 0), ("opengl", OPENGL_TOLERANCE):
            recording, picture = play_in_a_window(command, backend)
            self.assert_same(picture, on_linux("quest", recording), tolerance)

    def test_a_missing_asset_gets_one_sentence(self) -> None:
        folder = unpack("visitor", "linux")
        (folder / "assets/meadow.tmx").unlink()
        result = subprocess.run([folder / "visitor"], capture_output=True, text=True,
                                env={"CALQUE_HEADLESS": "1", "CALQUE_FRAMES": "1"})
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"\A[^\n]*assets/meadow\.tmx[^\n]*\n\Z")

    def test_the_notices_are_those_of_the_libraries_that_are_built_in(self) -> None:
        notices = (unpack("quest", "linux") / "NOTICES.txt").read_text()
        for owner in "The Calque authors", "The FreeType Project", "Sam Lantinga", "PNG Reference":
            self.assertIn(owner, notices)
        for absent in "LESSER GENERAL PUBLIC", "Independent JPEG Group":
            self.assertNotIn(absent, notices)


if __name__ == "__main__":
    unittest.main()
