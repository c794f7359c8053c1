"""Writes tilesets and maps as Tiled does."""

import xml.etree.ElementTree as ET
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from paint import Canvas, Rect, sheet

Properties = Mapping[str, str | int | bool]


def child(parent: ET.Element, tag: str, **attributes: object) -> ET.Element:
    return ET.SubElement(parent, tag, {k: str(v) for k, v in attributes.items() if v != ""})


def add_properties(parent: ET.Element, properties: Properties) -> None:
    if properties:
        holder = child(parent, "properties")
        for name, value in properties.items():
            kind = "" if isinstance(value, str) else type(value).__name__
            child(holder, "property", name=name, type=kind,
                  value=str(value).lower() if kind else value)


def write(root: ET.Element, path: Path) -> None:
    ET.indent(root, " ")
    path.write_bytes(ET.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


class Tileset:
    """Tiles of one size, which are looked up by keys of the script's own."""

    def __init__(self, name: str, columns: int, drop: int = 0) -> None:
        """`drop` is how far the tiles reach below their cells."""
        self.name, self.columns, self.drop = name, columns, drop
        self.pictures: list[Canvas] = []
        self.ids: dict[object, int] = {}
        self.details = ET.Element("details")
        self.wang_sets = ET.Element("wangsets")

    def add(self, key: object, *frames: Canvas, solid: Sequence[Rect] = (), kind: str = "",
            properties: Properties = {}, milliseconds: int = 260) -> int:
        first = self.ids[key] = len(self.pictures)
        self.pictures += frames
        if solid or kind or properties or len(frames) > 1:
            tile = child(self.details, "tile", id=first, type=kind)
            add_properties(tile, properties)
            if solid:
                group = child(tile, "objectgroup", draworder="index")
                for i, (x, y, width, height) in enumerate(solid):
                    child(group, "object", id=i + 1, x=x, y=y, width=width, height=height)
            if len(frames) > 1:
                animation = child(tile, "animation")
                for i in range(len(frames)):
                    child(animation, "frame", tileid=first + i, duration=milliseconds)
        return first

    def add_terrain(self, name: str, corners_by_id: Mapping[int, int]) -> None:
        """Lets Tiled's terrain brush paint with these tiles."""
        wang_set = child(self.wang_sets, "wangset", name=name, type="corner", tile=-1)
        child(wang_set, "wangcolor", name=name, color="#ff7700", tile=-1, probability=1)
        for tile, corners in corners_by_id.items():
            clockwise = ",".join(f"0,{corners >> bit & 1}" for bit in (1, 3, 2, 0))
            child(wang_set, "wangtile", tileid=tile, wangid=clockwise)

    def tile_count(self) -> int:
        return -(-len(self.pictures) // self.columns) * self.columns

    def save(self, folder: Path) -> None:
        picture, tile = sheet(self.pictures, self.columns), self.pictures[0]
        picture.save(folder / f"{self.name}.png")
        root = child(ET.Element("file"), "tileset", version="1.8", name=self.name,
                     tilewidth=tile.width, tileheight=tile.height, tilecount=self.tile_count(),
                     columns=self.columns)
        if self.drop:
            child(root, "tileoffset", x=0, y=self.drop)
        child(root, "image", source=f"{self.name}.png", width=picture.width, height=picture.height)
        root.extend([*self.details, *([self.wang_sets] if len(self.wang_sets) else [])])
        write(root, folder / f"{self.name}.tsx")


class Map:
    def __init__(self, width: int, height: int, tilesets: Sequence[Tileset],
                 properties: Properties = {}, **attributes: object) -> None:
        self.width, self.height = width, height
        defaults = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
        self.root = child(ET.Element("file"), "map", version="1.8", renderorder="right-down",
                          width=width, height=height, infinite=0, **(defaults | attributes))
        add_properties(self.root, properties)
        self.gids: dict[object, int] = {None: 0}
        self.layer_count = self.object_count = 0
        first = 1
        for tileset in tilesets:
            child(self.root, "tileset", firstgid=first, source=f"{tileset.name}.tsx")
            self.gids |= {key: first + tile for key, tile in tileset.ids.items()}
            first += tileset.tile_count()

    def add_layer(self, tag: str, name: str, properties: Properties,
                  **attributes: object) -> ET.Element:
        self.layer_count += 1
        layer = child(self.root, tag, id=self.layer_count, name=name, **attributes)
        add_properties(layer, properties)
        return layer

    def add_tiles(self, name: str, key_at: Callable[[int, int], object],
                  properties: Properties = {}) -> None:
        rows = [[self.gids[key_at(x, y)] for x in range(self.width)] for y in range(self.height)]
        if any(map(any, rows)):
            layer = self.add_layer("layer", name, properties, width=self.width, height=self.height)
            text = ",\n".join(",".join(map(str, row)) for row in rows)
            child(layer, "data", encoding="csv").text = f"\n{text}\n"

    def add_object(self, layer: ET.Element, properties: Properties = {},
                   **attributes: object) -> ET.Element:
        self.object_count += 1
        element = child(layer, "object", id=self.object_count, **attributes)
        add_properties(element, properties)
        return element

    def save(self, path: Path) -> None:
        self.root.set("nextlayerid", str(self.layer_count + 1))
        self.root.set("nextobjectid", str(self.object_count + 1))
        write(self.root, path)
