"""Figures for lesson 11, on EM and mixtures."""

from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from scipy.special import softmax
from scipy.stats import entropy, norm

from lib.data import Table
from lib.plots.gaussians import BILL_AXES, ellipse
from lib.plots.style import (
    BLUE,
    COLOURS,
    GREY,
    INK,
    LINES,
    MARKERS,
    PALE,
    RED,
    panels,
    picture,
    scatter_classes,
)

Numbers = Sequence[float]
_FLIPPER = "flipper length (mm)"
_RGB = np.array([to_rgb(colour) for colour in COLOURS[:3]])


def _bells(x: np.ndarray, weights: Numbers, means: Numbers, sigmas: Numbers) -> np.ndarray:
    return norm.pdf(x[:, None], means, sigmas) * weights


def _blended(axes: Axes, X: np.ndarray, R: np.ndarray, **style: Any) -> None:
    colours = np.clip(R @ _RGB, 0, 1)
    look: dict[str, Any] = {"s": 15, "lw": 0} | style
    for j in range(3):
        mine = R.argmax(axis=1) == j
        axes.scatter(X[mine, 0], X[mine, 1], c=colours[mine], marker=MARKERS[j], **look)


def _mixture(axes: Axes, X: np.ndarray, R: Any, means: Any, covs: Any) -> None:
    _blended(axes, X, np.asarray(R))
    for j, (mean, cov) in enumerate(zip(means, covs, strict=True)):
        ellipse(axes, mean, cov, 2, color=COLOURS[j], lw=1.6, ls=LINES[j])
    axes.plot(*np.transpose(means), "X", color=INK, ms=8, mec="white", mew=0.5)
    axes.set(xlim=(29, 61), ylim=(10.8, 23.2), **BILL_AXES)


@picture
def humps(x: np.ndarray, weights: Numbers, means: Numbers, sigmas: Numbers) -> tuple[Figure, str]:
    figure, axes = panels(width=6.8, height=3.2)
    axes.hist(x, np.arange(169.5, 236, 3), density=True, color=PALE, histtype="stepfilled")
    grid = np.linspace(165, 242, 200)
    parts = _bells(grid, weights, means, sigmas)
    axes.plot(grid, parts.sum(axis=1), color=INK, lw=1.2, label="their sum")
    for j, part in enumerate(parts.T):
        axes.plot(grid, part, ls=LINES[j + 1], lw=2.4, label=f"{weights[j]} × bell {j + 1}")
    axes.set(xlabel=_FLIPPER, ylabel="density (per mm)", title="Two weighted bells add up")
    handles = axes.get_lines()
    axes.legend(handles=[*handles[1:], handles[0]], loc="upper right")
    return figure, "A histogram of flippers with two humps, matched by the sum of two bell curves."


@picture
def shares(weights: Numbers, means: Numbers, sigmas: Numbers, at: float) -> tuple[Figure, str]:
    figure, (parts, shared) = panels(2, height=3.0, sharex=True)
    grid = np.linspace(170, 240, 200)
    bells = _bells(grid, weights, means, sigmas)
    for axes, curves in (parts, bells), (shared, softmax(np.log(bells), axis=1)):
        for j, curve in enumerate(curves.T):
            axes.plot(grid, curve, ls=LINES[j + 1], label=f"component {j + 1}")
            axes.plot(at, np.interp(at, grid, curve), MARKERS[j], color=COLOURS[j])
        axes.axvline(at, color=GREY, lw=0.8, zorder=0)
        axes.set_xlabel(_FLIPPER)
    parts.set(ylabel="weight × density (per mm)", title="Each component's part")
    shared.set(ylabel="responsibility", title="Its share of the total")
    shared.legend(loc="center left")
    return figure, (
        "Two weighted bells, and their responsibilities. The first component's falls smoothly "
        f"from 1 to 0 as the second's rises, and they cross just above {at} mm."
    )


@picture
def components(X: np.ndarray, fits: Mapping[str, Sequence[Any]]) -> tuple[Figure, str]:
    """A panel for each title, from its responsibilities, means and covariances."""
    figure, _ = panels(len(fits), height=3.6)
    for axes, (title, fit) in zip(figure.axes, fits.items(), strict=True):
        _mixture(axes, X, *fit)
        axes.set_title(title)
    return figure, f"Penguin bills under the ellipses of three components. {'. '.join(fits)}."


