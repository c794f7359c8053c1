"""Writes a project of one level as LDtk 1.5 does."""

import json
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from paint import Canvas

Json = dict[str, Any]
Cells = Mapping[tuple[int, int], int]
ANY = 1000001  # In a rule's pattern: any value but none.


def matches(wanted: int, value: int) -> bool:
    """Whether a cell fits one place of a rule's pattern. A negative number asks the opposite."""
    found = value != 0 if abs(wanted) == ANY else value == abs(wanted)
    return wanted == 0 or found == (wanted > 0)


def nothing(names: str) -> Json:
    return dict.fromkeys(names.split())


def each(value: object, names: str) -> Json:
    return dict.fromkeys(names.split(), value)


def lists(names: str) -> Json:
    return {name: [] for name in names.split()}


class Project:
    """Layers are added from the back to the front."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.last_uid = width, height, 0
        self.defs = lists("layers entities tilesets enums externalEnums levelFields")
        self.layers: list[Json] = []

    def uid(self) -> int:
        self.last_uid += 1
        return self.last_uid

    def iid(self) -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_OID, str(self.uid())))

    def add_tileset(self, path: Path, picture: Canvas, grid: int) -> Json:
        picture.save(path)
        tileset = {
            "__cWid": picture.width // grid, "__cHei": picture.height // grid,
            "identifier": path.stem.title(), "uid": self.uid(), "relPath": path.name,
            "pxWid": picture.width, "pxHei": picture.height, "tileGridSize": grid,
            **each(0, "spacing padding"), **lists("tags enumTags customData savedSelections"),
            **nothing("embedAtlas tagsSourceEnumUid cachedPixelData")}
        self.defs["tilesets"].append(tileset)
        return tileset

    def add_layer(self, name: str, kind: str, tileset: Json,
                  parallax: float = 0) -> tuple[Json, Json]:
        grid = tileset.get("tileGridSize", 16)
        definition = {
            "__type": kind, "identifier": name, "type": kind, "uid": self.uid(), "gridSize": grid,
            "parallaxFactorX": parallax, "tilesetDefUid": tileset.get("uid"),
            **each(0, "guideGridWid guideGridHei pxOffsetX pxOffsetY parallaxFactorY"),
            **each(0, "tilePivotX tilePivotY"), **each(1, "displayOpacity inactiveOpacity"),
            **each(True, "hideFieldsWhenInactive canSelectWhenInactive renderInWorldView"),
            **each(False, "hideInList parallaxScaling useAsyncRender"),
            **lists("requiredTags excludedTags uiFilterTags"),
            **lists("intGridValues intGridValuesGroups autoRuleGroups"),
            **nothing("doc uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid"),
            **nothing("biomeFieldUid")}
        instance = {
            "__identifier": name, "__type": kind,
            "__cWid": self.width // grid, "__cHei": self.height // grid,
            "__gridSize": grid, "__opacity": 1, "__tilesetDefUid": tileset.get("uid"),
            "__tilesetRelPath": tileset.get("relPath"), "iid": self.iid(),
            "layerDefUid": definition["uid"], "visible": True, "overrideTilesetUid": None,
            **each(0, "__pxTotalOffsetX __pxTotalOffsetY levelId pxOffsetX pxOffsetY seed"),
            **lists("optionalRules intGridCsv autoLayerTiles gridTiles entityInstances")}
        self.defs["layers"].insert(0, definition)
        self.layers.insert(0, instance)
        return definition, instance

    def tile(self, tileset: Json, cell: tuple[int, int], tile: int, *rule: int) -> Json:
        grid, columns = tileset["tileGridSize"], tileset["__cWid"]
        return {"px": [cell[0] * grid, cell[1] * grid],
                "src": [tile % columns * grid, tile // columns * grid],
                "f": 0, "t": tile, "d": [*rule, cell[1] * (self.width // grid) + cell[0]], "a": 1}

    def add_tiles(self, name: str, tileset: Json, cells: Cells, parallax: float = 0) -> None:
        _, layer = self.add_layer(name, "Tiles", tileset, parallax)
        layer["gridTiles"] = [self.tile(tileset, cell, tile) for cell, tile in cells.items()]

    def rule(self, tile: int, pattern: Sequence[int]) -> Json:
        return {
            "uid": self.uid(), "size": 3, "tileRectsIds": [[tile]], "checker": "None",
            "tileMode": "Single", "pattern": pattern,
            "perlinScale": 0.2, "perlinOctaves": 2, **each(True, "active breakOnMatch"),
            **each(False, "flipX flipY invalidated perlinActive"),
            **each(1, "alpha chance xModulo yModulo outOfBoundsValue"),
            **each(0, "xOffset yOffset tileXOffset tileYOffset tileRandomXMin tileRandomXMax"),
            **each(0, "tileRandomYMin tileRandomYMax pivotX pivotY perlinSeed")}

    def add_ground(self, tileset: Json, values: Sequence[Sequence[int]], slope: int) -> None:
        """An IntGrid of earth, uphill and downhill, with its rules and the tiles that they give.

        Tiles 0 to 15 are earth, with bits 1, 2, 4 and 8 for ground above, right, below and left.
        From `slope` on come uphill, downhill, and the earth under each.
        """
        definition, layer = self.add_layer("Ground", "IntGrid", tileset)
        rules = [self.rule(slope + i, [0, above, 0, 0, value, 0, 0, 0, 0])
                 for i, (above, value) in enumerate(((0, 2), (0, 3), (2, 1), (3, 1)))]
        for sides in range(16):
            up, right, down, left = (ANY if sides >> bit & 1 else -ANY for bit in range(4))
            rules.append(self.rule(sides, [0, up, 0, left, 1, right, 0, down, 0]))
        tileset["customData"] = [{"tileId": slope, "data": "collision_polygon=0,16 16,0 16,16"},
                                 {"tileId": slope + 1, "data": "collision_polygon=0,0 16,16 0,16"}]
        definition["intGridValues"] = [
            {"value": i + 1, "identifier": name, "color": color, "tile": None, "groupUid": 0}
            for i, (name, color) in enumerate(
                {"earth": "#99704C", "uphill": "#86C057", "downhill": "#519349"}.items())]
        definition["autoRuleGroups"] = [{
            "uid": self.uid(), "name": "Edges", "active": True, "rules": rules,
            "requiredBiomeValues": [], "biomeRequirementMode": 0,
            **each(False, "isOptional usesWizard"), **nothing("color icon")}]
        cells = {(x, y): value for y, row in enumerate(values) for x, value in enumerate(row)}
        layer["intGridCsv"] = list(cells.values())
        for x, y in (cell for cell, value in cells.items() if value):
            around = [cells.get((x + i % 3 - 1, y + i // 3 - 1), 1) for i in range(9)]
            rule = next(rule for rule in rules if all(map(matches, rule["pattern"], around)))
            layer["autoLayerTiles"].append(
                self.tile(tileset, (x, y), rule["tileRectsIds"][0][0], rule["uid"]))

    def add_entities(self, places: Mapping[str, Sequence[tuple[int, int]]],
                     sizes: Mapping[str, tuple[int, int]]) -> None:
        """Those that have no size given are of one cell."""
        _, layer = self.add_layer("Entities", "Entities", {})
        for name, cells in places.items():
            uid, size = self.uid(), dict(zip(("width", "height"), sizes.get(name, (16, 16))))
            self.defs["entities"].append({
                "identifier": name, "uid": uid, **size, "color": "#FBC552",
                "renderMode": "Rectangle", "tileRenderMode": "FitInside", "limitScope": "PerLevel",
                "limitBehavior": "MoveLastOne", "showName": True, "fillOpacity": 0.5,
                **each(1, "tileOpacity lineOpacity"), **each(0, "maxCount pivotX pivotY"),
                **lists("tags nineSliceBorders fieldDefs"),
                **each(False, "exportToToc allowOutOfBounds resizableX resizableY"),
                **each(False, "keepAspectRatio hollow"),
                **nothing("doc minWidth maxWidth minHeight maxHeight"),
                **nothing("tilesetId tileRect uiTileRect")})
            layer["entityInstances"] += [{
                "__identifier": name, "__grid": [x, y], "__pivot": [0, 0], "__tile": None,
                "__smartColor": "#FBC552", "iid": self.iid(), **size, "defUid": uid,
                "px": [x * 16, y * 16], "__worldX": x * 16, "__worldY": y * 16,
                **lists("__tags fieldInstances")} for x, y in cells]

    def save(self, path: Path) -> None:
        level = {
            "identifier": path.stem.title(), "iid": self.iid(), "pxWid": self.width,
            "pxHei": self.height, "useAutoIdentifier": False, "layerInstances": self.layers,
            **each(0, "uid worldX worldY worldDepth"), **each(0.5, "bgPivotX bgPivotY"),
            **each("#4F80B1", "__bgColor __smartColor"), **lists("fieldInstances __neighbours"),
            **nothing("bgColor bgRelPath bgPos __bgPos externalRelPath")}
        project = {
            "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"},
            "iid": self.iid(), "dummyWorldIid": self.iid(), "jsonVersion": "1.5.3",
            "appBuildId": 473702, "nextUid": self.uid(), "identifierStyle": "Capitalize",
            "worldLayout": "Free", "imageExportMode": "None", "levelNamePattern": "Level_%idx",
            "backupLimit": 10,
            **each(256, "worldGridWidth worldGridHeight defaultLevelWidth defaultLevelHeight"),
            **each(16, "defaultGridSize defaultEntityWidth defaultEntityHeight"),
            **each(0, "defaultPivotX defaultPivotY"),
            **each("#4F80B1", "bgColor defaultLevelBgColor"),
            **each(False, "externalLevels exportTiled simplifiedExport backupOnSave"),
            **each(True, "minifyJson exportLevelBg"),
            **nothing("pngFilePattern backupRelPath tutorialDesc"),
            **lists("toc customCommands flags worlds"), "defs": self.defs, "levels": [level]}
        path.write_text(json.dumps(project, separators=(",", ":")) + "\n")
