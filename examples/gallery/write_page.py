"""Usage: write_page.py FOLDER EXAMPLE...

Joins the examples' web zips in a folder into gallery-web.zip, under one page that plays them."""
import html
import itertools
import string
import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "cmake/game"))
from pack import write_zip  # noqa: E402


def description(example: str) -> str:
    """The comment that opens its main.cpp."""
    lines = (HERE.parent / example / "main.cpp").read_text("utf-8").splitlines()
    comment = itertools.takewhile(lambda line: line.startswith("// "), lines)
    return " ".join(line.removeprefix("// ") for line in comment)


def main(folder: Path, examples: list[str]) -> None:
    examples.sort(key=lambda example: (example != "quest", example))
    links = "\n".join(f'<a href="#{example}"><b>{example}</b>'
                      f"{html.escape(description(example))}</a>" for example in examples)
    page = string.Template((HERE / "index.html").read_text("utf-8")).substitute(links=links)
    files = {"index.html": page.encode()}
    for example in examples:
        with zipfile.ZipFile(folder / f"{example}-web.zip") as game:
            files |= {f"{example}/{name}": game.read(name) for name in game.namelist()}
    write_zip(folder / "gallery-web.zip", files)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
