"""What `./dev ship` says about a game's folder or a machine that is not right."""
import shutil
import subprocess
import unittest
from pathlib import Path

from shipped import CHECKOUT, dev_ship, new_folder

HEAD = "cmake_minimum_required(VERSION 3.21)\nproject(game CXX)\nfind_package(calque REQUIRED)\n"


def game_with(cmake: str) -> Path:
    folder = new_folder()
    (folder / "CMakeLists.txt").write_text(HEAD + cmake)
    (folder / "main.cpp").write_text("int main() {}\n")
    return folder


class Mistakes(unittest.TestCase):
    def assert_refuses(self, result: subprocess.CompletedProcess[str], words: str) -> None:
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, r"\Acalque: [^\n]*\.\n\Z")
        self.assertIn(words, result.stderr)

    def test_a_folder_that_is_not_a_game(self) -> None:
        self.assert_refuses(dev_ship("linux", "nowhere"), "there is no folder nowhere")
        self.assert_refuses(dev_ship("linux", str(new_folder())), "has no CMakeLists.txt")

    def test_a_project_that_never_calls_calque_add_game(self) -> None:
        for cmake in ("add_executable(game main.cpp)\n# calque_add_game(game)\n",
                      "if(FALSE)\n  calque_add_game(game SOURCES main.cpp)\nendif()\n"):
            self.assert_refuses(dev_ship("linux", str(game_with(cmake))),
                                "never calls calque_add_game")

    def test_assets_that_are_not_there(self) -> None:
        folder = game_with("calque_add_game(game SOURCES main.cpp ASSETS art)")
        self.assert_refuses(dev_ship("linux", str(folder)), f"there is no {folder}/art")

    def test_a_map_that_uses_a_file_outside_the_assets(self) -> None:
        folder = game_with("calque_add_game(game SOURCES main.cpp ASSETS maps)")
        (folder / "maps").mkdir()
        (folder / "maps/cave.tmx").write_text('<map><tileset source="../rock.tsx"/></map>')
        (folder / "rock.tsx").write_text("<tileset/>")
        self.assert_refuses(dev_ship("linux", str(folder)),
                            "maps/cave.tmx uses ../rock.tsx, which is missing from the package")

    def test_a_missing_toolchain(self) -> None:
        tools = new_folder()
        for tool in ("bash basename cmake dirname dpkg-query env flock grep mkdir ninja python3 "
                     "sed sort xargs echo").split():
            (tools / tool).symlink_to(shutil.which(tool, path="/usr/bin") or tool)
        self.assert_refuses(dev_ship("web", PATH=str(tools), CALQUE_CACHE=str(new_folder()),
                                     EMSDK=""), "a web build needs Emscripten")

    def test_a_source_archive_that_is_not_the_pinned_one(self) -> None:
        pins = (CHECKOUT / "cmake/libraries/sources.txt").read_text().splitlines()
        pool_path = next(line.split()[1] for line in pins if line.startswith("fmt "))
        mirror = new_folder()
        (mirror / "pool/main" / pool_path).parent.mkdir(parents=True)
        (mirror / "pool/main" / pool_path).write_text("something else")
        self.assert_refuses(dev_ship("linux", CALQUE_CACHE=str(new_folder()),
                                     CALQUE_DEBIAN_MIRROR=mirror.as_uri()),
                            "did not have the SHA-256")


class Switches(unittest.TestCase):
    def test_the_files_of_a_game_switch_on_the_libraries_that_they_need(self) -> None:
        folder = new_folder()
        (folder / "plain.tmx").write_text('<map><layer><data compression="zlib"/></layer></map>')
        command = ["python3", "-B", str(CHECKOUT / "cmake/game/references.py"), str(folder)]
        self.assertEqual(subprocess.check_output(command, text=True), "")
        (folder / "a.png").write_bytes(b"\xff\xd8\xff\xe0")
        (folder / "b.webp").write_bytes(b"RIFF\0\0\0\0WEBPVP8L")
        (folder / "c.tmj").write_text('\ufeff{"layers": [{"compression": "zstd"}]}')
        (folder / "d.world").write_text('{"patterns": [{"regexp": "(\\\\d+)"}]}')
        self.assertEqual(subprocess.check_output(command, text=True).split()[::2],
                         ["CALQUE_JPEG", "CALQUE_WEBP", "CALQUE_ZSTD", "CALQUE_PCRE2"])


if __name__ == "__main__":
    unittest.main()
