"""Figures of 16 x 24, and the Aseprite files that hold their animations."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from paint import AMBER, BRICK, INK, SKIN, SLATE, WOOD, Canvas, Ramp

# Hair: H, light h, dark G. Skin: s, dark S. Scarf: r, dark R. Coat: c, light l, dark C.
BODIES = {
    "down": """...HHHHHH... ..HhhhHHHH.. .HhhHHHHHHG. .HHHHHHHHHG. .HHGHHGsGHG. .GGsssssssG.
               .SsessssesS. ..sessssesS. ..SssssssS.. ..rrrrrrrR.. .lcRRRRrRcC. .lclcccrccC.
               .sCccccRcCs. ..bbbyybbb.. ..cccccccC..""",
    "up": """...HHHHHH... ..HhhhHHHH.. .HhhHHHHHHG. .HHHHHHHHHG. .HHHHHHHHHG. .GHHHHHHHGG.
             .SGHGHHGHGS. ..GGGGGGGG.. ..SSGGGGSS.. ..rrrrrrrR.. .lcRrRRRRcC. .lclrRcccCC.
             .sCcRccccCs. ..bbbbbbbb.. ..cccccccC..""",
    "right": """...HHHHHH... ..HhhhHHHH.. .HhhHHHHHHH. .HHHHHHHHHHG .HHHHHGHsGG. .GHHHGssss..
                .GHHSssses.. ..GGSssses.. ...GGSssss.. ..rrrrrrr... .rRRRRRRc... .R.clcccc...
                ...cClccC... ...bbssbb... ...cccccC...""",
}
# Standing, then a stride with each leg.
FRONT_LEGS = ("...pp..pp... ...pp..pp... ...bb..bb...",
              "...pp..pp... ...pp..bb... ...pp....... ...bb.......",
              "...pp..pp... ...bb..pp... .......pp... .......bb...")
SIDE_LEGS = ("....pppp.... .....pp..... .....bbb....",
             "....pppp.... ...pp.ppp... ..bp...pp.b. ..bb....bb..",
             "....pppp.... ...ppppp.... ..bb..pp.... ..b...bbb...")
FACINGS = ("down", "left", "right", "up")
Clips = Mapping[str, tuple[Sequence[Canvas], int]]  # Frames, and milliseconds for each.


def figure(facing: str, stride: int, hair: Ramp = AMBER[:4], coat: Ramp = SLATE,
           scarf: Ramp = BRICK) -> Canvas:
    if facing == "left":
        return figure("right", stride, hair, coat, scarf).mirrored()
    key = {"G": hair[-3], "H": hair[-2], "h": hair[-1], "s": SKIN[3], "S": SKIN[2], "e": INK,
           "r": scarf[3], "R": scarf[2], "C": coat[2], "c": coat[3], "l": coat[4],
           "b": WOOD[2], "y": AMBER[4], "p": SLATE[1]}
    body, top = Canvas(16, 24), 3 if stride else 4
    body.stamp(2, top, BODIES[facing], key)
    body.stamp(2, top + 15, (SIDE_LEGS if facing == "right" else FRONT_LEGS)[stride], key)
    return body.outlined()


def standing(body: Canvas) -> Canvas:
    return body.shadowed((8, 22), (6, 2))


def hero_clips() -> Clips:
    clips: dict[str, tuple[Sequence[Canvas], int]] = {}
    for facing in FACINGS:
        clips[f"stand {facing}"] = [standing(figure(facing, 0))], 100
        clips[f"walk {facing}"] = [standing(figure(facing, s)) for s in (1, 0, 2, 0)], 130
    return clips


def save_aseprite(path: Path, clips: Clips) -> None:
    """One RGBA layer, with a tag for each clip."""
    def chunk(kind: int, body: bytes) -> bytes:
        return struct.pack("<IH", len(body) + 6, kind) + body

    def string(text: str) -> bytes:
        return struct.pack("<H", len(text)) + text.encode()

    frames: list[tuple[Canvas, int]] = []
    tags = struct.pack("<H8x", len(clips))
    for name, (pictures, milliseconds) in clips.items():
        first, last = len(frames), len(frames) + len(pictures) - 1
        tags += struct.pack("<HH12xB", first, last, 0) + string(name)
        frames += [(picture, milliseconds) for picture in pictures]
    layer = chunk(0x2004, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + string("Figure"))
    size, body = frames[0][0].image.size, b""
    for i, (picture, milliseconds) in enumerate(frames):
        pixels = zlib.compress(picture.image.tobytes())
        cel = struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 2, *size) + pixels
        chunks = ([layer, chunk(0x2018, tags)] if i == 0 else []) + [chunk(0x2005, cel)]
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI",
                            len(data) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks)) + data
    header = struct.pack("<I5HIH", 128 + len(body), 0xA5E0, len(frames), *size, 32, 1, 100)
    path.write_bytes(header.ljust(128, b"\0") + body)
