"""Packs a built game, its assets and its libraries' notices into a zip. calque_add_game runs it."""
import argparse
import hashlib
import html
import json
import os
import posixpath
import string
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from references import references_of

HERE = Path(__file__).resolve().parent
LITTER = {".DS_Store", ".git", ".gitignore", ".gitkeep", ".svn", "Thumbs.db", "desktop.ini"}


class Refusal(Exception):
    """A mistake in the game's folder, as one sentence."""


def walk(path: Path, place: str, above: tuple[Path, ...] = ()) -> Iterator[tuple[str, Path]]:
    """Every file and folder under a path, with its place in the package. Links are followed."""
    if not path.exists():
        raise Refusal(f"the asset {path} is missing, or is a link to something that is")
    if path.resolve() in above:
        raise Refusal(f"the asset {path} is a link to a folder that holds it")
    if not (path.is_dir() or path.is_file()):
        raise Refusal(f"the asset {path} is neither a file nor a folder")
    yield place, path
    if path.is_dir():
        for child in sorted(path.iterdir()):
            if child.name not in LITTER:
                yield from walk(child, f"{place}/{child.name}", (*above, path.resolve()))


def check_references(assets: dict[str, Path]) -> None:
    """Refuses a map that works for its author only because of a file outside the package."""
    for place, path in assets.items():
        for reference in references_of(path):
            if posixpath.normpath(posixpath.join(posixpath.dirname(place), reference)) in assets:
                continue
            if (path.parent / reference).is_file():
                raise Refusal(f"{place} uses {reference}, which is missing from the package: "
                              "move it among the game's ASSETS")
            print(f"calque: warning: {place} uses {reference}, which is missing.", file=sys.stderr)


def web_files(program: Path, title: str, assets: dict[str, Path]) -> dict[str, bytes]:
    """The page, which lists everything that it downloads, and the program's two files."""
    def entry(place: str, path: Path) -> dict[str, object]:
        content = path.read_bytes()
        return {"path": place, "size": len(content),
                "version": hashlib.sha256(content).hexdigest()[:8]}

    wasm = program.with_suffix(".wasm")
    package = {
        "name": program.stem,
        "script": entry(program.name, program),
        "wasm": entry(wasm.name, wasm),
        "assets": [entry(place, path) for place, path in assets.items() if path.is_file()],
        "folders": sorted({place if path.is_dir() else posixpath.dirname(place)
                           for place, path in assets.items()} - {""}),
    }
    page = string.Template((HERE / "page.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        package=json.dumps(package).replace("<", "\\u003c"),
        script=(HERE / "page.js").read_text("utf-8"))
    return {"index.html": page.encode(), program.name: program.read_bytes(),
            wasm.name: wasm.read_bytes()}


def notices_text(notices: list[Path]) -> bytes:
    rule = b"\n" + b"=" * 80 + b"\n"
    opening = b"This game is made with Calque and may hold parts of the software below.\n"
    return rule.join([opening, *(notice.read_bytes() for notice in notices)])


def write_zip(path: Path, files: dict[str, bytes], executable: str = "") -> None:
    """A name that ends in a slash is a folder. The same files always give the same zip."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".part")
    with zipfile.ZipFile(draft, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            mode = 0o40755 if name.endswith("/") else 0o100755 if name == executable else 0o100644
            info.external_attr = mode << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED, compresslevel=9)
    os.replace(draft, path)
    print(f"Wrote {path} ({path.stat().st_size / 2**20:.2f} MiB)")


def pack(options: argparse.Namespace) -> None:
    assets = {place: path for source, top in options.asset
              for place, path in walk(Path(source), posixpath.normpath(top))}
    check_references(assets)
    program = options.program
    if options.platform == "web":
        files = web_files(program, options.title, assets)
    else:
        files = {program.name: program.read_bytes()}
    files["NOTICES.txt"] = notices_text(options.notices)

    def fold(name: str) -> str:
        """Windows takes two names that differ only by case for one file."""
        return name.lower() if options.platform == "windows" else name

    taken = {fold(name): name for name in files}
    for place, path in assets.items():
        if fold(place) in taken:
            raise Refusal(f"the asset {place} and {taken[fold(place)]} would be the same file in "
                          "the package: rename one")
        taken[fold(place)] = place
        files |= {place + "/": b""} if path.is_dir() else {place: path.read_bytes()}
    write_zip(options.zip, files, program.name if options.platform == "linux" else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platform", choices=["web", "windows", "linux"])
    parser.add_argument("program", type=Path)
    parser.add_argument("zip", type=Path)
    parser.add_argument("--title", required=True)
    parser.add_argument("--asset", nargs=2, action="append", default=[], metavar=("PATH", "PLACE"))
    parser.add_argument("--notices", nargs="*", type=Path, default=[])
    try:
        pack(parser.parse_args())
    except Refusal as refusal:
        sys.exit(f"calque: {refusal}.")
    except OSError as error:
        sys.exit(f"calque: cannot pack the game: {error}.")
    except UnicodeEncodeError as error:
        sys.exit(f"calque: the name of the asset {error.object!a} is not UTF-8: rename it.")


if __name__ == "__main__":
    main()
