"""`info`, `check`, `convert` and `diff`, and the manuals of the whole command."""
import json
import re
import subprocess
import unittest
from pathlib import Path

from PIL import Image

from support import CALQUE, CommandTest, image_layer, layer, objects

ROOT = Path(__file__).resolve().parents[2]
SUBCOMMANDS = ["render", "view", "info", "check", "convert", "diff"]


class Info(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_map('<properties><property name="big" type="int" value="5000000000"/>'
                       '<property name="dark" type="bool" value="true"/>'
                       '<property name="note" value="&quot;é&#10;&#27;[2J"/></properties>'
                       '<group name="g">', layer("ground", "1,2,3", 'visible="0"'), "</group>",
                       objects('name="door" type="exit" x="1.5" y="2" width="3" height="4"'),
                       image_layer("gone.png"))

    def test_lists_everything_as_text(self) -> None:
        text, _ = self.calque("info", "map.tmx")
        for part in ["3 x 1 orthogonal cells of 4 x 4, 12 x 4 pixels", "dark = true",
                     '\n      "ground": tiles, hidden\n', '"sheet": 5 tiles of 4 x 4',
                     '"door" (exit): rectangle at 1.5,2', "warnings: 1", "gone.png",
                     "é\\n\\x1b[2J"]:
            self.assertIn(part, text)

    def test_lists_everything_as_json(self) -> None:
        report = json.loads(self.calque("info", "--json", "map.tmx")[0])
        (level,) = report["levels"]
        self.assertEqual(level["cells"], {"x": 0, "y": 0, "width": 3, "height": 1})
        self.assertEqual(level["properties"],
                         {"big": 5000000000, "dark": True, "note": '"é\n\x1b[2J'})
        self.assertEqual([(each["kind"], each["parent"]) for each in level["layers"]],
                         [("group", None), ("tiles", 0), ("objects", None), ("image", None)])
        self.assertEqual(level["tilesets"][0]["tile_count"], 5)
        self.assertEqual(level["objects"][0]["position"], {"x": 1.5, "y": 2})
        self.assertEqual(report["warnings"][0]["kind"], "missing_file")

    def test_lists_the_properties_of_a_world(self) -> None:
        world = {"maps": [{"fileName": "map.tmx", "x": 0, "y": 0}],
                 "properties": [{"name": "music", "type": "string", "value": "cave"}]}
        (self.folder / "all.world").write_text(json.dumps(world), "utf-8")
        self.assertIn("music = cave", self.calque("info", "all.world")[0])
        report = json.loads(self.calque("info", "--json", "all.world")[0])
        self.assertEqual(report["properties"], {"music": "cave"})

    def test_spells_every_colour_as_css_does(self) -> None:
        color = '<property name="c" type="color" value="#80112233"/>'
        self.write_map(f'<properties>{color}<property name="k" type="class"><properties>{color}'
                       '</properties></property></properties>', backgroundcolor="#80112233")
        text, _ = self.calque("info", "map.tmx")
        self.assertEqual(re.findall(r"#\w+", text), ["#11223380"] * 3)

    def test_direction_controls_never_reach_the_terminal(self) -> None:
        self.write_map(layer("a\u202eb\u2066", "1,2,3"), image_layer("c\u200f.png"))
        outputs = [self.calque("info", "map.tmx"), self.calque("info", "--json", "map.tmx"),
                   self.calque("check", "map.tmx", status=1),
                   self.calque("render", "map.tmx", "out.png", status=1)]
        for output, errors in outputs:
            self.assertTrue((output + errors).isascii())
            self.assertIn("\\u200f", output + errors)

    def test_a_file_name_that_is_not_utf8_gives_valid_output(self) -> None:
        self.write_map(name="\udce9.tmx")
        self.assertIn("\\xe9", self.calque("info", "\udce9.tmx")[0])
        report = json.loads(self.calque("info", "--json", "\udce9.tmx")[0])
        self.assertEqual(report["file"], "\ufffd.tmx")


class Check(CommandTest):
    def test_passes_sound_maps(self) -> None:
        self.write_map(layer("a", "1,2,3"))
        self.assertEqual(self.calque("check", "map.tmx"), ("1 checked, 0 failed\n", ""))

    def test_reports_every_fault_of_every_map_hidden_or_not(self) -> None:
        self.write_map(layer("a", "1,2,3"))
        self.write_map(layer("a", "1,77,3", 'visible="0"'), image_layer("gone.png"), name="a.tmx")
        (self.folder / "b.tmx").write_text("<map")
        text, _ = self.calque("check", "b.tmx", "a.tmx", "map.tmx", status=1)
        for line in ["b.tmx: error: ", "a.tmx: error: .*77", "a.tmx: error: .*gone.png",
                     "3 checked, 2 failed"]:
            self.assertRegex(text, "(?m)^" + line)

    def test_agrees_with_render_on_what_is_only_left_out(self) -> None:
        self.write_map('<tileset firstgid="9" source=":/automap-tiles.tsx"/>', layer("a", "1,9,3"))
        self.assertIn("warning", self.calque("check", "map.tmx")[0])
        self.assertIn("warning", self.calque("render", "map.tmx", "out.png")[1])

    def test_agrees_with_render_on_the_icons_built_into_ldtk(self) -> None:
        icons = {"uid": 1, "relPath": None, "embedAtlas": "LdtkIcons", "tileGridSize": 4,
                 "pxWid": 8, "pxHei": 8}
        tiles = {"__type": "Tiles", "__gridSize": 4, "__tilesetDefUid": 1,
                 "gridTiles": [{"px": [0, 0], "src": [4, 0]}]}
        level = {"pxWid": 4, "pxHei": 4, "layerInstances": [tiles]}
        project = {"jsonVersion": "1.5.3", "defs": {"tilesets": [icons]}, "levels": [level]}
        (self.folder / "game.ldtk").write_text(json.dumps(project))
        self.assertIn("built-in icons", self.calque("check", "game.ldtk")[0])
        self.assertIn("built-in icons", self.calque("render", "game.ldtk", "out.png")[1])


class Convert(CommandTest):
    def test_the_copy_draws_the_same_from_another_folder(self) -> None:
        self.write_map(layer("ground", "1,2,4"), "<plugin/>")
        (self.folder / "out").mkdir()
        _, errors = self.calque("convert", "map.tmx", "out/map.tmj")
        self.assertIn('no place for the element "plugin"', errors)
        self.assertEqual(self.render(source="out/map.tmj").tobytes(), self.render().tobytes())

    def test_refuses_an_input_and_an_unknown_format(self) -> None:
        self.write_map(layer("ground", "1,2,4"))
        before = self.names(), (self.folder / "map.tmx").read_bytes()
        for output in ["map.tmx", "map.txt", "map.ldtk"]:
            self.assertIn(output, self.calque("convert", "map.tmx", output, status=1)[1])
        self.assertEqual((self.names(), (self.folder / "map.tmx").read_bytes()), before)


class Diff(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        image = Image.new("RGB", (4, 3), (10, 10, 10))
        image.save(self.folder / "a.png")
        image.save(self.folder / "a.bmp")
        image.putpixel((2, 1), (10, 15, 10))
        image.save(self.folder / "b.png")

    def test_is_silent_on_a_match(self) -> None:
        self.assertEqual(self.calque("diff", "a.png", "a.bmp", "out.png"), ("", ""))
        self.assertEqual(self.calque("diff", "--tolerance", "5", "a.png", "b.png"), ("", ""))
        self.assertNotIn("out.png", self.names())

    def test_tells_and_shows_a_difference(self) -> None:
        text, _ = self.calque("diff", "a.png", "b.png", "out.png", status=1)
        self.assertEqual(text, "1 of 12 pixels differ, by up to 5, within 2,1,1,1\n")
        self.assertEqual(self.load("out.png").getpixel((2, 1)), (255, 0, 255, 255))
        self.assertIn("4 x 3 and 20 x 4", self.calque("diff", "a.png", "sheet.png", status=1)[0])

    def test_huge_pictures_meet_a_limit_before_the_memory_does(self) -> None:
        for name, size in {"wide.png": (60000, 1), "tall.png": (1, 60000),
                           "large.png": (9000, 9000)}.items():
            Image.new("1", size).save(self.folder / name)
        for pair in [("wide.png", "tall.png"), ("large.png", "large.png")]:
            _, errors = self.calque("diff", *pair, status=1, preexec_fn=self.memory_cap(800))
            self.assertRegex(errors, f"{pair[0]}.* limit")

    def test_never_overwrites_what_it_compares(self) -> None:
        before = self.load("b.png")
        self.assertIn("overwrite", self.calque("diff", "a.png", "b.png", "./b.png", status=1)[1])
        self.assertEqual(self.load("b.png"), before)


class Manuals(CommandTest):
    def flags(self, *subcommand: str) -> set[str]:
        options = self.calque(*subcommand, "--help")[0].split("Options:")[1]
        return set(re.findall(r"(?m)^  (?:-\w,)?(--[\w-]+)", options))

    def completions(self, *words: str) -> set[str]:
        script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    _calque "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}" """
        completion = ROOT / "tools/calque/completion.bash"
        return set(subprocess.check_output(["bash", "-c", script, "bash", completion, CALQUE,
                                            *words], text=True).split())

    def test_the_man_page_and_the_docs_have_exactly_the_flags_there_are(self) -> None:
        real = self.flags().union(*(self.flags(name) for name in SUBCOMMANDS))
        self.assertIn("--hide-layer", real)
        for path in ["tools/calque/calque.1", "docs/command.md"]:
            text = (ROOT / path).read_text("utf-8").replace("\\-", "-")
            self.assertEqual(set(re.findall(r"--[a-z][a-z-]*", text)), real, path)

    def test_completion_offers_every_subcommand_and_flag(self) -> None:
        listed = self.calque("--help")[0].split("Subcommands:")[1]
        self.assertEqual(re.findall(r"(?m)^  (\w+)", listed), SUBCOMMANDS)
        self.assertEqual(self.completions(""), set(SUBCOMMANDS) | self.flags())
        for name in SUBCOMMANDS:
            self.assertEqual(self.completions(name, "-"), self.flags(name))
        self.assertEqual(self.completions("render", "--backend", "o"), {"opengl"})

    def test_no_subcommand_is_an_error_that_lists_them(self) -> None:
        self.assertIn("render", self.calque(status=1)[1])
        self.assertRegex(self.calque("--version")[0], r"^calque \d+\.\d+\.\d+\n")


if __name__ == "__main__":
    unittest.main()
