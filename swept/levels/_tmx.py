"""Tiled's XML, rewritten in the layout of Tiled's JSON so that one reader serves both.

Attribute values stay text; `Record` converts them. Unknown elements are passed over.
"""

from typing import Any
from xml.etree.ElementTree import Element

from swept.levels import _limits
from swept.levels._errors import LevelError, brief
from swept.levels._record import Record

Fields = dict[str, Any]

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}


def as_json(root: Element, budget: _limits.Budget) -> Record:
    """A map, tileset or template, with its root's tag as its "type"."""
    converter = _Converter(budget)
    convert = {"map": converter.map, "tileset": converter.tileset, "template": converter.template}
    if root.tag not in convert:
        raise LevelError(f"not a Tiled file: its root element is {brief(root.tag)}")
    return Record(convert[root.tag](root) | {"type": root.tag})


def object_types_as_json(root: Element) -> Record:
    """An object types file, with its list under its root's tag."""
    types = [
        child.attrib | {"properties": [_default(member) for member in child.findall("property")]}
        for child in root.findall("objecttype")
    ]
    return Record({root.tag: types})


def _default(member: Element) -> Fields:
    """The XML form cannot set the members of a class value, so they keep their own defaults."""
    value: object = {} if member.get("type") == "class" else member.get("default", "")
    return member.attrib | {"value": value}


class _Converter:
    def __init__(self, budget: _limits.Budget) -> None:
        self._budget = budget
        # The reader counts these against the real budget later. This separate count stops the
        # conversion early for a file that the reader would refuse.
        self._seen = _limits.Budget()

    def map(self, element: Element) -> Fields:
        tilesets = [
            self.tileset(child) for child in self._children(element, "tileset", _limits.PARTS)
        ]
        return self._fields(element) | {"tilesets": tilesets, "layers": self._layers(element, 0)}

    def tileset(self, element: Element) -> Fields:
        fields = self._fields(element)
        for tag in ("tileoffset", "grid"):
            if (child := element.find(tag)) is not None:
                fields[tag] = child.attrib
        fields["tiles"] = [
            self._tile(tile) for tile in self._children(element, "tile", _limits.THINGS)
        ]
        return fields

    def template(self, element: Element) -> Fields:
        fields = {}
        if (tileset := element.find("tileset")) is not None:
            fields["tileset"] = self.tileset(tileset)
        if (placed := element.find("object")) is not None:
            fields["object"] = self._object(placed)
        return fields

    def _tile(self, element: Element) -> Fields:
        fields = self._fields(element)
        if (image := element.find("image")) is not None:
            fields |= {"imagewidth": image.get("width"), "imageheight": image.get("height")}
        if (group := element.find("objectgroup")) is not None:
            fields["objectgroup"] = self._fields(group) | {"objects": self._objects(group)}
        return fields

    def _layers(self, parent: Element, depth: int) -> list[Fields]:
        _limits.NESTING.check(depth)
        children = [child for child in parent if child.tag in _LAYER_TYPES]
        self._seen.spend(_limits.PARTS, len(children))
        return [self._layer(child, depth) for child in children]

    def _layer(self, element: Element, depth: int) -> Fields:
        fields = self._fields(element) | {"type": _LAYER_TYPES[element.tag]}
        if element.tag == "group":
            fields["layers"] = self._layers(element, depth + 1)
        elif element.tag == "objectgroup":
            fields["objects"] = self._objects(element)
        elif (data := element.find("data")) is not None:
            encoding = data.get("encoding")
            fields |= {"encoding": encoding, "compression": data.get("compression")}
            if chunks := data.findall("chunk"):
                fields["chunks"] = [c.attrib | {"data": _gids(c, encoding)} for c in chunks]
            else:
                fields["data"] = _gids(data, encoding)
        return fields

    def _objects(self, group: Element) -> list[Fields]:
        return [self._object(child) for child in self._children(group, "object", _limits.THINGS)]

    def _object(self, element: Element) -> Fields:
        fields = self._fields(element)
        for child in element:
            if child.tag in ("ellipse", "capsule", "point"):
                fields[child.tag] = True
            elif child.tag == "text":
                fields["text"] = {"text": child.text or ""}
            elif child.tag in ("polygon", "polyline"):
                fields[child.tag] = self._points(child.get("points", ""))
        return fields

    def _points(self, text: str) -> list[Fields]:
        self._budget.spend(_limits.XML_ELEMENTS, text.count(","))
        points = []
        for pair in text.split(maxsplit=text.count(",")):
            x, comma, y = pair.partition(",")
            if not comma:
                raise LevelError(f"'points' must be x,y pairs, got {brief(text)}")
            points.append({"x": x, "y": y})
        return points

    def _fields(self, element: Element) -> Fields:
        return element.attrib | {"properties": self._properties(element, 0)}

    def _properties(self, owner: Element, depth: int) -> list[Fields]:
        return [
            self._property(element, depth)
            for group in owner.findall("properties")
            for element in self._children(group, "property", _limits.PROPERTIES)
        ]

    def _property(self, element: Element, depth: int) -> Fields:
        _limits.NESTING.check(depth)
        fields: Fields = dict(element.attrib)
        if fields.get("type") == "class":
            fields["members"] = self._properties(element, depth + 1)
        elif fields.get("type") == "list":
            items = self._children(element, "item", _limits.PROPERTIES)
            fields["value"] = [self._property(item, depth + 1) for item in items]
        else:  # Text of several lines is the element's content.
            fields.setdefault("value", element.text or "")
        return fields

    def _children(self, parent: Element, tag: str, limit: _limits.Limit) -> list[Element]:
        children = parent.findall(tag)
        self._seen.spend(limit, len(children))
        return children


def _gids(element: Element, encoding: str | None) -> str:
    """A layer's or chunk's cells as base64 or csv; one element per tile becomes csv."""
    if encoding:
        return (element.text or "").strip()
    return ",".join([tile.get("gid", "0") for tile in element.findall("tile")])
