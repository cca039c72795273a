"""A figure that is quick to draw again and again, and a quick writer of GIFs."""

import io
from typing import Any

from matplotlib.animation import PillowWriter
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

_CAPTION_MARGIN = 0.05  # in inches
_GIF_COLORS = 128


class BlittedFigure(Figure):
    """One axes with no ticks. Its title and legend are drawn once, because text is slow."""

    def __init__(self, inches: tuple[float, float], dpi: float) -> None:
        super().__init__(inches, dpi, layout="none")  # type: ignore[arg-type]
        _OffscreenCanvas(self)
        self.add_axes((0, 0, 1, 1)).set_axis_off()
        self._background: Any = None
        self._background_key: object = None

    def make_room_for_captions(self) -> None:
        """Grows the figure round the axes. A layout engine would draw each picture twice."""
        width, height = self.get_size_inches()
        drawn = self.get_tightbbox()
        below = _CAPTION_MARGIN + max(-drawn.y0, 0)
        total = below + max(drawn.y1, height) + _CAPTION_MARGIN
        self.set_size_inches(width, total)
        self.axes[0].set_position((0, below / total, 1, height / total))

    def draw(self, renderer: RendererBase) -> None:
        if not isinstance(renderer, RendererAgg):
            super().draw(renderer)
            return
        ax = self.axes[0]
        marks = [mark for mark in (*ax.collections, *ax.lines, *ax.patches) if mark.get_visible()]
        if (key := (renderer, self.get_facecolor())) != self._background_key:
            for mark in marks:
                mark.set_visible(False)
            super().draw(renderer)
            self._background, self._background_key = renderer.copy_from_bbox(self.bbox), key
            for mark in marks:
                mark.set_visible(True)
        renderer.restore_region(self._background)  # type: ignore[no-untyped-call]
        for mark in sorted(marks, key=Artist.get_zorder):
            mark.draw(renderer)


class _OffscreenCanvas(FigureCanvasAgg):
    def draw_idle(self, *args: Any, **options: Any) -> None:
        """An animation asks for this before it saves each picture, which draws the figure again."""


class GifWriter(PillowWriter):
    """All pictures take the last one's palette, so the file holds only what changes.

    With its legend and the whole path, that picture has every colour.
    """

    def setup(self, fig: Figure, outfile: Any, dpi: float | None = None) -> None:
        super().setup(fig, outfile, dpi)
        self._pictures: list[Image.Image] = []

    def grab_frame(self, **options: Any) -> None:
        pixels = io.BytesIO()
        self.fig.savefig(pixels, **options, format="rgba", dpi=self.dpi)
        self._pictures.append(
            Image.frombytes("RGBA", self.frame_size, pixels.getvalue()).convert("RGB")
        )

    def finish(self) -> None:
        palette = self._pictures[-1].quantize(_GIF_COLORS, Image.Quantize.FASTOCTREE)
        first, *rest = (
            each.quantize(palette=palette, dither=Image.Dither.NONE) for each in self._pictures
        )
        first.save(
            self.outfile, save_all=True, append_images=rest, duration=1000 / self.fps, loop=0
        )
