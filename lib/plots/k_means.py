"""Figures for lesson 05, on K-means."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from scipy.spatial.distance import pdist

from lib.checks.compare import renumbered
from lib.data import Table
from lib.plots.style import (
    BLUE,
    COLOURS,
    GREY,
    INK,
    MARKERS,
    ORANGE,
    panels,
    picture,
    scatter_classes,
)

Stage = tuple[np.ndarray, np.ndarray]  # Labels and centres.
_BILLS = {"xlabel": "bill length (z-score)", "ylabel": "bill depth (z-score)", "aspect": "equal"}
_PLANE = {"xlabel": "feature 1", "ylabel": "feature 2", "aspect": "equal"}


def six_blobs() -> np.ndarray:
    """150 simulated points in six round, well separated groups."""
    middles = [[0, 0], [10, 1], [21, 0], [1, 10], [11, 11], [20, 10]]
    return np.repeat(middles, 25, axis=0) + np.random.default_rng(0).normal(0, 0.7, (150, 2))


def awkward_shapes() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Simulated points, and the two groups that they were drawn from."""
    rng = np.random.default_rng(0)
    halves, uneven = np.repeat([0, 1], 100), np.repeat([0, 1], [180, 20])
    turn, noise = np.linspace(0, 4 * np.pi, 200), rng.normal(size=(200, 2))
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    stripes = np.column_stack([np.tile(np.linspace(-4, 4, 100), 2), 2.0 * halves - 1])
    disc = 3 * np.sqrt(rng.random((200, 1))) * circle[rng.permutation(200)]
    return {
        "Rings": (circle * (3.4 - 2.4 * halves[:, None]) + 0.15 * noise, halves),
        "Stripes": (stripes + 0.15 * noise, halves),
        "Wide and narrow": (
            np.where(uneven[:, None], 0.15 * noise + [3, 0], disc - [1, 0]),
            uneven,
        ),
    }


def stages(
    X: np.ndarray, centres: np.ndarray, assign: Callable[..., Any], update: Callable[..., Any]
) -> list[Stage]:
    """The labels and centres after each of seventeen steps taken with the reader's functions."""
    history = [(np.asarray(assign(X, centres)), centres)]
    for step in range(16):
        labels, centres = history[-1]
        if step % 2:
            history.append((np.asarray(assign(X, centres)), centres))
        else:
            history.append((labels, np.asarray(update(X, labels, centres))))
    return history


def score(X: np.ndarray, labels: Any) -> float:
    """The inertia of a finished clustering."""
    # By SciPy and from pairs of rows, because writing it from the centres is an exercise.
    clusters = (X[np.equal(labels, j)] for j in np.unique(labels))
    return float(sum(pdist(rows, "sqeuclidean").sum() / len(rows) for rows in clusters))


def _crosses(axes: Axes, centres: np.ndarray) -> None:
    x, y = centres.T
    axes.scatter(x, y, marker="X", s=110, color=INK, edgecolor="white", zorder=4)


def _clustering(axes: Axes, X: np.ndarray, labels: Any, **style: Any) -> None:
    labels = renumbered(np.asarray(labels))
    scatter_classes(axes, X, labels, **style)
    _crosses(axes, np.array([X[labels == j].mean(axis=0) for j in np.unique(labels)]))


