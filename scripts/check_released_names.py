#!/usr/bin/env python3
"""Checks that no released header has gained a name at namespace scope, or an include that brings
some. Games say `using namespace calque;`, so a new name of ours would make their own ambiguous.

tests/compat/*/names.txt lists each release's headers with their names. At a release, run this with
--print, and save what it prints as the new folder's names.txt."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IGNORED = re.compile(r"//[^\n]*|/\*.*?\*/"  # comments
                     r"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""  # literals
                     r"|^\s*#[^\n]*|\[\[.*?\]\]",  # directives and attributes
                     re.DOTALL | re.MULTILINE)
TOKEN = re.compile(r"operator\s*(?:\(\)|[^\s\w(]+)|[\w:]+|\S")
TYPE_WORDS = {"struct", "class", "union", "enum", "using", "concept", "namespace"}


def declared_name(words: list[str]) -> str | None:
    """Of one declaration, given without what is in its brackets."""
    is_template = words[:1] == ["template"]
    words = [word for word in words if word not in ("template", "requires", "inline", ":")]
    if not words or words[0] == "static_assert":
        return None
    if words[0] in TYPE_WORDS:
        return next((word for word in words if word not in TYPE_WORDS), None)
    end = next((i for i, word in enumerate(words) if word in ("(", "=")), len(words))
    name = words[end - 1]
    # A game's own operator wins over a template of ours.
    return None if is_template and name.startswith("operator") else name


def declarations(tokens: Iterator[str], scope: str) -> Iterator[str]:
    """The names declared directly in namespace calque, up to the end of the present scope."""
    words: list[str] = []
    closing = {"(": ")", "{": "}", "<": ">"}
    for token in tokens:
        if token == "}":
            return
        if token == "{" and words[:1] == ["namespace"]:
            yield from declarations(tokens, "::".join(filter(None, [scope, *words[1:2]])))
        elif token in closing and not (token == "<" and "=" in words):
            depth = 1
            while depth:
                depth += {token: 1, closing[token]: -1}.get(next(tokens), 0)
        if token in (";", "{"):
            if scope == "calque" and (name := declared_name(words)) and "::" not in name:
                yield name
            words = []
        elif token != "<":
            words.append(token)


def names_of(header: str, seen: set[str]) -> set[str]:
    """With those of the headers that it includes."""
    seen.add(header)
    text = (ROOT / "include/calque" / header).read_text(encoding="utf-8")
    names = set(declarations(iter(TOKEN.findall(IGNORED.sub(" ", text))), ""))
    for included in re.findall(r"#include <calque/(.*)>", text):
        if included not in seen:
            names |= names_of(included, seen)
    return names


def faults() -> Iterator[str]:
    for listing in sorted(ROOT.glob("tests/compat/*/names.txt")):
        for line in listing.read_text(encoding="utf-8").splitlines():
            header, *released = line.split()
            for name in sorted(names_of(header, set()) - set(released)):
                yield (f"include/calque/{header}: calque::{name} is new since "
                       f"{listing.parent.name}. Make it a member, or give it a header of its own.")


if __name__ == "__main__":
    if sys.argv[1:] == ["--print"]:
        for path in sorted(ROOT.glob("include/calque/*.hpp")):
            print(path.name, *sorted(names_of(path.name, set())))
    else:
        sys.exit("\n".join(faults()) or None)
