"""What `calque render` draws for each flag."""
import json
import os
import random
import unittest

from PIL import Image

from support import (BLACK, BLUE, CLEAR, GREEN, RED, Color, CommandTest, image_layer, layer,
                     objects)


def cells(image: Image.Image) -> list[Color]:
    return [image.getpixel((x, 2)) for x in range(2, image.width, 4)]


class Canvas(CommandTest):
    def test_starts_transparent_and_ignores_parallax(self) -> None:
        self.write_map(layer("a", "1,0,3", 'parallaxx="0.5"'), backgroundcolor="#ffffff",
                       parallaxoriginx=40)
        self.assertEqual(cells(self.render()), [RED, CLEAR, BLUE])

    def test_takes_in_images_and_then_the_offsets_of_hidden_layers_too(self) -> None:
        self.write_map(layer("a", "1,0,0"),
                       '<group name="g" offsetx="-1">',
                       layer("b", "0,0,0", 'visible="0" offsetx="-1.5" offsety="2"'), "</group>",
                       image_layer("sheet.png", 'offsety="6"'),
                       objects('gid="1" x="90" y="90" width="4" height="4"'))
        picture = self.render()
        self.assertEqual(picture.size, (20 + 3, 10 + 2))
        self.assertEqual([picture.getpixel((x, 0)) for x in (2, 3)], [CLEAR, RED])

    def test_leaves_out_an_images_repeating_axis(self) -> None:
        self.write_map(image_layer("sheet.png", 'offsety="6" repeatx="1"'))
        self.assertEqual(self.render().size, (12, 10))

    def test_of_a_world_is_its_grids_alone(self) -> None:
        self.write_map(layer("a", "1,2,3"), image_layer("sheet.png", 'offsety="40"'))
        places = [{"fileName": "map.tmx", "x": x, "y": 0} for x in (-16, 0)]
        (self.folder / "a.world").write_text(json.dumps({"type": "world", "maps": places}))
        picture = self.render(source="a.world")
        self.assertEqual(picture.size, (28, 4))
        self.assertEqual(cells(picture), [RED, GREEN, BLUE, CLEAR, RED, GREEN, BLUE])
        self.assertEqual(self.render("--level", "map", source="a.world").size, (20, 44))

    def test_size_overrides_tilesize_which_overrides_scale(self) -> None:
        self.write_map(layer("a", "1,2,3"))
        for flags, size in {"-s 1.9": (22, 7), "--scale=2 -t 12": (36, 12), "-s 2 -s 3": (36, 12),
                            "-s 2 -t 12 --size 6": (6, 2), "--size 500": (12, 4),
                            "-s 200": (2400, 800)}.items():
            picture = self.render(*flags.split())
            self.assertEqual(picture.size, size, flags)
            self.assertEqual(picture.getpixel((size[0] - 1, size[1] - 1)), BLUE, flags)

    def test_tilesize_makes_oblong_cells_square(self) -> None:
        self.write_map(layer("a", "1,2,3"), tilewidth=8)
        picture = self.render("--tilesize", "8")
        self.assertEqual(picture.size, (24, 8))
        self.assertEqual(cells(picture), [RED, CLEAR, GREEN, CLEAR, BLUE, CLEAR])
        self.assertEqual(picture.getpixel((0, 7)), RED)


