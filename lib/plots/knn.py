"""Figures for lesson 07, on k nearest neighbours."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from scipy.spatial.distance import pdist
from sklearn.neighbors import KNeighborsClassifier

from lib.plots.style import BLUE, COLOURS, GREY, INK, ORANGE, PALE, panels, picture, scatter_classes

_CULTIVARS = ["cultivar 0", "cultivar 1", "cultivar 2"]
_ACROSS, _UP = (10.8, 15.1), (0.0, 5.3)


def _wines(axes: Axes, X: np.ndarray, y: np.ndarray, names: Sequence[str] = _CULTIVARS) -> None:
    scatter_classes(axes, X, y, names, s=22, alpha=0.9)
    axes.set(xlabel="alcohol (% by volume)", ylabel="flavanoids (lab units)")
    axes.set(xlim=_ACROSS, ylim=_UP)


def _shade(axes: Axes, X: np.ndarray, y: np.ndarray, k: int) -> None:
    columns, rows = (110, 80) if k < 20 else (66, 48)  # A large k is slow, and has no fine detail.
    across, up = np.meshgrid(np.linspace(*_ACROSS, columns), np.linspace(*_UP, rows))
    model = KNeighborsClassifier(k, algorithm="brute").fit(X, y)
    classes = model.predict(np.column_stack([across.ravel(), up.ravel()])).reshape(up.shape)
    axes.imshow(
        classes,
        ListedColormap(COLOURS[:3]),
        vmin=0,
        vmax=2,
        alpha=0.22,
        extent=(*_ACROSS, *_UP),
        origin="lower",
        aspect="auto",
        interpolation="nearest",
    )


@picture
def cultivars(X: np.ndarray, y: np.ndarray, bottle: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels(height=3.9, width=6.8, right=1.7)
    _wines(axes, X, y)
    axes.scatter(*bottle.T, marker="*", s=170, color=INK, label="unlabelled bottle")
    axes.set_title(f"{len(X)} labelled wines, and one without a label")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure, (
        "Flavanoids against alcohol. Cultivar 0 is high in both, cultivar 1 is low in alcohol and "
        "cultivar 2 is low in flavanoids. An unlabelled bottle lies between cultivars 0 and 1."
    )


@picture
def widening_circles() -> tuple[Figure, str]:
    points = np.array([[4, 3], [3, 5], [1, 2], [6, 5], [7, 1]])
    figure, pair = panels(2, height=3.6, sharey=True, gap=0.4)
    titles = "k = 1: the one vote is for class 0", "k = 3: class 1 wins by two votes to one"
    for axes, radius, title in zip(pair, (1.5, 2.65), titles, strict=True):
        axes.add_patch(Circle((3, 3), radius, facecolor=PALE, edgecolor=GREY, ls="--", zorder=0))
        scatter_classes(
            axes, points, np.array([0, 1, 1, 0, 0]), ["class 0", "class 1"], s=70, alpha=1
        )
        axes.scatter(3, 3, marker="*", s=170, color=INK, label="new")
        for row, point in enumerate(points):
            # Each name keeps clear of the circle's edge.
            nudges = {0: (-6, -16), 1: (0, 7), 2: (21, -3) if radius > 2 else (0, -16)}
            offset = nudges.get(row, (0, -16))
            axes.annotate(f"row {row}", point, offset, textcoords="offset points", ha="center")
        axes.set(xlim=(0, 8.5), ylim=(0, 6), xlabel="feature 0", title=title, aspect="equal")
    pair[0].set_ylabel("feature 1")
    pair[0].legend(loc="center right", handletextpad=0, frameon=True)
    return figure, (
        "A small circle round the new point holds row 0, of class 0. A larger one also holds rows "
        "1 and 2, both of class 1."
    )


@picture
def regions(X: np.ndarray, y: np.ndarray, k: int) -> tuple[Figure, str]:
    figure, axes = panels(height=3.9, width=6.8, right=1.7)
    _shade(axes, X, y, k)
    _wines(axes, X, y)
    axes.set_title(f"What {k}-NN predicts for every possible wine")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure, f"The training wines, on a plane shaded by the cultivar that {k}-NN predicts."


@picture
def memorising(X: np.ndarray, y: np.ndarray, random_labels: np.ndarray) -> tuple[Figure, str]:
    figure, pair = panels(2, height=3.6)
    titles = "1-NN on the real labels", "1-NN on random labels"
    for axes, labels, title in zip(pair, (y, random_labels), titles, strict=True):
        _shade(axes, X, labels, 1)
        _wines(axes, X, labels)
        axes.set_title(title)
    return figure, (
        "With real labels, 1-NN makes three large regions and a few islands. With random labels "
        "it makes a patchwork. In both, every wine lies in a patch of its own colour."
    )


@picture
def folds(n: int, n_folds: int) -> tuple[Figure, str]:
    figure, axes = panels(height=2.3, width=6.6, left=0.85, right=1.4)
    rounds, rows = np.indices((n_folds, n))
    is_held = (rounds + n_folds - rows) % n_folds == 0
    axes.scatter(rows[~is_held], rounds[~is_held], s=90, color=BLUE, label="training")
    axes.scatter(rows[is_held], rounds[is_held], s=130, marker="s", c=ORANGE, label="validation")
    axes.set(xlabel="row", xticks=range(n), ylim=(n_folds - 0.5, -0.5))
    axes.set_yticks(range(n_folds), [f"round {fold}" for fold in range(n_folds)])
    axes.set_title(f"{n} rows dealt into {n_folds} folds")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), labelspacing=1.2)
    return figure, f"{n_folds} rounds of cross-validation. Each row is held out in exactly one."


@picture
def accuracy_curves(
    ks: Sequence[int], training: Sequence[float], by_fold: np.ndarray
) -> tuple[Figure, str]:
    figure, axes = panels(height=3.6, width=6.4)
    axes.plot(ks, training, "s--", color=ORANGE, label="on the training rows themselves")
    axes.plot(ks, by_fold.mean(axis=1), "o-", color=BLUE, label="cross-validated")
    band = by_fold.min(axis=1), by_fold.max(axis=1)
    axes.fill_between(ks, *band, color=BLUE, alpha=0.15, lw=0, label="worst fold to best fold")
    axes.set(xscale="log", xlabel="k (neighbours, on a log scale)", ylabel="accuracy")
    axes.set_xticks(ks, [str(k) for k in ks])
    axes.minorticks_off()
    axes.set_title("Training accuracy flatters k = 1")
    axes.legend(loc="lower left")
    return figure, (
        "Accuracy against k. Training accuracy starts at 1 and falls. Cross-validated accuracy "
        "starts lower, stays near 0.9 over a wide range of k, then collapses."
    )


@picture
def shares(X: np.ndarray, names: Sequence[str]) -> tuple[Figure, str]:
    figure, pair = panels(2, height=3.7, left=2.4, gap=0.4, right=0.3, sharey=True, sharex=True)
    tables = {"Raw": X, "Min-max scaled": X / np.ptp(X, axis=0)}
    for axes, (title, table) in zip(pair, tables.items(), strict=True):
        share = 100 * table.var(axis=0) / table.var(axis=0).sum()
        bars = axes.barh([name.replace("_", " ") for name in names], share, color=BLUE)
        axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=8)
        axes.set(xlabel="share of squared distance (%)", title=title, xlim=(0, 112))
    pair[0].invert_yaxis()
    return figure, (
        "Each feature's share of the squared distances between wines. Raw, proline has nearly "
        "all of it. Scaled, all 13 features have a share."
    )


@picture
def distances(X: np.ndarray, y: np.ndarray, accuracy: float) -> tuple[Figure, str]:
    gaps = pdist(X)
    gaps /= gaps.mean()
    is_same = pdist(y[:, None]) == 0
    figure, axes = panels(height=3.2, width=6.4)
    edges = np.linspace(0, 2, 101)
    same, different = (np.histogram(gaps[pairs], edges)[0] for pairs in (is_same, ~is_same))
    axes.stairs(same, edges, fill=True, color=BLUE, alpha=0.6, label="same cultivar")
    axes.stairs(different, edges, color=INK, lw=1.5, label="different cultivars")
    title = f"{X.shape[1]:,} features: 5-NN scores {accuracy:.2f}"
    axes.set(xlabel="distance between two wines ÷ mean distance", ylabel="pairs of wines")
    axes.set(title=title, xlim=(0, 2))
    axes.legend(loc="upper right")
    return figure, f"Histograms of distances within and between cultivars. {title}."


@picture
def two_ks(X: np.ndarray, y: np.ndarray, clusters: np.ndarray) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=3.6)
    # Numbered by size, so that the picture does not depend on K-means' own numbering.
    _wines(left, X, np.argsort(np.argsort(np.bincount(clusters)))[clusters], ["cluster"] * 5)
    left.set_title("K-means, K = 5: five groups, no labels used")
    _shade(right, X, y, 5)
    _wines(right, X, y)
    right.set_title("KNN, k = 5: three classes, five voters")
    return figure, (
        "The same wines twice. K-means divides them into five groups of its own making. KNN "
        "divides the plane among the three cultivars that it was given."
    )
