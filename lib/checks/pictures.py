"""Yours beside the expected one, drawn as SVG because a matplotlib figure takes too long."""

from base64 import b64encode

import numpy as np

from lib.checks.compare import renumbered

_SIDE = 150
_MOST_MARKS = 2500
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_SHAPES = "●▲■◆▼✚"


def masks(got: np.ndarray, expected: np.ndarray) -> str:
    """Two masks, with a cross on each of the student's pixels that differs."""
    if got.shape != expected.shape or not 0 < got.size <= _MOST_MARKS:
        return ""
    got, expected = np.atleast_2d(got != 0, expected)
    return _pair(_grid(got, got != expected), _grid(expected, np.zeros_like(expected)), "mask")


def clusters(points: np.ndarray, got: np.ndarray, expected: np.ndarray) -> str:
    """The points on their first two features, marked by each of two clusterings."""
    if got.shape != expected.shape or len(points) > _MOST_MARKS:
        return ""
    flat = np.column_stack([points, np.zeros(len(points))])[:, :2]
    centred = flat - (flat.min(axis=0) + flat.max(axis=0)) / 2
    places = _SIDE / 2 + centred * [1, -1] * (_SIDE - 30) / (np.ptp(flat, axis=0).max() or 1)
    return _pair(_scatter(places, got), _scatter(places, expected), "clustering")


def _grid(mask: np.ndarray, crossed: np.ndarray) -> str:
    size = min(30, _SIDE / max(mask.shape))
    marks = []
    for (row, column), is_set in np.ndenumerate(mask):
        x, y = column * size, row * size
        marks.append(
            f"<rect x='{x:.1f}' y='{y:.1f}' width='{size:.1f}' height='{size:.1f}' "
            f"fill='{_COLOURS[4] if is_set else 'white'}' stroke='#888'/>"
        )
        if crossed[row, column]:
            marks.append(_glyph(x + size / 2, y + size / 2, "×", "#a33b00", size))
    return _svg("".join(marks), size * mask.shape[1], size * mask.shape[0])


def _scatter(places: np.ndarray, labels: np.ndarray) -> str:
    styles = renumbered(labels) % len(_SHAPES)
    marks = "".join(
        _glyph(x, y, _SHAPES[style], _COLOURS[style], 14)
        for (x, y), style in zip(places, styles, strict=True)
    )
    frame = f"<rect width='{_SIDE}' height='{_SIDE}' fill='white' stroke='#888'/>"
    return _svg(frame + marks, _SIDE, _SIDE)


def _glyph(x: float, y: float, shape: str, colour: str, size: float) -> str:
    return (
        f"<text x='{x:.1f}' y='{y:.1f}' fill='{colour}' font-size='{size:.0f}' "
        f"text-anchor='middle' dominant-baseline='central'>{shape}</text>"
    )


def _svg(marks: str, width: float, height: float) -> str:
    size = f"width='{width:.0f}' height='{height:.0f}'"
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' {size}>{marks}</svg>"
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def _pair(yours: str, expected: str, noun: str) -> str:
    panels = "".join(
        f"<div>{caption}<br><img src='{image}' alt='{caption} {noun}'></div>"
        for caption, image in (("Your", yours), ("Expected", expected))
    )
    panels = panels.replace("<br>", f" {noun}<br>")
    return f"<div style='display:flex;gap:24px;margin-top:8px'>{panels}</div>"
