"""Figures for lesson 06, on choosing the number of clusters."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lib.checks.compare import renumbered
from lib.plots.style import (
    BLUE,
    COLOURS,
    GREY,
    INK,
    ORANGE,
    RED,
    panels,
    picture,
    scatter_classes,
)

Curve = Mapping[int, float]  # A score for each number of clusters.
_BILLS = {"xlabel": "bill length (z-score)", "ylabel": "bill depth (z-score)", "aspect": "equal"}
_C = "number of clusters, c"


def three_blobs(gap: float) -> np.ndarray:
    """Simulated blobs with a standard deviation of 1: two `gap` apart, and one far from both."""
    middles = np.array([[0, -gap / 2], [0, gap / 2], [20, 0]])
    return np.repeat(middles, 40, axis=0) + np.random.default_rng(0).normal(size=(120, 2))


def _clusters(axes: Axes, X: np.ndarray, labels: Any) -> None:
    labels = renumbered(np.asarray(labels))
    is_late = labels >= len(COLOURS)  # Past the palette's end, hollow marks tell clusters apart.
    scatter_classes(axes, X[~is_late], labels[~is_late])
    scatter_classes(axes, X[is_late], labels[is_late], facecolor="none", linewidths=0.8)


def _curve(axes: Axes, scores: Curve, name: str, ringed: int | None = None) -> None:
    axes.plot(list(scores), list(scores.values()), "o-", color=BLUE, ms=5)
    if ringed is not None:
        axes.plot(ringed, scores[ringed], "o", ms=13, mfc="none", mec=RED, mew=1.8)
    axes.margins(x=0.08)
    axes.set(xlabel=_C, ylabel=name, xticks=list(scores), ylim=(0, 1.12 * max(scores.values())))


def _peak(scores: Curve) -> int:
    return max(scores, key=lambda c: scores[c])


@picture
def elbow(X: np.ndarray, labels: np.ndarray, inertias: Curve, c: int) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=3.6)
    _clusters(left, X, labels)
    left.set(**_BILLS, title=f"K-means with c = {c}")
    _curve(right, inertias, "inertia W", c)
    title = f"W = {inertias[c]:.0f}"
    if c > 1:
        title += f", down by {inertias[c - 1] - inertias[c]:.0f}"
    right.set_title(title)
    return figure, f"The bills in {c} clusters, beside a falling curve of inertia. {title}."


@picture
def three_sums(X: np.ndarray, labels: np.ndarray) -> tuple[Figure, str]:
    figure, row = panels(3, height=3.1, sharey=True, gap=0.2)
    labels = renumbered(labels)
    centres = np.array([X[labels == j].mean(axis=0) for j in np.unique(labels)])
    own, middle = centres[labels], np.broadcast_to(X.mean(axis=0), X.shape)
    spokes = {"Total": (X, middle), "Within": (X, own), "Between": (own, middle)}
    for axes, (title, ends) in zip(row, spokes.items(), strict=True):
        is_between = title == "Between"
        lines = np.stack([*ends, np.full_like(X, np.nan)], axis=1).reshape(-1, 2)
        axes.plot(*lines.T, color=GREY, lw=3 if is_between else 0.3, zorder=0)
        scatter_classes(axes, X, labels, s=8, alpha=0.25 if is_between else 0.8)
        if title != "Total":
            axes.scatter(*centres.T, marker="X", s=100, color=INK, edgecolor="white")
        if title != "Within":
            axes.scatter(*middle[0], marker="*", s=220, color=INK, edgecolor="white")
        axes.set(xlabel=_BILLS["xlabel"], title=title, aspect="equal")
    row[0].set_ylabel(_BILLS["ylabel"])
    return figure, (
        "Total: lines from every penguin to the overall mean. Within: lines from every penguin "
        "to its cluster's centre. Between: lines from the centres to the overall mean."
    )


@picture
def shares(within: Curve, between: Curve) -> tuple[Figure, str]:
    figure, axes = panels(height=3.2, right=1.3)
    counts, lower = list(between), list(between.values())
    axes.bar(counts, lower, color=BLUE, label="between, B")
    upper = list(within.values())
    axes.bar(counts, upper, bottom=lower, fc="white", ec=ORANGE, hatch="///", label="within, W")
    axes.set(xlabel=_C, ylabel="sum of squares", xticks=counts, title="The total never changes")
    axes.legend(loc=(1.01, 0.6), reverse=True)
    return figure, "Stacked bars of equal height. As c grows, between rises and within shrinks."


@picture
def curves(scores: Mapping[str, Curve], name: str, ring: bool = True) -> tuple[Figure, str]:
    figure, _ = panels(len(scores), height=3.0, gap=0.6)
    for axes, (title, curve) in zip(figure.axes, scores.items(), strict=True):
        _curve(axes, curve, name if axes is figure.axes[0] else "", _peak(curve) if ring else None)
        axes.set_title(title)
    heights = "".join(
        f" {title}: highest at {_peak(one)}."
        if ring
        else f" {title}: {', '.join(f'{score:.0f}' for score in one.values())}."
        for title, one in scores.items()
    )
    return figure, f"Curves of {name} for 2 to 8 clusters.{heights}"


@picture
def one_silhouette() -> tuple[Figure, str]:
    figure, axes = panels(height=3.2)
    X = np.array([[2, 2], [0, 1], [0, 3], [1, 0], [6, 3], [7, 1.5], [7, 4], [11, 0], [12, 1.5]])
    labels = np.repeat([0, 1, 2], [4, 3, 2])
    for other in X[1:4]:
        axes.plot(*np.transpose([X[0], other]), color=BLUE, lw=1.2, zorder=0)
    for other in X[4:7]:
        axes.plot(*np.transpose([X[0], other]), color=ORANGE, lw=1.2, ls="--", zorder=0)
    scatter_classes(axes, X, labels, s=60, alpha=1)
    axes.scatter(*X[0], s=220, facecolor="none", edgecolor=INK)
    for x, words in (
        (1, "a: mean of\nsolid lines"),
        (6, "b: mean of\ndashed lines"),
        (11.3, "further away,\nso not used"),
    ):
        axes.text(x, -1.7, words, ha="center")
    axes.set(xlabel="feature 1", ylabel="feature 2", xlim=(-1, 13.5), ylim=(-2, 4.6))
    axes.set(aspect="equal", title="The silhouette of the ringed point")
    return figure, (
        "One point is joined by solid lines to the rest of its cluster, and by dashed lines to "
        "the nearest other cluster. A third cluster is further away."
    )


@picture
def silhouette_plot(X: np.ndarray, labels: np.ndarray, values: Any) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=3.7)
    labels, values = renumbered(labels), np.asarray(values)
    _clusters(left, X, labels)
    left.scatter(*X[values < 0.2].T, s=60, facecolor="none", edgecolor=INK, lw=0.8)
    left.set(**_BILLS, title="Ringed: silhouette below 0.2")
    start, middles = 0, []
    for j in np.unique(labels):
        ordered = np.sort(values[labels == j])
        right.fill_betweenx(start + np.arange(len(ordered)), ordered, color=COLOURS[j], lw=0)
        middles.append(start + len(ordered) / 2)
        start += len(ordered) + 10
    right.axvline(values.mean(), color=INK, ls="--", lw=1)
    right.set_yticks(middles, ["circles", "triangles", "squares"], rotation=90, va="center")
    right.set(xlabel="silhouette", xlim=(-0.1, 1), title="One bar for each bird; dashed: mean")
    return figure, (
        "Penguins with low silhouettes lie on the borders between clusters. Sorted bars show "
        "that most birds in each of the three clusters score well above 0."
    )


@picture
def gap_effect(X: np.ndarray, labels: np.ndarray, F: Curve, S: Curve) -> tuple[Figure, str]:
    figure, (left, middle, right) = panels(3, height=3.0, gap=0.85)
    _clusters(left, X, labels)
    left.set(xlabel="feature 1", ylabel="feature 2", xlim=(-4, 24), ylim=(-14, 14), aspect="equal")
    left.set_title("Pseudo-F's choice")
    for axes, scores, name in (middle, F, "pseudo-F"), (right, S, "mean silhouette"):
        _curve(axes, scores, name, _peak(scores))
        axes.set_title(f"Highest at c = {_peak(scores)}")
    right.set_ylim(0, 1.05)
    return figure, f"Three blobs. Pseudo-F chooses {_peak(F)} clusters, the silhouette {_peak(S)}."
