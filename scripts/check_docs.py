#!/usr/bin/env python3
"""Checks that the C++ in the docs is an excerpt of code that is compiled, and that links work."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^ *```cpp\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?[^)]*\)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def bare(code: str) -> str:
    """Without indentation or empty lines."""
    return "\n".join(line.strip() for line in code.splitlines() if line.strip())


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in HEADING.findall(page.read_text(encoding="utf-8"))}


def faults() -> Iterator[str]:
    compiled = [bare(source.read_text(encoding="utf-8"))
                for top in ("include", "examples", "tests")
                for source in (ROOT / top).rglob("*.[ch]pp")]
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]):
        text, name = page.read_text(encoding="utf-8"), page.relative_to(ROOT)
        for block in BLOCK.finditer(text):
            if not any(bare(block[1]) in source for source in compiled):
                line = text.count("\n", 0, block.start()) + 1
                yield f"{name}:{line}: this code is in no example, header or file of tests/docs"
        for target, anchor in LINK.findall(BLOCK.sub("", text)):
            linked = page.parent / target if target else page
            if not linked.exists():
                yield f"{name}: the link to {target} leads nowhere"
            elif anchor and linked.suffix == ".md" and anchor not in anchors_of(linked):
                yield f"{name}: {linked.name} has no heading for #{anchor}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
