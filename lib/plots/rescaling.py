"""Figures for lesson 03, on rescaling."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from lib.data import Table
from lib.plots.style import BLUE, GREY, INK, ORANGE, RED, panels, picture, scatter_classes

_BILL, _MASS = "bill length (mm)", "body mass (g)"


def nearest(X: np.ndarray) -> np.ndarray:
    """For each row, the index of the closest other row. A tie goes to the first."""
    squared = sum(np.subtract.outer(column, column) ** 2 for column in X.T)
    others = np.where(np.eye(len(X), dtype=bool), np.inf, squared)
    # The margin stops rounding error from deciding between equally close rows.
    return (others <= others.min(axis=1, keepdims=True) * (1 + 1e-9)).argmax(axis=1)


@picture
def species(X: np.ndarray, penguins: Table) -> tuple[Figure, str]:
    figure, axes = panels()
    scatter_classes(axes, X, penguins.y, penguins.class_names)
    axes.set(xlabel=_BILL, ylabel=_MASS, title="Each species has its own region")
    axes.legend(loc="upper left")
    return figure, (
        "Body mass against bill length for 342 penguins. Adelies are light with short bills, "
        "Chinstraps are light with long bills, and Gentoos are heavy."
    )


@picture
def neighbours(X: np.ndarray, penguins: Table, grams_per_unit: float) -> tuple[Figure, str]:
    partner = nearest(X / [1, grams_per_unit])
    agreement = np.mean(penguins.y[partner] == penguins.y)
    figure, axes = panels(height=3.8)
    breaks = np.full_like(X, np.nan)  # One line with gaps draws faster than 342 lines.
    axes.plot(*np.stack([X, X[partner], breaks], axis=1).reshape(-1, 2).T, color=INK, lw=0.8)
    scatter_classes(axes, X, penguins.y, penguins.class_names)
    title = f"Mass in units of {grams_per_unit:,g} g: {agreement:.0%} of neighbours share a species"
    axes.set(xlabel=_BILL, ylabel=_MASS, title=title)
    axes.legend(loc="upper left")
    return figure, f"Each penguin is joined by a line to its nearest neighbour. {title}."


@picture
def ruler(values: list[float]) -> tuple[Figure, str]:
    low, high = min(values), max(values)
    figure, axes = panels(height=1.7, left=1.2, right=0.3, top=0.1, bottom=0.1)
    for height in (0, 1):
        axes.plot([low, high], [height, height], color=GREY)
    for value in values:
        axes.plot([value, value], [0, 1], "o:", color=BLUE, lw=1)
        axes.text(value, 1.2, f"{value:g}", ha="center")
        axes.text(value, -0.45, f"{(value - low) / (high - low):g}", ha="center")
    axes.set(ylim=(-0.7, 1.7), xticks=[], yticks=[0, 1], yticklabels=["scaled", "mass (g)"])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure, "Two aligned rulers. The smallest mass lines up with 0 and the largest with 1."


@picture
def unit_square(X: np.ndarray, scaled: np.ndarray, penguins: Table) -> tuple[Figure, str]:
    figure, (before, after) = panels(2, height=4.0)
    scatter_classes(before, X, penguins.y, s=9)
    before.set(xlabel=_BILL, ylabel=_MASS, title="Before: 1 mm drawn as long as 1 g")
    before.set(xlim=(-1900, 2000), ylim=(2550, 6450), aspect="equal")
    scatter_classes(after, np.asarray(scaled), penguins.y, penguins.class_names)
    after.add_patch(Rectangle((0, 0), 1, 1, fill=False, color=GREY, ls="--"))
    after.set(xlabel="scaled bill length", ylabel="scaled body mass", aspect="equal")
    after.set_title("After: the unit square")
    after.legend(loc=(0.04, 0.72), handletextpad=0)
    return figure, (
        "With equal axes the raw penguins form one vertical line. After min-max scaling they "
        "span the unit square and the three species separate."
    )


@picture
def standardising(X: np.ndarray, Z: np.ndarray, penguins: Table) -> tuple[Figure, str]:
    figure, (before, after) = panels(2, height=4.0)
    for axes, points in (before, X), (after, np.asarray(Z)):
        scatter_classes(axes, points, penguins.y, penguins.class_names)
        axes.axvline(points[:, 0].mean(), color=GREY, lw=1)
        axes.axhline(points[:, 1].mean(), color=GREY, lw=1)
    before.set(xlabel=_BILL, ylabel=_MASS, title="The grey lines cross at the mean")
    before.legend(loc="upper left", handletextpad=0)
    after.add_patch(Circle((0, 0), 1, fill=False, color=INK, ls="--"))
    after.set(xlabel="bill length (z-score)", ylabel="body mass (z-score)", aspect="equal")
    after.set_title("Dashed: distance 1 from the mean")
    return figure, (
        "The penguins before and after standardising. The cloud keeps its shape, and its "
        "centre moves to the origin."
    )


@picture
def outlier_effect(scaled: Mapping[str, np.ndarray], fifth: float) -> tuple[Figure, str]:
    figure, axes = panels(height=2.6, left=1.0, width=6.6)
    labels = []
    for row, (name, column) in enumerate(scaled.items()):
        values = np.ravel(column)
        axes.scatter(values[:4], [row] * 4, color=BLUE, zorder=2)
        is_beyond = values[4] > 3
        axes.scatter(min(values[4], 3), row, color=RED, marker=">" if is_beyond else "D")
        axes.annotate(f"{values[4]:.3g}", (min(values[4], 3), row - 0.2), ha="center", color=RED)
        labels.append(f"{name}: 1 to 4 span {np.ptp(values[:4]):.3f}")
    axes.set(xlim=(-1.8, 3.3), ylim=(len(scaled) - 0.5, -0.6), xlabel="scaled value")
    axes.set_yticks(range(len(scaled)), list(scaled))
    axes.set_title(f"1, 2, 3 and 4 (circles) scaled together with {fifth:g}")
    axes.grid(axis="y", lw=0.5)
    return figure, f"Five values under each scaler. {'; '.join(labels)}."


@picture
def histograms(columns: Mapping[str, np.ndarray]) -> tuple[Figure, str]:
    figure, row = panels(len(columns), height=2.7, gap=0.35, sharey=True)
    for axes, (label, values) in zip(row, columns.items(), strict=True):
        axes.hist(np.ravel(values), bins=25, color=BLUE, histtype="stepfilled")
        axes.set_xlabel(label)
    row[0].set_ylabel("households")
    return figure, f"Histograms of 235 household incomes, shown as: {', '.join(columns)}."


@picture
def new_arrivals(train: np.ndarray, kept: np.ndarray, refitted: np.ndarray) -> tuple[Figure, str]:
    figure, pair = panels(2, height=3.8, sharex=True, sharey=True, gap=0.4)
    titles = "Scaled with the training numbers", "Scaled with their own numbers"
    for axes, new, title in zip(pair, (kept, refitted), titles, strict=True):
        axes.scatter(*np.transpose(train), color=GREY, s=10, alpha=0.5, lw=0, label="training")
        axes.scatter(*np.transpose(new), color=ORANGE, marker="s", edgecolor=INK, label="new")
        axes.set(xlabel="scaled bill length", title=title)
    pair[0].set_ylabel("scaled body mass")
    pair[0].legend(loc="upper left")
    return figure, (
        "Twelve new Gentoos land among the heavy training penguins when scaled with the training "
        "numbers, and are spread over the whole square when scaled with their own."
    )
