#!/usr/bin/env python3
"""Writes src/text/unicode_tables.hpp from the Unicode Character Database.

    scripts/make_unicode_tables.py [FOLDER]

FOLDER defaults to /usr/share/unicode, where Debian's package unicode-data puts the database.
"""
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

OUTPUT = Path(__file__).resolve().parent.parent / "src/text/unicode_tables.hpp"
# In the order of BidiClass in src/text/unicode.hpp.
BIDI_CLASSES = "L R AL EN ES ET AN CS NSM BN B S WS ON LRE LRO RLE RLO PDF LRI RLI FSI PDI".split()
LONG_NAMES = {"Left_To_Right": "L", "Right_To_Left": "R", "Arabic_Letter": "AL",
              "European_Terminator": "ET"}
# As in CharacterTraits.
ATTACHES, INVISIBLE, PICTOGRAPH, EMOJI, SPACE = (1 << bit for bit in range(5, 10))
TRAIT_BITS = 11


def records(path: Path) -> Iterator[tuple[range, list[str]]]:
    """The code points and the other fields of each line, defaults included."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if data := line.removeprefix("# @missing:").split("#")[0].strip():
            codes, *fields = (field.strip() for field in data.split(";"))
            first, _, last = codes.partition("..")
            yield range(int(first, 16), int(last or first, 16) + 1), fields


def having(path: Path, *values: str) -> set[int]:
    return {code for codes, fields in records(path) if fields[0] in values for code in codes}


def trait_ranges(folder: Path) -> Iterator[int]:
    traits = [0] * 0x110000
    for codes, (name, *_) in records(folder / "extracted/DerivedBidiClass.txt"):
        value = BIDI_CLASSES.index(LONG_NAMES.get(name, name))
        traits[codes.start:codes.stop] = [value] * len(codes)

    categories = folder / "extracted/DerivedGeneralCategory.txt"
    emoji = folder / "emoji/emoji-data.txt"
    ignorable = having(folder / "DerivedCoreProperties.txt", "Default_Ignorable_Code_Point")
    flags = {
        ATTACHES: having(categories, "Mn", "Mc", "Me") | having(
            folder / "auxiliary/GraphemeBreakProperty.txt", "Extend", "ZWJ", "SpacingMark", "V",
            "T"),
        # Fonts give the Hangul fillers, which count as letters, a width.
        INVISIBLE: ignorable - having(categories, "Lo"),
        PICTOGRAPH: having(emoji, "Extended_Pictographic"),
        EMOJI: having(emoji, "Emoji_Presentation"),
        SPACE: having(categories, "Zs"),
    }
    for flag, members in flags.items():
        for code in members:
            traits[code] |= flag
    for code, value in enumerate(traits):
        if code == 0 or value != traits[code - 1]:
            yield code << TRAIT_BITS | value


def compositions(folder: Path) -> Iterator[int]:
    """For Latin, Greek, Cyrillic and kana: the scripts that bitmap fonts hold."""
    for codes, fields in records(folder / "UnicodeData.txt"):
        parts = fields[4].split()
        if len(parts) == 2 and not parts[0].startswith("<"):
            base, mark = (int(part, 16) for part in parts)
            if codes.start < 0x500 or 0x1E00 <= codes.start < 0x1F00 or mark in (0x3099, 0x309A):
                yield base << 32 | mark << 16 | codes.start


def brackets(folder: Path) -> Iterator[int]:
    for codes, (other, kind) in records(folder / "BidiBrackets.txt"):
        yield codes.start << 17 | (kind == "o") << 16 | int(other, 16)


def table(comment: str, name: str, bits: int, digits: int, values: Iterable[int]) -> str:
    numbers = " ".join(f"0x{value:0{digits}X}," for value in sorted(values))
    rows = textwrap.fill(numbers, 100, initial_indent="    ", subsequent_indent="    ")
    return f"/// {comment}\ninline constexpr std::uint{bits}_t {name}[] = {{\n{rows}\n}};\n"


def main(folder: Path) -> None:
    title = (folder / "BidiBrackets.txt").read_text(encoding="utf-8").splitlines()[0]
    version = title.removeprefix("# BidiBrackets-").removesuffix(".txt")
    OUTPUT.write_text("\n".join([
        f"// Written by scripts/make_unicode_tables.py from the Unicode Character Database "
        f"{version},\n// which is © Unicode, Inc., under the Unicode licence. Each table is "
        "sorted.\n#pragma once\n\n#include <cstdint>\n\n// clang-format off\n"
        "namespace calque::detail::unicode_tables {\n",
        f"inline constexpr int trait_bits = {TRAIT_BITS};\n",
        table("The first code point of a range << trait_bits | the CharacterTraits of the range.",
              "trait_ranges", 32, 8, trait_ranges(folder)),
        table("A letter << 32 | an accent << 16 | the accented letter.",
              "compositions", 64, 12, compositions(folder)),
        table("A bracket << 17 | whether it opens << 16 | the other bracket of its pair.",
              "brackets", 64, 9, brackets(folder)),
        "}  // namespace calque::detail::unicode_tables\n",
    ]), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/unicode"))
