#!/usr/bin/python3
"""Write the sample images with Pillow, so that the tests read another encoder's files.

Each is 16 x 16: red, green and blue quarters, and a fourth that is clear, or else white.
"""
from pathlib import Path

from PIL import Image


def quarters(fourth: tuple[int, int, int, int]) -> Image.Image:
    image = Image.new("RGBA", (16, 16), fourth)
    image.paste((255, 0, 0, 255), (0, 0, 8, 8))
    image.paste((0, 255, 0, 255), (8, 0, 16, 8))
    image.paste((0, 0, 255, 255), (0, 8, 8, 16))
    return image


def main() -> None:
    folder = Path(__file__).parent
    clear, solid = quarters((0, 0, 0, 0)), quarters((255, 255, 255, 255)).convert("RGB")
    later = [Image.new("RGBA", (16, 16), "yellow")]
    clear.save(folder / "clear-animated.gif", save_all=True, append_images=later)
    clear.save(folder / "clear-animated.webp", save_all=True, append_images=later, lossless=True)
    clear.save(folder / "clear.webp", lossless=True)
    clear.save(folder / "clear.tga", compression="tga_rle")
    solid.save(folder / "solid.bmp")
    solid.quantize(4).save(folder / "solid-indexed.bmp")
    solid.save(folder / "solid.jpg", quality=100, subsampling=0)
    solid.save(folder / "solid-progressive.jpg", quality=100, subsampling=0, progressive=True)
    solid.convert("CMYK").save(folder / "solid-cmyk.jpg", quality=100)
    solid.convert("L").save(folder / "grey.jpg", quality=100)


if __name__ == "__main__":
    main()
