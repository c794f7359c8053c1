"""When an export cannot be finished, it says why and leaves no partial file."""
import os
import pty
import resource
import signal
import subprocess
import time
import unittest

from support import CLEAR, RED, CommandTest, image_layer, layer


class Failure(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_map(layer("a", "4,4,4"))
        (self.folder / "out.png").write_text("old")
        self.before = self.names()

    def assert_nothing_changed(self) -> None:
        self.assertEqual(self.names(), self.before)
        self.assertEqual((self.folder / "out.png").read_text(), "old")

    def assert_refused(self, words: str, message: str) -> None:
        _, errors = self.calque(*words.split(), status=1)
        self.assertIn(message, errors)
        self.assertEqual(errors.count("\n"), 1, errors)
        self.assert_nothing_changed()

    def test_an_output_path_that_cannot_be_written(self) -> None:
        self.assert_refused("render map.tmx no/a.png", "no/a.png: cannot be written: No such")
        self.assert_refused("render map.tmx out.png/a.png", "cannot be written: Not a directory")
        self.assert_refused("render map.tmx ./", "cannot be written: Is a directory")

    def test_another_map_given_as_the_output_is_kept(self) -> None:
        self.assert_refused("render map.tmx b.tmx", "b.tmx: an image's name must end in")

    def test_an_input_is_never_overwritten_under_any_name(self) -> None:
        sheet = (self.folder / "sheet.png").read_bytes()
        self.write_map(layer("a", "1,2,3"), name="map")
        (self.folder / "soft.png").symlink_to("sheet.png")
        os.link(self.folder / "sheet.png", self.folder / "frame1.png")
        self.before = self.names()
        self.assert_refused("render map map", "would overwrite the input map")
        for output in ["sheet.png", "./sheet.png", "soft.png", "--frames 2 frame.png"]:
            self.assert_refused(f"render map.tmx {output}", "would overwrite the input sheet.png")
        self.assertEqual((self.folder / "sheet.png").read_bytes(), sheet)

    def test_an_endless_input_meets_a_limit_before_the_memory_does(self) -> None:
        with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
            (self.folder / "in.png").symlink_to("/proc/self/fd/0")
            _, errors = self.calque("diff", "in.png", "sheet.png", status=1, stdin=endless.stdout,
                                    preexec_fn=self.memory_cap(1024))
        self.assertIn("in.png: the file is over the limit", errors)

    def test_a_broken_or_absent_map(self) -> None:
        self.assert_refused("render none.tmx out.png", "none.tmx")
        (self.folder / "map.tmx").write_text("<map>\n<layer")
        self.assert_refused("render map.tmx out.png", "map.tmx")

    def test_wrong_flags(self) -> None:
        for flags in ["--scale 0", "--scale nan", "--scale 1,5", "--size 0", "--tilesize 1.5",
                      "--region 1,2,3", "--region 0,0,0,5", "--threads -1", "--backend vulkan",
                      "--compression 10", "--frames -1", "--smooth --no-smoothing", "--colour"]:
            self.assert_refused(f"render {flags} map.tmx out.png", flags.split()[0])

    def test_a_picture_too_small_or_too_large(self) -> None:
        self.assert_refused("render -s 0.1 map.tmx out.png", "would be 1 x 0 pixels")
        self.assert_refused("render -s 50000 map.tmx out.png", "use --scale, --size or --region")

    def test_a_gap_in_the_picture_fails_unless_it_is_allowed(self) -> None:
        for part, name in {image_layer("gone.png"): "gone.png", layer("b", "0,0,99"): "99"}.items():
            self.write_map(layer("a", "1,0,0"), part)
            _, errors = self.calque("render", "map.tmx", "out.png", status=1)
            self.assertIn(name, errors)
            self.assert_nothing_changed()
        picture = self.render("--allow-missing")
        self.assertEqual((picture.getpixel((0, 0)), picture.getpixel((9, 0))), (RED, CLEAR))

    def test_a_gap_that_does_not_show_only_warns(self) -> None:
        self.write_map(layer("a", "1,0,99"))
        for flags in ["--hide-layer a", "--region 0,0,4,4"]:
            _, errors = self.calque("render", *flags.split(), "map.tmx", "out.png")
            self.assertRegex(errors, "^calque: warning: .*99")

    def test_a_disk_that_fills_up(self) -> None:
        def allow_little() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        for name in ["out.png", "a.jpg", "a.bmp", "a.webp"]:
            for scale in ["2", "90"]:
                _, errors = self.calque("render", "--smooth", "-s", scale, "map.tmx", name,
                                        status=1, preexec_fn=allow_little)
                self.assertEqual(errors, f"calque: {name}: cannot be written: File too large\n")
                self.assert_nothing_changed()

    def test_a_closed_pipe_ends_it_quietly(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        (self.folder / "output").symlink_to("/proc/self/fd/1")
        for words in ["info map.tmx", "info --json map.tmx", "check map.tmx", "--help",
                      "render map.tmx output"]:
            _, errors = self.calque(*words.split(), status=-signal.SIGPIPE, stdout=writer)
            self.assertEqual(errors, "")

    def test_a_file_that_standard_output_appends_to_is_continued(self) -> None:
        (self.folder / "output").symlink_to("/proc/self/fd/1")
        with open(self.folder / "out.png", "ab") as file:
            self.calque("render", "map.tmx", "output", stdout=file)
        self.assertTrue((self.folder / "out.png").read_bytes().startswith(b"old\x89PNG"))
        self.assertTrue((self.folder / "output").is_symlink())

    def test_a_signal_during_an_export(self) -> None:
        for number in [signal.SIGINT, signal.SIGTERM]:
            process = self.start("render", "--region", "0,0,100000,100000", "map.tmx", "out.png")
            while self.names() == self.before and process.poll() is None:
                time.sleep(0.005)
            process.send_signal(number)
            _, errors = process.communicate(timeout=60)
            self.assertEqual(errors, "calque: interrupted: out.png was not written\n")
            self.assertEqual(process.returncode, -number)
            self.assert_nothing_changed()

    def test_progress_shows_only_on_a_terminal(self) -> None:
        self.assertEqual(self.calque("render", "map.tmx", "out.png"), ("", ""))
        screen, terminal = pty.openpty()
        self.calque("render", "map.tmx", "out.png", stderr=terminal)
        os.close(terminal)
        with open(screen, "rb", buffering=0) as file:
            self.assertIn(b"rendering", file.read(4096))


if __name__ == "__main__":
    unittest.main()
