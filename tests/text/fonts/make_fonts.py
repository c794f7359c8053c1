#!/usr/bin/env python3
"""Writes paints.ttf, axes.ttf and svg-only.ttf, for the tests of fonts. Needs fontTools.

Their em is 1000 units, so at size 40 a square of 500 units is 20 pixels. The other fonts here each
have one letter, A, which is such a square.
"""
from pathlib import Path
from typing import Any

from fontTools.colorLib.builder import buildCOLR
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.otTables import PaintFormat
from fontTools.ttLib.tables.TupleVariation import TupleVariation

HERE = Path(__file__).parent
RED, BLUE, FOREGROUND = 0, 1, 0xFFFF
Paint = dict[str, Any]


def rectangle(width: int, height: int) -> Any:
    pen = TTGlyphPen(None)
    if width:
        pen.moveTo((0, 0))
        for corner in ((0, height), (width, height), (width, 0)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def start(outlines: dict[str, Any], characters: dict[int, str]) -> FontBuilder:
    font = FontBuilder(1000, isTTF=True)
    outlines = {".notdef": rectangle(0, 0), **outlines}
    font.setupGlyphOrder(list(outlines))
    font.setupCharacterMap(characters)
    font.setupGlyf(outlines)
    font.setupHorizontalMetrics({name: (750, 0) for name in outlines})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Calque test", "styleName": "Regular"})
    font.updateHead(created=0, modified=0)
    font.font.recalcTimestamp = False
    return font


def solid(entry: int) -> Paint:
    return {"Format": PaintFormat.PaintSolid, "PaletteIndex": entry, "Alpha": 1}


def shape(name: str, fill: Paint) -> Paint:
    return {"Format": PaintFormat.PaintGlyph, "Glyph": name, "Paint": fill}


def gradient(kind: PaintFormat, extend: str = "pad", **geometry: int) -> Paint:
    """From red to blue, over the square."""
    stops = {"Extend": extend, "ColorStop": [(0, RED), (1, BLUE)]}
    return shape("square", {"Format": kind, "ColorLine": stops, **geometry})


def moved_bar(kind: PaintFormat, **how: Any) -> Paint:
    return {"Format": kind, "Paint": shape("bar", solid(RED)), **how}


def make_paints() -> None:
    square, bar = shape("square", solid(RED)), shape("bar", solid(BLUE))
    paints: dict[str, Any] = {
        "f": [("square", RED), ("bar", FOREGROUND)],  # in version 0
        "F": {"Format": PaintFormat.PaintColrLayers,
              "Layers": [square, shape("bar", solid(FOREGROUND))]},
        "L": gradient(PaintFormat.PaintLinearGradient, x0=0, y0=0, x1=500, y1=0, x2=0, y2=500),
        "M": gradient(PaintFormat.PaintLinearGradient, "reflect",
                      x0=0, y0=0, x1=250, y1=0, x2=0, y2=500),
        "R": gradient(PaintFormat.PaintRadialGradient,
                      x0=250, y0=250, r0=0, x1=250, y1=250, r1=250),
        "S": gradient(PaintFormat.PaintSweepGradient,
                      centerX=250, centerY=250, startAngle=0, endAngle=180),
        "T": moved_bar(PaintFormat.PaintTranslate, dx=100, dy=250),
        "U": moved_bar(PaintFormat.PaintRotateAroundCenter, angle=90, centerX=250, centerY=250),
        "V": moved_bar(PaintFormat.PaintScale, scaleX=0.5, scaleY=1.5),
        "W": moved_bar(PaintFormat.PaintTransform, Transform=(0, 1, 1, 0, 100, 0)),
        "X": {"Format": PaintFormat.PaintComposite, "CompositeMode": "dest_out",
              "SourcePaint": bar, "BackdropPaint": square},
        "Y": {"Format": PaintFormat.PaintColrGlyph, "Glyph": "Y"},  # refers to itself
        "heart": square,
    }
    characters = {ord(name): name for name in paints if len(name) == 1} | {ord("♥"): "heart"}
    outlines = {name: rectangle(0, 0) for name in paints}
    font = start({**outlines, "square": rectangle(500, 500), "bar": rectangle(500, 100)},
                 characters)
    font.font["COLR"] = buildCOLR(paints, glyphMap=font.font.getReverseGlyphMap())
    font.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    font.save(HERE / "paints.ttf")


def make_axes() -> None:
    """A square that weight widens, and that the slant axis makes taller."""
    font = start({"A": rectangle(500, 500)}, {ord("A"): "A"})
    font.setupFvar([("wght", 100, 400, 900, "Weight"), ("slnt", -10, 0, 0, "Slant")], [])
    still, phantoms = (0, 0), [(0, 0)] * 4
    font.setupGvar({"A": [
        TupleVariation({"wght": (0, 1, 1)}, [still, still, (250, 0), (250, 0), *phantoms]),
        TupleVariation({"wght": (-1, -1, 0)}, [still, still, (-250, 0), (-250, 0), *phantoms]),
        TupleVariation({"slnt": (-1, -1, 0)}, [still, (0, 250), (0, 250), still, *phantoms]),
    ]})
    font.save(HERE / "axes.ttf")


def make_svg_only() -> None:
    """As svg.ttf, but with no outline to fall back on."""
    font = start({"A": rectangle(0, 0)}, {ord("A"): "A"})
    font.font["SVG "] = TTFont(HERE / "svg.ttf")["SVG "]
    font.save(HERE / "svg-only.ttf")


if __name__ == "__main__":
    make_paints()
    make_axes()
    make_svg_only()