class Strips(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        ids = ",".join(map(str, random.Random(1).choices(range(5), k=200 * 200)))
        self.write_map(layer("a", ids, size=(200, 200)),
                       objects('x="30" y="9" width="700" height="500" rotation="17"'),
                       width=200, height=200)

    def test_a_region_is_a_crop_of_the_whole(self) -> None:
        whole = self.render("--shapes")
        for x, y, width, height in [(13, 290, 500, 401), (-5, -7, 30, 30)]:
            part = self.render("--shapes", "--region", f"{x},{y},{width},{height}")
            self.assertTrue(part == whole.crop((x, y, x + width, y + height)))

    def test_a_scaled_picture_has_no_seams(self) -> None:
        enlarged = self.render().resize((1600, 1600), Image.NEAREST)
        self.assertTrue(self.render("--scale", "2") == enlarged)

    def test_a_picture_may_be_wider_than_an_image(self) -> None:
        part = self.render("--region", "-69700,0,70000,3").crop((69700, 0, 70000, 3))
        self.assertTrue(part == self.render("--region", "0,0,300,3"))

    def test_threads_and_compression_change_no_pixel(self) -> None:
        plain = self.render("--threads", "1")
        plain_bytes = (self.folder / "out.png").stat().st_size
        self.assertTrue(self.render("--threads", "3", "--compression", "7") == plain)
        self.assertLess((self.folder / "out.png").stat().st_size, plain_bytes)

    @unittest.skipUnless(os.environ.get("WITH_OPENGL") == "1", "built without OpenGL")
    def test_opengl_draws_the_same(self) -> None:
        self.assertTrue(self.render("--backend", "opengl") == self.render("--backend", "cpu"))


class Selection(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_map('<group name="Étage">', layer("Left", "1,0,0"),
                       layer("middle", "0,2,0", 'visible="0"'), "</group>",
                       objects('name="Door" gid="3" x="8" y="4" width="4" height="4"'))

    def test_flags_choose_layers_and_objects_in_any_letter_case(self) -> None:
        for flags, expected in {
                "": [RED, CLEAR, BLUE],
                "--ignore-visibility": [RED, GREEN, BLUE],
                "--hide-layer LEFT --hide-layer things": [CLEAR, CLEAR, CLEAR],
                "--hide-layer éTAGE --ignore-visibility": [CLEAR, CLEAR, BLUE],
                "--show-layer left --show-layer middle": [RED, CLEAR, CLEAR],
                "--show-layer étage --hide-layer left --ignore-visibility": [CLEAR, GREEN, CLEAR],
                "--hide-tile-layers": [CLEAR, CLEAR, BLUE],
                "--hide-object-layers": [RED, CLEAR, CLEAR],
                "--hide-object door": [RED, CLEAR, CLEAR],
                "--show-object door": [RED, CLEAR, BLUE],
                "--show-object key": [RED, CLEAR, CLEAR]}.items():
            self.assertEqual(cells(self.render(*flags.split())), expected, flags)

    def test_hides_image_layers(self) -> None:
        self.write_map(image_layer("sheet.png"))
        self.assertEqual(cells(self.render("--hide-image-layers")), [CLEAR] * 5)

    def test_takes_a_name_as_it_is_written(self) -> None:
        for name in ["[a,b]", "a b", "-1", ""]:
            self.write_map(layer(name, "1,2,3"))
            self.assertEqual(cells(self.render("--hide-layer", name)), [CLEAR] * 3, name)

    def test_warns_of_a_name_that_matches_nothing(self) -> None:
        _, errors = self.calque("render", "--hide-layer", "Lfet", "map.tmx", "out.png")
        self.assertEqual(errors, 'calque: warning: no layer is named "Lfet"\n')


class Drawing(CommandTest):
    def test_an_animation_moves_on_once_its_time_is_exceeded(self) -> None:
        self.write_map(layer("a", "5,0,0"))
        for time, color in {"100": RED, "101": GREEN, "0201": BLUE}.items():
            self.assertEqual(cells(self.render("--advance-animations", time))[0], color)

    def test_frames_are_numbered_before_the_extension(self) -> None:
        self.write_map(layer("a", "5,0,0"))
        self.calque("render", "--frames", "3", "--advance-animations", "150",
                    "--frame-duration", "80", "map.tmx", "a.b.png")
        self.assertEqual([cells(self.load(f"a.b{n}.png"))[0] for n in range(3)], [GREEN, BLUE, RED])
        self.assertNotIn("a.b.png", self.names())

    def test_only_smooth_makes_new_colours(self) -> None:
        self.write_map(layer("a", "4,4,4"))
        self.assertEqual(len(self.render("-s", "3").getcolors()), 16)
        self.assertEqual(len(self.render("-s", "3", "--no-smoothing").getcolors()), 16)
        self.assertGreater(len(self.render("-s", "3", "--smooth").getcolors()), 16)

    def test_shapes_are_thin_outlines_with_a_shadow(self) -> None:
        self.write_map(objects('x="1" y="1" width="8" height="2"'))
        self.assertIsNone(self.render("-s", "4").getbbox())
        picture = self.render("-s", "4", "--shapes")
        self.assertEqual([picture.getpixel((20, y)) for y in range(3, 7)],
                         [CLEAR, BLUE, BLACK, CLEAR])

    def test_anti_aliasing_softens_outlines(self) -> None:
        self.write_map(objects('x="1" y="0" width="8" height="2" rotation="10"'))
        self.assertEqual(len(self.render("-s", "4", "--shapes").getcolors()), 3)
        self.assertGreater(len(self.render("-s", "4", "--shapes", "-a").getcolors()), 3)

    def test_the_extension_chooses_the_format(self) -> None:
        self.write_map(layer("a", "1,1,1"))
        for name, kind in {"a.jpg": "JPEG", "a.bmp": "BMP", "a.webp": "WEBP"}.items():
            self.calque("render", "map.tmx", name)
            with Image.open(self.folder / name) as image:
                self.assertEqual((image.format, image.size), (kind, (12, 4)))
                self.assertGreater(image.getpixel((5, 2))[0], 250)


if __name__ == "__main__":
    unittest.main()
