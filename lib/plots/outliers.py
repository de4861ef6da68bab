"""Figures for lesson 04, on outliers."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from lib.data import Table
from lib.plots.style import BLUE, GREY, INK, PALE, RED, SKY, panels, picture, scatter_classes

_BIRDS = {"xlabel": "bill length (z-score)", "ylabel": "flipper length (z-score)"}
_SIMULATED = {"xlabel": "feature 1 (no unit)", "ylabel": "feature 2 (no unit)"}
_ARROW = {"arrowstyle": "->", "color": INK, "shrinkB": 8}
_CUT = 1.5  # scikit-learn's default.


def two_groups() -> np.ndarray:
    """Simulated points: a tight group, a loose group and, in the last row, a stray."""
    rng = np.random.default_rng(0)
    turn = np.arange(40) * np.pi * (3 - np.sqrt(5))  # A sunflower's spiral leaves no large gaps.
    disc = np.sqrt(np.arange(0.5, 40) / 40)[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
    tight, loose = disc + rng.normal(0, 0.06, size=(2, 40, 2))
    return np.vstack([0.5 * tight, 3.2 * loose + [6, 0], [[0, 1.3]]])


def _marked(axes: Axes, points: np.ndarray, is_flagged: np.ndarray) -> None:
    axes.plot(*points[~is_flagged].T, "o", color=BLUE, ms=4, mew=0, alpha=0.6, label="not flagged")
    axes.plot(*points[is_flagged].T, "x", color=RED, ms=7, mew=1.8, label="flagged")


@picture
def rules(
    x: np.ndarray, masks: Mapping[str, np.ndarray], label: str, title: str, top: float | None = None
) -> tuple[Figure, str]:
    figure, axes = panels(width=7.4, height=1.2 + 0.6 * len(masks), left=1.7)
    spread = np.random.default_rng(0).uniform(-0.25, 0.25, len(x))
    points = np.vstack([np.column_stack([x, row + spread]) for row in range(len(masks))])
    _marked(axes, points, np.concatenate(list(masks.values())))
    counts = [f"{name}: {np.sum(mask)} flagged" for name, mask in masks.items()]
    axes.set_yticks(range(len(masks)), counts)
    axes.set(xlabel=label, xlim=(0, top), ylim=(len(masks) - 0.5, -0.5))
    axes.set_title(f"{title} (crosses are flagged)")
    return figure, f"{title}, along an axis of {label}. {'; '.join(counts)}."


@picture
def odd_penguin(birds: np.ndarray, penguins: Table, odd: int) -> tuple[Figure, str]:
    figure, axes = panels(height=4.2)
    scatter_classes(axes, birds, penguins.y, penguins.class_names)
    axes.annotate(f"row {odd}", birds[odd], birds[odd] + [-0.9, -0.6], arrowprops=_ARROW)
    axes.set(title="Within 3 on both axes, and far from every other bird", **_BIRDS)
    axes.legend(loc="upper left")
    return figure, (
        "Flipper length against bill length. One Chinstrap, with a long bill and short flippers, "
        "sits alone in the lower right corner."
    )


@picture
def broadcasting(a: np.ndarray, b: np.ndarray) -> tuple[Figure, str]:
    figure, row = panels(3, height=2.2, left=0.2, bottom=0.15, gap=0.6)
    down, across = np.meshgrid(a, b, indexing="ij")
    rows, columns = np.indices(down.shape)
    tables = {
        "a[:, None], repeated across": (down, columns == 0),
        "b[None, :], repeated down": (across, rows == 0),
        "every difference": (down - across, rows >= 0),
    }
    for axes, (title, (values, is_stored)) in zip(row, tables.items(), strict=True):
        for (i, j), value in np.ndenumerate(values):
            colour, weight = (SKY, "bold") if is_stored[i, j] else (PALE, "normal")
            axes.fill_between([j - 0.47, j + 0.47], i - 0.47, i + 0.47, color=colour, lw=0)
            axes.text(j, i, f"{value}".replace("-", "−"), ha="center", va="center", weight=weight)
        axes.set(title=title, xlim=(-0.5, len(b) - 0.5), ylim=(len(a) - 0.5, -0.5))
        axes.set_axis_off()
    for axes, sign in zip(row, "−=", strict=False):
        axes.text(1.135, 0.5, sign, transform=axes.transAxes, ha="center", va="center", size=18)
    return figure, (
        "A column of three numbers is repeated across, and a row of four is repeated down. "
        "Subtracting gives a three by four table of every difference."
    )


@picture
def circles(birds: np.ndarray, radii: np.ndarray, chosen: Sequence[int]) -> tuple[Figure, str]:
    figure, axes = panels(height=4.6)
    axes.scatter(*birds.T, color=GREY, s=10, lw=0, alpha=0.7)
    looks = ("the loneliest bird", RED, "D"), ("a typical bird", BLUE, "s")
    for row, (label, colour, marker) in zip(chosen, looks, strict=True):
        axes.scatter(*birds[row], color=colour, marker=marker, s=16, label=label)
        axes.add_patch(Circle(birds[row], radii[row], fill=False, color=colour, lw=1.5))
    axes.set(title="Each circle just takes in five neighbours", aspect="equal", **_BIRDS)
    axes.legend(loc="lower left")
    return figure, "A typical penguin's circle is tiny, and the odd one's is many times as wide."


@picture
def scores(points: np.ndarray, values: np.ndarray, name: str, point_at: int) -> tuple[Figure, str]:
    figure, axes = panels(height=4.2)
    axes.scatter(*points.T, color=INK, s=4, lw=0)
    sizes = (24 * values / values.max()) ** 2
    axes.scatter(*points.T, s=sizes, facecolor="none", edgecolor=BLUE, lw=0.8)
    note = f"the stray: {values[point_at]:.1f}"
    arrow = _ARROW | {"shrinkB": 14}
    axes.annotate(note, points[point_at], points[point_at] + [-0.6, 1.3], arrowprops=arrow)
    title = f"A wider ring means a larger {name} (not to scale)"
    axes.set(title=title, aspect="equal", **_SIMULATED)
    axes.margins(0.08)
    rest = np.delete(values, point_at).max()
    return figure, (
        f"A tight group, a loose group and a stray, each point ringed according to its {name}. "
        f"The stray has {values[point_at]:.1f}, and the rest up to {rest:.1f}."
    )


@picture
def reach() -> tuple[Figure, str]:
    figure, axes = panels(width=7.0, height=3.6, left=0.2)
    axes.add_patch(Circle((1, 0), 2, facecolor="#eef6fb", edgecolor=BLUE, ls="--"))
    for name, place in {"A": 0, "B": 1, "C": 3, "D": 7}.items():
        axes.plot(place, 0, "o", color=BLUE if name == "B" else INK)
        axes.text(place + 0.1, 0.15, name)
    arrow = {"arrowstyle": "|-|,widthA=0.3,widthB=0.3", "color": RED, "shrinkA": 0, "shrinkB": 0}
    axes.plot(-1, 0, "o", color=INK, mfc="white")
    axes.annotate("", (-1, 0), (0, 0), arrowprops=_ARROW | {"shrinkA": 5, "shrinkB": 5})
    for start, height, text in (-1, -0.35, "A to B: raised to 2"), (7, -1, "D to B: stays at 6"):
        axes.annotate("", (1, height), (start, height), arrowprops=arrow)
        axes.text((start + 1) / 2 + 0.15, height - 0.35, text, ha="center", size=9)
    axes.text(1, 1.2, "B's 2-distance is 2", ha="center", color=BLUE)
    axes.set(xlim=(-1.5, 7.6), ylim=(-2.1, 2.1), yticks=[], xticks=range(-1, 8), aspect="equal")
    axes.set(xlabel="position", title="No reach to B is shorter than the radius of B's circle")
    axes.spines["left"].set_visible(False)
    return figure, (
        "Four points on a line, with a circle of radius 2 around B. A is inside it, so its reach "
        "to B is 2. D is outside, so its reach to B is the plain distance, 6."
    )


@picture
def households(rows: np.ndarray, factors: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels(height=3.8, left=0.85)
    _marked(axes, rows, factors > _CUT)
    richest = rows[:, 0].argmax()
    note = f"LOF {factors[richest]:.1f}"
    axes.annotate(note, rows[richest], rows[richest] - [800, 400], arrowprops=_ARROW)
    axes.set(xlabel="income (francs)", ylabel="food spending (francs)")
    axes.set_title("Engel's households, judged by five neighbours")
    axes.legend(loc="lower right")
    return figure, (
        "Food spending against income. Most flagged households lie at the edge of the cloud, "
        f"and the richest, far to the right, has {note}."
    )


@picture
def flagged(points: np.ndarray, is_flagged: np.ndarray, title: str) -> tuple[Figure, str]:
    figure, axes = panels(height=4.0)
    _marked(axes, points, is_flagged)
    axes.set(title=title, xlim=(-4.5, 7), aspect="equal", **_SIMULATED)
    axes.legend(loc="upper right", frameon=True)
    return figure, f"{title}, yet {is_flagged.sum()} of {len(points)} are flagged."


@picture
def clump(points: np.ndarray, factors: np.ndarray, k: int) -> tuple[Figure, str]:
    """The clump is the last six points."""
    figure, axes = panels(height=3.9)
    _marked(axes, points, factors > _CUT)
    six = factors[-6:]
    title = f"k = {k}: {np.sum(six > _CUT)} of the six flagged, mean LOF {six.mean():.1f}"
    axes.add_patch(Circle(points[-6:].mean(axis=0), 0.7, fill=False, color=GREY, ls="--"))
    axes.set(title=title, aspect="equal", **_SIMULATED)
    axes.legend(loc="lower right")
    return figure, f"A cloud of points, and a clump of six far from it. {title}."