@picture
def progress(
    X: np.ndarray, R: Any, means: Any, covs: Any, history: np.ndarray, whole: np.ndarray
) -> tuple[Figure, str]:
    figure, (cloud, climb) = panels(2, height=3.6, gap=0.95, width_ratios=[3, 2])
    _mixture(cloud, X, R, means, covs)
    cloud.set_title(f"After round {len(history)}")
    climb.plot(np.arange(1, len(whole) + 1), whole, color=GREY)
    climb.plot(len(history), history[-1], "o", color=RED)
    climb.set(xlabel="round", ylabel="log-likelihood L", title=f"L = {history[-1]:.0f}")
    return figure, (
        f"Three ellipses over the bills after round {len(history)} of EM, beside a rising curve "
        f"of the log-likelihood, which has reached {history[-1]:.0f}."
    )


@picture
def floor(x: np.ndarray, weights: Numbers, means: Numbers, sigmas: Numbers) -> tuple[Figure, str]:
    R = softmax(np.log(_bells(x, weights, means, sigmas)), axis=1)
    grid = means[1] + np.linspace(-3, 27, 121)
    tables = [_bells(x, weights, [means[0], second], sigmas) for second in grid]
    L = np.array([np.log(table.sum(axis=1)).sum() for table in tables])
    below = np.array([np.sum(R * np.log(table)) for table in tables]) + entropy(R, axis=1).sum()
    old, new = np.abs(grid - means[1]).argmin(), below.argmax()
    figure, axes = panels(width=6.8, left=0.85)
    axes.plot(grid, L, color=INK, label="log-likelihood L")
    axes.plot(grid, below, color=BLUE, ls="--", label="the floor")
    axes.plot(grid[[new, new]], [below[new], L[new]], color=GREY, lw=1)
    notes = [
        ("E step: the floor touches L", grid[old], L[old], (10, -10)),
        ("M step: the top of the floor", grid[new], below[new], (-66, -31)),
        ("the new L", grid[new], L[new], (-58, 6)),
    ]
    for text, *place, offset in notes:
        axes.plot(*place, "o", color=RED)
        axes.annotate(text, (place[0], place[1]), offset, textcoords="offset points")
    axes.set(xlabel="mean of the second component (mm)", ylabel="log-likelihood")
    axes.set(title="Climbing the floor lifts L", ylim=(L[0], L.max() + 60))
    axes.legend(loc="upper left")
    return figure, (
        "The log-likelihood as a curve, with an arch beneath that touches it at the old mean. "
        "At the top of the arch both curves are higher than they were there."
    )


@picture
def borders(
    X: np.ndarray, share_out: Callable[[np.ndarray], np.ndarray], centres: np.ndarray, sigma: float
) -> tuple[Figure, str]:
    x, y = np.meshgrid(np.linspace(-3, 3, 84), np.linspace(-2.5, 2.5, 70))
    colours = share_out(np.column_stack([x.ravel(), y.ravel()])) @ _RGB
    figure, axes = panels(height=4.2)
    paler = np.clip(0.55 + 0.45 * colours, 0, 1).reshape(*x.shape, 3)
    paler = (255 * paler).astype(np.uint8)  # Bytes are resampled faster than floats.
    axes.imshow(paler, extent=(-3, 3, -2.5, 2.5), origin="lower", interpolation="bilinear")
    R = share_out(X)
    _blended(axes, X, R, edgecolor=INK, lw=0.3)
    axes.plot(*centres.T, "X", color=INK, ms=10, mec="white")
    title = f"σ = {sigma:g}: {np.mean(R.max(axis=1) > 0.99):.0%} of birds are over 0.99 in one"
    axes.set(xlabel="bill length (z-score)", ylabel="bill depth (z-score)")
    axes.set_title(f"{title} component")
    return figure, f"The plane coloured by responsibility, in three regions. {title} component."


@picture
def mistakes(X: np.ndarray, found: Mapping[str, np.ndarray], penguins: Table) -> tuple[Figure, str]:
    figure, pair = panels(2, height=3.6, sharex=True, sharey=True, gap=0.4)
    titles = []
    for axes, (name, labels) in zip(pair, found.items(), strict=True):
        renumbered = (np.array(order)[labels] for order in permutations(range(3)))
        is_wrong = min((guess != penguins.y for guess in renumbered), key=np.count_nonzero)
        scatter_classes(axes, X, penguins.y, penguins.class_names)
        axes.plot(*X[is_wrong].T, "o", ms=8, mfc="none", mec=INK, mew=0.9)
        titles.append(f"{name}: {is_wrong.sum()} misplaced (ringed)")
        axes.set(title=titles[-1], xlabel=BILL_AXES["xlabel"], ylim=(11.5, 22))
    pair[0].set_ylabel(BILL_AXES["ylabel"])
    pair[0].legend(loc="lower center", ncols=3, handletextpad=0)
    return (
        figure,
        f"Bills by species, and birds clustered with another species. {'. '.join(titles)}.",
    )
