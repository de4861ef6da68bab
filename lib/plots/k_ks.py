"""Figures for lesson 08, the K-Ks project."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lib.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, panels, picture, scatter_classes

_SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
_LENGTH, _DEPTH = "bill length (mm)", "bill depth (mm)"


def _groups(axes: Axes, X: np.ndarray, groups: np.ndarray) -> None:
    """The leftmost group is A and the rest follow from the top down, however they are numbered."""
    _, inverse = np.unique(groups, return_inverse=True)
    across, up = (np.bincount(inverse, column) / np.bincount(inverse) for column in X.T)
    order = np.where(across == across.min(), -np.inf, -up).argsort()
    names = [f"group {chr(ord('A') + place)}" for place in range(len(order))]
    scatter_classes(axes, X, order.argsort()[inverse], names, s=22)


@picture
def unlabelled(train: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels()
    axes.scatter(*train.T, color=GREY, s=18, lw=0)
    axes.set(xlabel=_LENGTH, ylabel=_DEPTH, title=f"{len(train)} bills, and no labels")
    return figure, "Bill depth against bill length. The birds form three clouds that nearly touch."


@picture
def steps(names: Sequence[str], for_new_rows: Sequence[int]) -> tuple[Figure, str]:
    """The steps that training rows take, and under them those that new rows take too."""
    figure, axes = panels(width=8.4, height=1.9, left=0.1, right=0.1, top=0.1, bottom=0.1)
    last = len(names) - 1
    arrow = {"arrowstyle": "->", "color": INK, "shrinkA": 14, "shrinkB": 16}
    for height, label, colour in (1, "training\nrows", PALE), (0, "new\nrows", "#fbe3b0"):
        axes.plot([-0.62, last], [height] * 2, color=GREY, lw=1, zorder=0)
        axes.text(-0.68, height, label, ha="right", va="center")
        for place in range(len(names)) if height else for_new_rows:
            text = names[place] if height else "predict" if place == last else "rescale"
            box = {"boxstyle": "round,pad=0.4", "facecolor": colour, "edgecolor": GREY}
            axes.text(place, height, text, ha="center", va="center", bbox=box, fontsize=9)
    for place in for_new_rows:
        axes.annotate("", (place, 0), (place, 0.9), arrowprops=arrow)
    axes.set(xlim=(-1.35, last + 0.5), ylim=(-0.4, 1.45))
    axes.set_axis_off()
    listed = ", ".join(name.replace("\n", " ") for name in names)
    return figure, f"Training rows go through: {listed}. New rows join in only to be predicted."


@picture
def verdict(
    X: np.ndarray, groups: np.ndarray, species: np.ndarray, title: str
) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=3.5, sharex=True, sharey=True, gap=0.4)
    _groups(left, X, np.asarray(groups))
    scatter_classes(right, X, species, _SPECIES, s=22)
    left.set(xlabel=_LENGTH, ylabel=_DEPTH, title=title, ylim=(12.5, 23))
    right.set(xlabel=_LENGTH, title="Their real species")
    for axes in left, right:
        axes.legend(loc="upper center", ncols=3, handletextpad=0, columnspacing=0.8)
    return figure, f"The test birds by predicted group, beside their real species. {title}."


@picture
def slips(Z: np.ndarray, groups: np.ndarray, count: int, factor: float) -> tuple[Figure, str]:
    figure, axes = panels(height=3.6, width=7.0)
    _groups(axes, Z, np.asarray(groups))
    axes.scatter(*Z[:count].T, s=130, facecolor="none", edgecolor=RED, label="altered row")
    title = f"K-means after {count} lengths are multiplied by {factor:g}"
    axes.set(xlabel="bill length (z-score)", ylabel="bill depth (z-score)", title=title)
    axes.set(xlim=(-3, 11), ylim=(-2.6, 3.4), aspect="equal")
    axes.legend(loc="upper center", ncols=4, handletextpad=0.2)
    is_apart = not np.isin(groups[:count], groups[count:]).any()
    outcome = "have a group to themselves" if is_apart else "share a group with other birds"
    return figure, f"{title}. Those rows {outcome}."


@picture
def rulers(old: np.ndarray, new: np.ndarray) -> tuple[Figure, str]:
    figure, pair = panels(2, height=3.7, sharex=True, sharey=True, gap=0.4)
    titles = "Slips dropped, old ruler kept", "Slips dropped, ruler refitted"
    for axes, Z, title in zip(pair, (old, new), titles, strict=True):
        axes.scatter(*np.transpose(Z), color=BLUE, s=14, alpha=0.7, lw=0)
        axes.set(xlabel="scaled bill length", title=title, aspect="equal", xlim=(-3, 3))
    pair[0].set_ylabel("scaled bill depth")
    return figure, (
        "With the old ruler the remaining birds form a narrow vertical strip. With the refitted "
        "ruler they spread out into three clouds."
    )


@picture
def choices(sizes: Mapping[str, Sequence[int]], cs: Sequence[int]) -> tuple[Figure, str]:
    figure, row = panels(len(sizes), height=2.8, sharey=True, gap=0.4)
    for axes, (title, chosen) in zip(row, sizes.items(), strict=True):
        axes.bar_label(axes.bar(cs, [list(chosen).count(c) for c in cs], color=BLUE))
        axes.set(xlabel="number of clusters chosen", title=title, xticks=cs)
        axes.set(ylim=(0, 1.12 * len(chosen)), yticks=range(0, len(chosen) + 1, 5))
    row[0].set_ylabel("seasons")
    return figure, (
        "How often pseudo-F chooses each number of clusters. With the full table it settles on "
        "three, and with a small one its choices are scattered."
    )


@picture
def ablation(names: Sequence[str], scores: Mapping[str, np.ndarray]) -> tuple[Figure, str]:
    figure, row = panels(len(scores), height=3.3, left=1.7, gap=0.4, sharex=True, sharey=True)
    for axes, (title, table) in zip(row, scores.items(), strict=True):
        heights = np.arange(len(names)) + np.linspace(-0.2, 0.2, len(table))[:, None]
        axes.scatter(table, heights, color=BLUE, s=12, alpha=0.6, lw=0, label="one season")
        means = table.mean(axis=0)
        axes.scatter(means, range(len(names)), c=ORANGE, marker="D", edgecolor=INK, label="mean")
        axes.set(xlabel="accuracy on the test birds", title=title, xlim=(0.3, 1.02))
        axes.grid(axis="x", lw=0.5, color=PALE)
        axes.set_axisbelow(True)
    row[0].set_yticks(range(len(names)), names)
    row[0].invert_yaxis()
    row[0].legend(loc="lower left", handletextpad=0)
    return figure, (
        "Accuracy as steps are added. On clean tables it jumps at rescaling. On tables with slips "
        "it jumps only when the scaler is refitted."
    )
