"""Mirror images of queries and results. A mirror is a factor of 1 or -1 for each axis."""

MIRRORS = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_AS_THEY_ARE = ("size", "new_size", "anchor", "max_slope", "stick", "response")


def flipped(values, mirror):
    """Flips a point, a segment, or a list of either."""
    if isinstance(values, list):
        return [flipped(row, mirror) for row in values]
    return tuple(value * mirror[i % 2] for i, value in enumerate(values))


def flipped_box(box, mirror):
    x0, y0, x1, y1 = flipped(box, mirror)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _flipped_corner(corner, size, mirror):
    return tuple(c if m > 0 else -c - s for c, s, m in zip(corner, size, mirror, strict=True))


def mirrored_query(name, query, mirror):
    """An object with a size must have its anchor at the centre, where a mirror leaves it."""
    if name in ("ground_step", "slope_move"):
        query = {"up": (0, 1)} | query
    image = {}
    for argument, value in query.items():
        if argument in _AS_THEY_ARE:
            image[argument] = value
        elif argument in ("box", "other"):
            image[argument] = flipped_box(value, mirror)
        elif argument == "dx":
            image[argument] = value * mirror[0]
        else:
            image[argument] = flipped(value, mirror)
    if "size" in query:
        size, new_size = query["size"], query.get("new_size", query["size"])
        image["position"] = _flipped_corner(query["position"], size, mirror)
        if "delta" in query:  # Growth goes away from the min corner, which is now another corner.
            growth = new_size[0] - size[0], new_size[1] - size[1]
            image["delta"] = _flipped_corner(query["delta"], growth, mirror)
    return image


def mirrored_fields(fields, mirror, size=(0, 0)):
    flips = {
        "normal": flipped,
        "point": flipped,
        "box": flipped_box,
        "position": lambda corner, mirror: _flipped_corner(corner, size, mirror),
    }
    return {
        field: flips[field](value, mirror) if field in flips else value
        for field, value in fields.items()
    }
