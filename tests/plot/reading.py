"""Reading the pixels, the legend and the marks of a picture."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex

WHITE, SOLID, WITHIN_REACH = "#ffffff", "#4d5560", "#cfe5f7"


def colors_at(ax, *points):
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1]
    return [to_hex(pixels[int(y), int(x)] / 255) for x, y in ax.transData.transform(points)]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def marks(ax, label):
    return [p for line in ax.lines if line.get_label() == label for p in line.get_xydata().tolist()]
