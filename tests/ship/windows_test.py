"""The games that `./dev ship windows` writes, under Wine."""
import re
import subprocess
import unittest

from shipped import (OPENGL_TOLERANCE, QUEST_RECORDING, PictureTest, on_linux, play_in_a_window,
                     replay, short_recording, unpack)

PART_OF_WINDOWS = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32",
                   "setupapi", "shell32", "user32", "version", "winmm"}


def wine(game: str) -> list[str]:
    return ["wine", str(unpack(game, "windows") / f"{game}.exe")]


class Windows(PictureTest):
    def test_a_game_needs_no_dll_and_opens_no_console(self) -> None:
        folder = unpack("quest", "windows")
        self.assertEqual({path.name for path in folder.iterdir()},
                         {"quest.exe", "assets", "NOTICES.txt"})
        headers = subprocess.check_output(
            ["x86_64-w64-mingw32-objdump", "-p", folder / "quest.exe"], text=True, errors="replace")
        self.assertIn("(Windows GUI)", headers)
        imported = set(re.findall(r"dll name: (\S+)\.dll", headers.lower()))
        self.assertIn("kernel32", imported)
        self.assertEqual(imported - PART_OF_WINDOWS, set())

    def test_a_play_through_gives_the_bytes_that_linux_does(self) -> None:
        picture, output = replay(wine("quest"), QUEST_RECORDING)
        self.assertEqual(output, "The beacon burns again.\n")
        self.assert_same(picture, on_linux("quest", QUEST_RECORDING))

    def test_a_game_from_elsewhere_throws_saves_and_shapes_text_as_on_linux(self) -> None:
        command, recording = wine("visitor"), short_recording()
        picture, output = replay(command, recording)
        self.assertEqual(output, "caught\nvisits 1 11\nx 24\n")
        self.assert_same(picture, on_linux("visitor", recording))
        self.assertIn("visits 2 12", replay(command, recording)[1])

    def test_a_recording_of_real_keys_replays_on_linux_to_the_same_picture(self) -> None:
        for backend, tolerance in ("cpu", 0), ("opengl", OPENGL_TOLERANCE):
            with self.subTest(backend):
                recording, picture = play_in_a_window(wine("quest"), backend)
                self.assert_same(picture, on_linux("quest", recording), tolerance)


if __name__ == "__main__":
    unittest.main()
