"""Figures for lesson 00, on axes, broadcasting and masks."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from lib.data import Table
from lib.plots.style import GREY, INK, PALE, RED, panels, picture, scatter_classes

_GIVEN, _RESULT = "#cfe6f5", "#fae3b0"


def _sheet(width: float, height: float) -> tuple[Figure, Axes]:
    """A blank page, measured in cells from its top left corner."""
    margins = {"left": 0, "right": 0, "top": 0, "bottom": 0}
    figure, axes = panels(1, 1, width=width / 2, height=height / 2, **margins)
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return figure, axes


def _cells(
    axes: Axes, values: np.ndarray, x: float, y: float, fill: str, solid: np.ndarray | bool = True
) -> None:
    """Draw an array with its top left corner at (x, y). Cells that are not `solid` are dashed."""
    values = np.atleast_2d(values)
    for (row, column), is_solid in np.ndenumerate(np.broadcast_to(solid, values.shape)):
        face, line, ink = (fill, "-", INK) if is_solid else ("white", "--", GREY)
        axes.add_patch(Rectangle((x + column, y + row), 1, 1, fc=face, ec=GREY, ls=line))
        _write(axes, x + column + 0.5, y + row + 0.5, str(values[row, column]), ink)


def _write(axes: Axes, x: float, y: float, text: str, colour: str = INK, size: int = 10) -> None:
    axes.text(x, y, text, ha="center", va="center", color=colour, size=size)


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": INK})


@picture
def sums(T: np.ndarray) -> tuple[Figure, str]:
    n, d = T.shape
    figure, axes = _sheet(2 * d + 9.5, n + 4.2)
    for axis, x in enumerate((1.5, d + 5.5)):
        _write(axes, x + d / 2, 0.5, f"T.sum(axis={axis})", size=11)
        _cells(axes, T, x, 1.1, _GIVEN)
        _write(axes, x + d / 2, n + 3.7, f"shape {T.shape} becomes {T.sum(axis=axis).shape}")
    for column in range(d):
        _arrow(axes, (column + 2, n + 1.2), (column + 2, n + 2))
    _cells(axes, T.sum(axis=0), 1.5, n + 2.1, _RESULT)
    for row, total in enumerate(T.sum(axis=1)):
        _arrow(axes, (2 * d + 5.6, row + 1.6), (2 * d + 6.4, row + 1.6))
        _cells(axes, total, 2 * d + 6.5, row + 1.1, _RESULT)
    return figure, (
        "Summing along axis 0 runs down the rows and leaves one total for each column. Summing "
        "along axis 1 runs across the columns and leaves one total for each row."
    )


@picture
def broadcasting(T: np.ndarray, b: np.ndarray) -> tuple[Figure, str]:
    n, d = T.shape
    figure, axes = _sheet(3 * d + 5, 5.1)
    first, second, third = 0.5, d + 2.5, 2 * d + 4.5
    _cells(axes, T, first, 1.1, _GIVEN)
    _write(axes, first + d / 2, 0.5, f"T has shape {T.shape}")
    _write(axes, second + d / 2, 0.5, f"b has shape {b.shape}")
    _write(axes, second - 1, 1.1 + n / 2, "+", size=16)
    _write(axes, third - 1, 1.1 + n / 2, "=", size=16)
    rows, columns = np.atleast_2d(b).shape
    if rows in (1, n) and columns in (1, d):
        is_given = (np.arange(n)[:, None] < rows) & (np.arange(d) < columns)
        _cells(axes, np.broadcast_to(b, T.shape), second, 1.1, _GIVEN, is_given)
        _cells(axes, T + b, third, 1.1, _RESULT)
        _write(axes, third + d / 2, 0.5, f"T + b has shape {T.shape}")
        verdict = "The shapes fit. The dashed cells repeat the values of b."
    else:
        _cells(axes, b, second, 1.1, _GIVEN)
        _write(axes, third + d / 2, 1.1 + n / 2, "ValueError", RED, 12)
        ours, theirs = (n, rows) if columns in (1, d) else (d, columns)
        verdict = f"Lined up from the right, {ours} meets {theirs}: not equal, and neither is 1."
    _write(axes, second + d / 2, 4.6, verdict)
    return figure, f"Adding b of shape {b.shape} to T of shape {T.shape}. {verdict}"


@picture
def masking(values: np.ndarray, mask: np.ndarray, name: str, mask_name: str) -> tuple[Figure, str]:
    figure, axes = _sheet(len(values) + 4.5, 4.9)
    _cells(axes, values, 4, 0.3, _GIVEN)
    _cells(axes, mask, 4, 1.5, _GIVEN, mask)
    _cells(axes, values[mask], 4 + (~mask).sum() / 2, 3.6, _RESULT)
    for place, source in enumerate(np.flatnonzero(mask)):
        _arrow(axes, (source + 4.5, 2.55), (place + 4.5 + (~mask).sum() / 2, 3.55))
    for y, label in (0.8, name), (2, mask_name), (4.1, f"{name}[{mask_name}]"):
        axes.text(3.6, y, label, ha="right", va="center")
    return figure, (
        f"A mask under {len(values)} values. The {mask.sum()} above a True are kept, in order."
    )


@picture
def flipper_band(penguins: Table, low: float, high: float) -> tuple[Figure, str]:
    figure, axes = panels()
    axes.axvspan(low, high, color=PALE, lw=0, zorder=0)
    scatter_classes(axes, penguins.X[:, 2:], penguins.y, penguins.class_names)
    axes.set(xlabel="flipper length (mm)", ylabel="body mass (g)")
    axes.set_title(f"Shaded: flippers from {low:g} mm to {high:g} mm")
    axes.legend(loc="upper left")
    return figure, (
        "Body mass against flipper length. The shaded band holds almost every Gentoo, and a few "
        "birds of the other two species."
    )
