"""The few marks that every picture is made of, and its frame and legend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PolyCollection
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from swept._batches import Floats
from swept._plot._plot_data import Box

# The layers of a picture, from the back.
AREA, SHAPES, OBJECTS, PATHS, MARKS = range(1, 6)

_BOXES_PER_PATH = 2_000
_BOX_CODES = [Path.MOVETO, Path.LINETO, Path.LINETO, Path.LINETO, Path.CLOSEPOLY]
_LONGEST_NAME = 40
_LEGEND_INCHES_BELOW = 0.25
_LEGEND_COLUMN_INCHES = 1.3


def plain(name: str) -> str:
    """A name from a map as one short line that matplotlib will neither typeset nor hide."""
    line = "".join(c if c.isprintable() else " " for c in name)
    if len(line) > _LONGEST_NAME:
        line = line[: _LONGEST_NAME - 3] + "..."
    return (" " if line.startswith("_") else "") + line.replace("$", r"\$")


def corners(boxes: Floats) -> Floats:
    """Each box as a closed ring of five points."""
    return boxes[:, [0, 1, 2, 1, 2, 3, 0, 3, 0, 1]].reshape(-1, 5, 2)


class Canvas:
    """Axes to draw on. Each mark is one artist, however many things it shows.

    With a `region`, the view is that box, and what lies outside it need not be drawn.
    """

    def __init__(self, ax: Axes, region: Box | None) -> None:
        self.ax, self.region = ax, region

    def shows(self, box: Box) -> bool:
        left, top, right, bottom = self.region or box
        return box[0] <= right and left <= box[2] and box[1] <= bottom and top <= box[3]

    def boxes(self, boxes: Floats, label: str | None, **style: Any) -> None:
        """Many boxes share a path: a Python object for each would take most of the time."""
        if len(boxes) == 0:
            return
        chunks = np.split(corners(boxes), range(_BOXES_PER_PATH, len(boxes), _BOXES_PER_PATH))
        collection = PolyCollection([], label=label, joinstyle="miter", **style)
        codes: Any = [np.tile(_BOX_CODES, len(chunk)) for chunk in chunks]
        collection.set_verts_and_codes([chunk.reshape(-1, 2) for chunk in chunks], codes)
        self._add(collection, boxes)

    def polygons(self, rings: Sequence[Floats], label: str | None, **style: Any) -> None:
        if rings:
            self._add(PolyCollection(rings, label=label, **style), np.concatenate(rings))

    def outlines(self, paths: Sequence[Path], label: str | None, **style: Any) -> None:
        if paths:
            collection = PolyCollection([], label=label, **style)
            vertices = [np.asarray(path.vertices) for path in paths]
            codes: Any = [path.codes for path in paths]
            collection.set_verts_and_codes(vertices, codes)
            self._add(collection, np.concatenate(vertices))

    def segments(self, segments: Floats, label: str | None, **style: Any) -> None:
        if len(segments):
            lines = list(segments.reshape(-1, 2, 2))
            self._add(LineCollection(lines, label=label, **style), segments)

    def points(self, points: Floats, label: str | None, **style: Any) -> None:
        if len(points):
            usual: dict[str, Any] = {"marker": "o", "markersize": 5, "zorder": MARKS}
            self.ax.plot(*points.T, linestyle="none", label=label, **usual | style)

    def arrows(self, points: Floats, directions: Floats, label: str, color: str) -> None:
        """Arrows of one length on paper, whatever the scale. A zero direction has none."""
        shown = directions.any(axis=1)
        if not shown.any():
            return
        points, directions = points[shown], directions[shown]
        # With angles="xy", a direction is a step in data units, so it follows an inverted axis.
        inches = {"units": "inches", "scale_units": "inches", "scale": 3.5, "width": 0.02}
        style: dict[str, Any] = {"angles": "xy", "color": color, "zorder": MARKS, **inches}
        self.ax.quiver(*points.T, *directions.T, **style)
        self.ax.plot([], [], linestyle="none", marker="^", color=color, label=label)

    def title(self, name: str) -> None:
        if not self.ax.get_title():
            _keep_plain(self.ax.set_title(plain(name)))

    def finish(self, y_down: bool | None) -> None:
        """Set the view, and make the legend anew from all that the axes hold."""
        ax = self.ax
        ax.set_aspect("equal")
        ax.autoscale_view()
        if self.region is not None:
            ax.set(xlim=self.region[::2], ylim=self.region[1::2])
        if y_down is not None and y_down != ax.yaxis_inverted():
            ax.set_ylim(*ax.get_ylim()[::-1], auto=None)
        handles, labels = ax.get_legend_handles_labels()
        entries = {label: handles[labels.index(label)] for label in labels}
        if not entries:
            return
        # Below the axes it hides nothing, and matplotlib need not search the data for a place.
        inches = ax.get_position(original=True).width * ax.figure.bbox.width / ax.figure.dpi
        room_for_ticks = _LEGEND_INCHES_BELOW if ax.axison else 0
        below = ScaledTranslation(0, -room_for_ticks, ax.figure.dpi_scale_trans)
        legend = ax.legend(
            entries.values(),
            entries.keys(),
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=ax.transAxes + below,
            ncols=max(1, int(inches / _LEGEND_COLUMN_INCHES)),
            frameon=False,
            fontsize="small",
        )
        for text in legend.get_texts():
            _keep_plain(text)

    def _add(self, collection: Collection, coordinates: Floats) -> None:
        points = coordinates.reshape(-1, 2)
        self.ax.add_collection(collection, autolim=False)
        self.ax.update_datalim([points.min(axis=0), points.max(axis=0)])


def _keep_plain(text: Text) -> None:
    """Overrides the user's style, because the escapes of `plain` work only with these settings."""
    text.set_usetex(False)
    text.set_parse_math(True)
