"""Pictures, on matplotlib. Only this module and `_plot_data` can be imported without it.

`_scene` sorts what the caller passed, `_canvas` owns the axes, the styles and the legend, and
`_shapes`, `_levels` and `_locks` draw on a canvas. `_animation` shows a run, with `_blitting`.
"""

import io
import warnings
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from swept._plot._plot_data import ReachPlotData, RunPlotData

__all__ = ["animate", "plot", "png_of"]


def plot(*things: object, ax: "Axes | None" = None, region: object = None) -> "Axes":
    """Draw `things` on `ax`, or on a new figure, and return the axes.

    A thing is a `World`, `Level`, `Ground` or `Reach`; a hit, step or move, or a batch of them; a
    level's object, a leak or a trap; a point, a path `(N, 2)`, a box or boxes `(N, 4)`; or a
    list of things. None, the result of a miss, draws nothing. Objects given beside a reach are
    marked as reached or missed. `region` is a box: only that part is drawn.
    """
    require_matplotlib()
    from matplotlib.axes import Axes

    from swept._plot._scene import Scene

    if not (ax is None or isinstance(ax, Axes)):
        raise TypeError(f"ax must be a matplotlib Axes, got {ax!r}")
    scene = Scene(things, region)
    if ax is not None:
        return scene.draw(ax)
    from matplotlib import pyplot

    return scene.fill(pyplot.figure())


def animate(reach: "ReachPlotData", run: "RunPlotData") -> "FuncAnimation":
    require_matplotlib()
    from swept._plot._animation import RunAnimation

    return RunAnimation(reach, run)


def png_of(thing: object) -> bytes | None:
    """The picture that a notebook shows, or None without matplotlib."""
    if not _has_matplotlib():
        return None
    file = io.BytesIO()
    save([thing], file, "png")
    return file.getvalue()


def save(things: list[object], file: Any, file_format: str) -> None:
    """Write a picture without pyplot, which would keep the figure and might want a display."""
    from swept._plot._scene import Scene

    figure = _bare_figure()
    Scene(things).fill(figure)
    with warnings.catch_warnings():  # A map's names may be in a script that the font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(file, format=file_format, bbox_inches="tight")


def file_formats() -> list[str]:
    require_matplotlib()
    return sorted(_bare_figure().canvas.get_supported_filetypes())


def require_matplotlib() -> None:
    if not _has_matplotlib():
        raise ModuleNotFoundError(
            "plotting needs matplotlib: pip install matplotlib",
            name="matplotlib",
        )


def _has_matplotlib() -> bool:
    try:
        return find_spec("matplotlib") is not None
    except ImportError:
        return False


def _bare_figure() -> "Figure":
    from matplotlib.figure import Figure

    return Figure()
