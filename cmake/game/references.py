"""What the files of Tiled and LDtk need in order to load: other files, and optional libraries."""
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

XML_SUFFIXES = {".tmx", ".tsx", ".tx"}
JSON_SUFFIXES = {".tmj", ".tsj", ".tj", ".world", ".ldtk", ".ldtkl", ".json"}
PATH_FIELDS = {"source", "template", "image", "fileName", "relPath", "externalRelPath", "bgRelPath"}


def json_fields(value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        for item in value:
            yield from json_fields(item)
    elif isinstance(value, dict):
        for name, item in value.items():
            if isinstance(item, str):
                yield name, item
            elif name not in ("properties", "fieldInstances"):  # These hold the game's own data.
                yield from json_fields(item)


def fields_of(path: Path) -> list[tuple[str, str]]:
    """The names and values of a map file's text fields. Any other file has none."""
    suffix = path.suffix.lower() if path.is_file() else ""
    try:
        if suffix in XML_SUFFIXES:
            return [field for node in ElementTree.parse(path).iter() for field in node.items()]
        if suffix in JSON_SUFFIXES:
            document = json.loads(path.read_bytes())
            if suffix != ".json" or (isinstance(document, dict) and "tilewidth" in document):
                return list(json_fields(document))
    except (ElementTree.ParseError, LookupError, RecursionError, ValueError):
        pass  # The game's own reader says what is wrong with it, if the game loads it.
    return []


def references_of(path: Path) -> list[str]:
    """The files that a map file names, as it spells them. Addresses and built-in ones are not."""
    return sorted({value.replace("\\", "/") for name, value in fields_of(path)
                   if name in PATH_FIELDS and value and ":" not in value})


def switch_for(path: Path) -> str:
    """The CMake switch of the optional library that a file needs, or nothing."""
    with path.open("rb") as file:
        start = file.read(12)
    if start.startswith(b"\xff\xd8\xff"):
        return "CALQUE_JPEG"
    if start.startswith(b"RIFF") and start.endswith(b"WEBP"):
        return "CALQUE_WEBP"
    fields = fields_of(path)
    if ("compression", "zstd") in fields:
        return "CALQUE_ZSTD"
    if any(name == "regexp" for name, _ in fields):
        return "CALQUE_PCRE2"
    return ""


def print_switches(game: Path) -> None:
    """Prints each switch that a game's folder needs, with the first file that needs it."""
    needed: dict[str, Path] = {}
    seen = set()
    for folder, subfolders, files in os.walk(game, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen or "CMakeCache.txt" in files and not os.path.samefile(folder, game):
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for path in (Path(folder, name) for name in sorted(files)):
            if path.is_file() and os.access(path, os.R_OK):
                needed.setdefault(switch_for(path), path)
    for switch, path in needed.items():
        if switch:
            print(switch, json.dumps(str(path.relative_to(game))))


if __name__ == "__main__":
    print_switches(Path(sys.argv[1]))