@picture
def unlabelled(X: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels(width=5.2, height=4.0)
    axes.scatter(*X.T, color=GREY, s=16, lw=0)
    axes.set(**_BILLS, title="342 bills, and no species")
    return figure, "Bill depth against bill length, all in grey. There are about three clumps."


@picture
def squares(values: list[int], groupings: list[list[int]]) -> tuple[Figure, str]:
    figure, row = panels(len(groupings), height=2.6, left=0.2, gap=0.4)
    x, titles = np.array(values), []
    for axes, labels in zip(row, map(np.array, groupings), strict=True):
        for j in np.unique(labels):
            members, colour = x[labels == j], COLOURS[j]
            for value in members:
                gap = members.mean() - value
                axes.add_patch(Rectangle((value, 0), gap, abs(gap), fc=(colour, 0.25), ec=colour))
                if gap:
                    axes.text(value + gap / 2, abs(gap) + 0.12, f"{gap**2:g}", ha="center")
            axes.scatter(members, 0 * members, color=colour, marker=MARKERS[j], s=60, zorder=5)
            axes.scatter(members.mean(), -0.55, marker="X", s=90, color=INK, lw=0)
        titles.append(f"Total area {score(x[:, None], labels):g}")
        axes.set(xlim=(0, 13), ylim=(-1, 4.8), yticks=[], xticks=values, aspect="equal")
        axes.set(xlabel="value (a cross marks each centre)", title=titles[-1])
        axes.spines["left"].set_visible(False)
    return figure, (
        "Two clusterings of five values, with a square drawn on the gap from each value to its "
        f"centre. {'. '.join(titles)}."
    )


@picture
def territories(X: np.ndarray, labels: Any, centres: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels(width=5.2, height=4.0)
    scatter_classes(axes, X, np.asarray(labels))
    for a, b in combinations(centres, 2):
        line = (a + b) / 2 + np.outer(np.linspace(-5, 5, 2000), (b - a)[::-1] * [1, -1])
        gaps = [np.hypot(*(line - centre).T) for centre in centres]
        line[np.min(gaps, axis=0) < np.hypot(*(line - a).T) - 1e-9] = np.nan
        axes.plot(*line.T, color=INK, lw=1, ls="--")
    _crosses(axes, centres)
    axes.set(**_BILLS, xlim=(-2.5, 3.1), ylim=(-2.3, 2.4), title="Each centre has a territory")
    return figure, "Three centres divide the penguins into regions with straight borders."


@picture
def best_centre(values: list[int]) -> tuple[Figure, str]:
    figure, axes = panels(height=2.9)
    places, mean = np.linspace(min(values), max(values), 100), np.mean(values)
    axes.plot(places, sum((places - value) ** 2 for value in values), color=BLUE)
    axes.scatter(values, np.zeros(len(values)), color=BLUE, s=60, clip_on=False, zorder=3)
    lowest = len(values) * np.var(values)
    _crosses(axes, np.array([[mean, lowest]]))
    axes.text(mean, lowest + 7, f"{lowest:g} at the mean", ha="center")
    axes.set(xlabel="position of the centre", ylabel="sum of squared distances", ylim=(0, None))
    axes.set_title(f"Where to put the centre of {', '.join(map(str, values))}")
    return figure, f"The sum of squared distances is a U-shaped curve, lowest at {mean:g}."


@picture
def step(X: np.ndarray, history: list[Stage], W: list[float], number: int) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=3.7)
    labels, centres = history[number - 1]
    spokes = np.stack([X, centres[labels], np.full_like(X, np.nan)], axis=1).reshape(-1, 2)
    left.plot(*spokes.T, color="#cccccc", lw=0.5, zorder=0)
    scatter_classes(left, X, labels)
    _crosses(left, centres)
    title = f"Step {number}: {'assign' if number % 2 else 'update'}"
    if number % 2 and number > 1:
        changed = labels != history[number - 2][0]
        left.scatter(*X[changed].T, s=50, facecolor="none", edgecolor=INK, lw=0.8)
        title += f" (labels changed: {changed.sum()})"
    left.set(**_BILLS, xlim=(-2.5, 3.1), ylim=(-2.3, 2.4), title=title)
    right.plot(range(1, number + 1), W[:number], "o-", color=BLUE, ms=4)
    right.set(xlim=(0, len(W) + 1), ylim=(0, 1.07 * W[0]), xticks=range(1, len(W) + 1, 4))
    right.set(xlabel="step", ylabel="inertia W", title=f"W = {W[number - 1]:.1f}")
    return figure, f"Penguins joined to their centres. {title}. Inertia {W[number - 1]:.1f}."


@picture
def rectangle(corners: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels(height=2.5)
    axes.scatter(*corners.T, color=INK, s=60, zorder=3)
    axes.set(**_PLANE, xlim=(-0.5, 4.5), ylim=(-0.4, 1.4), yticks=[0, 1], title="Four points")
    axes.grid(lw=0.5)
    return figure, "The corners of a rectangle that is 4 wide and 1 high."


@picture
def two_endings(X: np.ndarray, runs: Sequence[Any]) -> tuple[Figure, str]:
    figure, pair = panels(2, height=3.0, sharey=True, gap=0.3)
    for axes, labels, name in zip(pair, runs, ("One start", "Another start"), strict=True):
        _clustering(axes, X, labels)
        axes.set(**_PLANE, title=f"{name}: W = {score(X, labels):.0f}")
    pair[1].set_ylabel("")
    return figure, (
        "Six blobs clustered twice. One run has a centre in each blob. The other has two centres "
        "in one blob, and one centre stranded between two blobs."
    )


@picture
def endings(inertias: Mapping[str, Any]) -> tuple[Figure, str]:
    figure, axes = panels(height=3.0)
    looks = zip(inertias.items(), (BLUE, ORANGE), MARKERS, strict=False)
    for (name, values), colour, marker in looks:
        ranks = np.arange(1, len(values) + 1)
        axes.plot(ranks, np.sort(values), marker, color=colour, ms=3, label=name)
    axes.set(xlabel="runs, from best to worst", ylabel="final inertia W")
    axes.set_title("The start decides where a run ends")
    axes.legend(loc="upper left", markerscale=2)
    return figure, (
        f"Final inertias in rising order, for: {', '.join(inertias)}. A level stretch of good "
        "runs is followed by a jump to much worse ones."
    )


@picture
def lottery(X: np.ndarray, centres: np.ndarray, chances: Any) -> tuple[Figure, str]:
    figure, axes = panels(height=3.7)
    chances = np.asarray(chances)
    axes.scatter(*X.T, s=3 + 4000 * chances, color=BLUE, alpha=0.5, lw=0)
    _crosses(axes, centres)
    is_taken = np.repeat(np.arange(6) < len(centres), 25)
    title = f"Chance of landing in a blob that has no centre: {chances[~is_taken].sum():.1%}"
    axes.set(**_PLANE, xlim=(-3, 24), ylim=(-3, 14), title=title)
    return figure, f"Six blobs, with each point's area showing its chance of being next. {title}."


@picture
def against_species(penguins: Table, clusterings: Mapping[str, Any]) -> tuple[Figure, str]:
    figure, row = panels(3, height=3.3, sharey=True, gap=0.2)
    X = penguins.X[:, [0, 3]]
    for axes, (title, labels) in zip(
        row, {"Species": penguins.y, **clusterings}.items(), strict=True
    ):
        mass = [X[labels == j, 1].mean() for j in np.unique(labels)]
        lightest_first = np.argsort(np.argsort(mass))[np.unique(labels, return_inverse=True)[1]]
        scatter_classes(axes, X, lightest_first, penguins.class_names, s=11)
        axes.set(xlabel="bill length (mm)", title=title)
    row[0].set_ylabel("body mass (g)")
    row[0].legend(loc="upper left", handletextpad=0, borderaxespad=0)
    return figure, (
        "Body mass against bill length, three times. Clusters of raw data are horizontal bands "
        "of mass. Clusters of z-scores resemble the species."
    )


@picture
def failures(
    shapes: Mapping[str, tuple[np.ndarray, np.ndarray]], found: Mapping[str, Any]
) -> tuple[Figure, str]:
    figure, grid = panels(3, 2, height=5.9, gap=0.5, sharex=True, sharey=True)
    for (top, bottom), (name, (X, truth)) in zip(grid.T, shapes.items(), strict=True):
        scatter_classes(top, X, truth, s=12)
        _clustering(bottom, X, found[name], s=12)
        for axes, labels, title in (top, truth, name), (bottom, found[name], "K-means"):
            axes.set(title=f"{title}: W = {score(X, labels):.0f}", aspect="equal")
            axes.set(xlim=(-4.5, 4.5), ylim=(-4.5, 4.5))
        bottom.set_xlabel("feature 1")
    for axes in grid[:, 0]:
        axes.set_ylabel("feature 2")
    return figure, (
        "Two rings, two stripes, and a wide group beside a narrow one. K-means cuts across the "
        "true groups each time, and its clustering has the lower inertia."
    )


@picture
def digit_centres(images: np.ndarray, centres: np.ndarray) -> tuple[Figure, str]:
    figure, pair = panels(1, 2, width=8.4, height=2.5, left=0.2, bottom=0.1, gap=0.4)
    titles = "Ten of the 1,797 images", "The ten centres that K-means finds"
    for axes, rows, title in zip(pair, (images, centres), titles, strict=True):
        tiles = [np.pad(row.reshape(8, 8), ((0, 0), (1, 1))) for row in rows]
        axes.imshow(np.hstack(tiles), cmap="gray_r")
        axes.set_title(title)
        axes.set_axis_off()
    return figure, "Ten handwritten digits, above ten centres that mostly look like blurred digits."
