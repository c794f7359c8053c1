#!/usr/bin/env python3
"""Checks that no two files define a type of the same full name. The linker would keep one type's
inline functions for both, with no warning, and only some builds would crash."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NAMESPACE = re.compile(r"namespace ([\w:]*) ?\{$")
TYPE = re.compile(r"(?:struct|class|union|enum(?: class)?) ([\w:]+)(?: final)?(?: : .*)? \{")


def types_of(source: Path) -> Iterator[str]:
    """Those that other files can see. It relies on clang-format's layout."""
    scopes: list[str] = []
    for line in source.read_text(encoding="utf-8").splitlines():
        if opened := NAMESPACE.match(line):
            scopes.append(opened[1])
        elif line.startswith("}  // namespace"):
            scopes.pop()
        elif (defined := TYPE.match(line)) and all(scopes):
            yield "::".join([*scopes, defined[1]])


def faults() -> Iterator[str]:
    homes: dict[str, Path] = {}
    for top in ("include", "src"):
        for source in sorted((ROOT / top).rglob("*.[ch]pp")):
            path = source.relative_to(ROOT)
            if path.name == "switched_off.cpp":  # is built in place of the rest of its room
                continue
            for name in types_of(source):
                if homes.setdefault(name, path) != path:
                    yield f"{path}: {name} is defined in {homes[name]} too"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
