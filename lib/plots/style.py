"""The course's one look, and the way from a figure to a notebook output."""

import functools
import io
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, ParamSpec

import matplotlib as mpl
import numpy as np
from cycler import cycler
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, PINK, SKY, RED = COLOURS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
)
INK, GREY, PALE = "#222222", "#808080", "#e4e4e4"
MARKERS = ("o", "^", "s", "D", "v", "P")
LINES = ("-", "--", ":", "-.")

_LOOK: Any = {
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "font.size": 10,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.edgecolor": GREY,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
}

Arguments = ParamSpec("Arguments")


class Picture:
    """A finished figure with its alt text. A notebook shows it when it ends a cell."""

    def __init__(self, figure: Figure, alt: str) -> None:
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        file = io.BytesIO()
        Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB").save(
            file, "png", compress_level=3
        )
        self.png = file.getvalue()
        self.alt = alt

    def show(self, also: dict[str, Any] | None = None) -> None:
        """Display the image, or a richer form of it from `also` where that can be shown."""
        data = (also or {}) | {"image/png": self.png, "text/plain": self.alt}
        display(data, metadata={"image/png": {"alt": self.alt}}, raw=True)

    def _ipython_display_(self) -> None:
        self.show()
        # JupyterLab ignores an image's alt metadata, so screen readers get the words from here.
        display({"text/html": for_screen_readers(self.alt), "text/plain": ""}, raw=True)


def for_screen_readers(text: str) -> str:
    unseen = "height:1px;width:1px;overflow:hidden"
    return f"<div class='course-alt' style='{unseen}'>{escape(text)}</div>"


def picture(draw: Callable[Arguments, tuple[Figure, str]]) -> Callable[Arguments, Picture]:
    """Decorate a function that returns a figure and its alt text. Students' own plots keep
    matplotlib's settings, because the course's look is in force only during the call."""

    @functools.wraps(draw)
    def finished(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Picture:
        with mpl.rc_context(_LOOK):
            return Picture(*draw(*args, **kwargs))

    return finished


def panels(
    columns: int = 1,
    rows: int = 1,
    *,
    width: float | None = None,
    height: float = 3.4,
    left: float = 0.75,
    right: float = 0.2,
    top: float = 0.4,
    bottom: float = 0.55,
    gap: float = 0.8,
    **options: Any,
) -> tuple[Figure, Any]:
    """A figure and its axes. Sizes and margins are in inches.

    Margins are fixed because automatic layout draws everything twice, and makes the axes jump
    as a slider moves.
    """
    width = width or (6.0 if columns == 1 else 8.4)
    panel_width = (width - left - right - gap * (columns - 1)) / columns
    panel_height = (height - top - bottom - gap * (rows - 1)) / rows
    figure = Figure(figsize=(width, height))
    margins = {
        "left": left / width,
        "right": 1 - right / width,
        "top": 1 - top / height,
        "bottom": bottom / height,
        "wspace": gap / panel_width,
        "hspace": gap / panel_height,
    }
    axes = figure.subplots(rows, columns, gridspec_kw=margins, **options)
    for one in figure.axes:
        one.locator_params(nbins=6)
        one.set_title("", y=1.0)  # A fixed place spares matplotlib a slow search for one.
    return figure, axes


def scatter_classes(
    axes: Axes, X: np.ndarray, labels: np.ndarray, names: Sequence[str] | None = None, **style: Any
) -> None:
    """The first two columns of `X`, with a colour and a shape for each of the labels 0, 1, ..."""
    for label in np.unique(labels):
        look: dict[str, Any] = {
            "color": COLOURS[label % len(COLOURS)],
            "marker": MARKERS[label % len(MARKERS)],
            "label": names[label] if names else None,
            "s": 16,
            "alpha": 0.75,
            "linewidths": 0,
        }
        axes.scatter(X[labels == label, 0], X[labels == label, 1], **(look | style))
