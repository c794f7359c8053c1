#!/usr/bin/env python3
"""Checks that every #include follows the dependency arrows of docs/architecture.md."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each room of src/ may use, besides itself.
MAY_USE: dict[str, set[str]] = {
    "core": set(),
    "platform": {"core"},
    "plan": {"core"},
    "cpu": {"core", "platform", "plan"},
    "gl": {"core", "platform", "plan"},
    "loop": {"core", "platform"},
    "codec": {"core", "platform"},
    "text": {"core", "platform", "codec", "plan"},
    "autotile": {"core"},
    "collision": {"core", "platform", "map"},
    "map": {"core", "platform", "text", "autotile", "collision"},
    "formats": {"core", "platform", "codec", "text", "autotile", "map"},
    "gui": {"core", "platform", "cpu", "gl", "loop", "codec"},
    "lighting": {"core", "map"},
    "imgui": {"core", "loop", "gui"},
}
# These reach other rooms through include/ alone, which proves that a game could have written them.
ON_THE_PUBLIC_API = {"lighting", "imgui"}
# The rooms behind the public headers that others must not reach through include/ either.
HEADER_ROOMS = {
    "cpu_renderer": "cpu", "gl_renderer": "gl", "gui": "gui", "calque": "gui", "loop": "loop",
    "input": "loop", "image_file": "codec", "text": "text", "font": "text", "map": "map",
    "map_file": "formats", "lighting": "lighting", "imgui": "imgui",
}
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]')


def fault(path: Path, header: str) -> str | None:
    """Why the file at `path`, from the root, may not include `header`."""
    top, folder = path.parts[0], header.split("/")[0]
    if "SDL" in header and top not in ("bench", "tests") and path.parts[1:3] != ("gui", "sdl2"):
        return "only src/gui/sdl2 includes SDL"
    if top == "include" and folder != "calque" and "." in header:
        return "a public header includes only public and standard headers"
    if top in ("tools", "examples", "bench") and folder in MAY_USE and folder != header:
        return f"{top} uses public headers only"
    if path.parts[:2] == ("tests", "reference") and folder in ("plan", "cpu", "gl"):
        return "the reference renderer shares no code with the real ones"
    if top == "src":
        room = path.parts[1]
        if room in ON_THE_PUBLIC_API and folder in MAY_USE and folder not in (room, header):
            return f"{room} uses public headers only"
        used = HEADER_ROOMS.get(Path(header).stem) if folder == "calque" else folder
        if used != header and used in MAY_USE and used not in MAY_USE[room] | {room}:
            return f"{room} may not use {used}"
    return None


def faults() -> Iterator[str]:
    for top in ("include", "src", "tools", "examples", "bench", "tests"):
        for source in sorted((ROOT / top).rglob("*.[ch]pp")):
            path = source.relative_to(ROOT)
            for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
                if (found := INCLUDE.match(line)) and (why := fault(path, found[1])):
                    yield f"{path}:{number}: {found[1]}: {why}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
