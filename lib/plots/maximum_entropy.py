"""Figures for lesson 10, on maximum entropy."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import stats

from lib.plots.style import BLUE, COLOURS, GREY, INK, LINES, ORANGE, PALE, SKY, panels, picture

Densities = Mapping[str, Any]  # SciPy distributions with their parameters set, by name.

_SPEED, _PER_SPEED = "wind speed (m/s)", "density (per m/s)"
_SPEED_EDGES = np.arange(21) / 2 - 0.05  # Between the recorded tenths, so each bar holds five.


def _days(axes: Axes, values: np.ndarray, edges: np.ndarray) -> None:
    heights = np.histogram(values, edges)[0] / len(values) / np.diff(edges)
    axes.stairs(heights, edges, fill=True, color=PALE, label="Seattle's days")


def _curves(axes: Axes, densities: Densities, low: float, high: float) -> None:
    x = np.linspace(low, high, 801)
    for (name, density), colour, line in zip(densities.items(), COLOURS, LINES, strict=False):
        axes.plot(x, density.pdf(x), color=colour, ls=line, label=name)
    axes.set(xlim=(low, high), ylim=(0, None))
    axes.legend(loc="upper right")


@picture
def candidates(mean: float, sigma: float) -> tuple[Figure, str]:
    x = np.linspace(0, 9, 901)
    z = (x - mean) / sigma
    shapes = {
        "Flat": stats.uniform.pdf(z, -(3**0.5), 12**0.5),
        "Two humps": (stats.norm.pdf(z, -0.96, 0.28) + stats.norm.pdf(z, 0.96, 0.28)) / 2,
        "A cliff and a slope": stats.expon.pdf(z, -1),
    }
    figure, row = panels(3, height=2.6, gap=0.35, sharey=True)
    for axes, (name, heights) in zip(row, shapes.items(), strict=True):
        axes.fill_between(x, heights / sigma, color=BLUE, lw=0)
        axes.axvline(mean, color=INK, ls=":", lw=1.2, label="mean")
        axes.set(xlabel=_SPEED, title=name, ylim=(0, 0.75))
    row[0].set_ylabel(_PER_SPEED)
    row[0].legend(loc="upper right")
    return figure, (
        "Three densities with the same mean and standard deviation: a flat block, two separate "
        "humps, and a sudden rise followed by a long slope."
    )


@picture
def surprise() -> tuple[Figure, str]:
    figure, (curve, *row) = panels(4, height=2.85, top=0.55, gap=0.65, width_ratios=[1.7, 1, 1, 1])
    p = np.linspace(0.02, 1, 200)
    curve.plot(p, -np.log(p), color=INK)
    for point in 0.25, 0.5, 1:
        curve.plot(point, -np.log(point), "o", color=INK)
        curve.text(point, 0.25 - np.log(point), f"{np.log(1 / point):.3g}")
    curve.set(xlabel="probability", ylabel="surprise", title="Rare is surprising", xlim=(0, 1.1))
    spinners = [0.9, 0.05, 0.05], [0.5, 0.25, 0.25], [1 / 3] * 3
    for axes, spinner in zip(row, spinners, strict=True):
        axes.bar(range(3), spinner, color=BLUE)
        axes.set(xlabel="outcome", ylabel="probability", xticks=range(3), yticks=[0, 0.5, 1])
        axes.set_title(f"Average surprise\n{stats.entropy(spinner):.2f}", fontsize=10)
    return figure, (
        "Surprise falls to 0 as probability rises to 1. Three spinners, from lopsided to even, "
        "have average surprises of 0.39, 1.04 and 1.10."
    )


@picture
def spinner() -> tuple[Figure, str]:
    def candidate(twos: Any) -> np.ndarray:
        return np.array([3 / 7 + twos, 4 / 7 - 2 * twos, twos])

    figure, (curve, *row) = panels(4, height=3.0, gap=0.65, width_ratios=[2.6, 1, 1, 1])
    twos = np.linspace(0, 2 / 7, 200)
    curve.plot(twos, stats.entropy(candidate(twos)), color=INK)
    curve.set(xlabel="probability of a 2", ylabel="entropy (nats)", ylim=(0.55, 1.03))
    curve.set(title="Every spinner with mean 4/7", xlim=(-0.035, 0.32))
    for sevenths, (axes, name) in enumerate(zip(row, "ABC", strict=True)):
        p, colour = candidate(sevenths / 7), ORANGE if name == "B" else BLUE
        curve.plot(p[2], stats.entropy(p), "o", color=colour)
        curve.text(p[2] + 0.012 * (sevenths - 1), stats.entropy(p) + 0.025, name, ha="center")
        bars = axes.bar(range(3), p, color=colour)
        axes.bar_label(bars, [f"{round(7 * one)}/7" if one else "0" for one in p], fontsize=9)
        axes.set(xlabel="outcome", ylabel="probability", xticks=range(3), ylim=(0, 0.8))
        axes.set_title("B: the winner" if name == "B" else name)
    return figure, (
        "Entropy against the probability of a 2 is an arch. At its top is the spinner with "
        "probabilities 4/7, 2/7 and 1/7. At each end, one outcome is impossible."
    )


@picture
def log_bound() -> tuple[Figure, str]:
    figure, axes = panels(width=4.8, height=2.8)
    t = np.linspace(0.1, 3, 200)
    axes.axhline(0, color=GREY, lw=0.6)
    axes.plot(t, t - 1, "--", color=ORANGE, label="the line t \N{MINUS SIGN} 1")
    axes.plot(t, np.log(t), color=BLUE, label="the curve ln t")
    axes.plot(1, 0, "o", color=INK)
    axes.set(xlabel="t", ylabel="value", title="The curve stays under the line", xlim=(0, 3))
    axes.legend(loc="lower right")
    return figure, "The curve ln t lies below the line t minus 1, and touches it at t = 1."


@picture
def bands(wind: np.ndarray, guess: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels(height=3.0)
    _days(axes, wind, np.arange(11))
    axes.plot(np.arange(10) + 0.5, guess, "o-", color=BLUE, label="your solver")
    axes.set(xlabel=_SPEED, ylabel="probability of the band", title="Knowing only the mean")
    axes.legend(loc="upper right")
    return figure, (
        "The solver's probabilities fall steadily from the calmest band. The real days are "
        "rarely in that band, and peak between 2 and 3 metres per second."
    )


@picture
def grids(widths: Sequence[float]) -> tuple[Figure, str]:
    figure, row = panels(len(widths), height=2.6, gap=0.35, sharey=True)
    titles = []
    for axes, width in zip(row, widths, strict=True):
        x = np.arange(width / 2, 4, width)
        heights = np.array([0.125, 0.5, 0.25, 0.125])[x.astype(int)]
        titles.append(f"Width {width:g}: H = {stats.entropy(heights):.2f}")
        axes.bar(x, heights, width, color=SKY, edgecolor=INK, lw=0.6)
        axes.set(xlabel="x", title=titles[-1], xticks=range(5))
    row[0].set_ylabel("density")
    return figure, f"One density cut into ever narrower cells. {'. '.join(titles)}."


@picture
def appearing(
    x: np.ndarray,
    heights: np.ndarray,
    h: float,
    S: np.ndarray,
    targets: np.ndarray,
    goal: np.ndarray,
    name: str,
    wind: np.ndarray,
) -> tuple[Figure, str]:
    labels = "x", "x²" if name == "normal" else "ln x"
    facts = zip(labels, np.average(S, axis=0, weights=heights), targets, strict=True)
    title = ",  ".join(f"E[{of}] = {now:.2f} (target {aim:.2f})" for of, now, aim in facts)
    figure, axes = panels()
    _days(axes, wind, _SPEED_EDGES)
    axes.plot(x, heights, color=ORANGE, lw=3.5, label=f"your solver: h = {h:.3f}")
    axes.plot(x, goal, "--", color=INK, lw=1.3, label=f"SciPy's {name}")
    axes.set(xlabel=_SPEED, ylabel=_PER_SPEED, title=title, ylim=(0, 0.38))
    axes.legend(loc="upper right")
    return figure, (
        f"The solver's density, with entropy {h:.3f}, beside the {name} density and the real "
        f"days. {title}."
    )


@picture
def rivals(densities: Densities, low: float, high: float, title: str) -> tuple[Figure, str]:
    figure, axes = panels(height=3.2)
    _curves(axes, densities, low, high)
    axes.set(xlabel="x", ylabel="density", title=title)
    return figure, (
        f"{title}: the logistic is a slightly taller bell than the normal, the Laplace has a "
        "sharp peak, and the uniform is a flat block."
    )


@picture
def two_contests(densities: Densities, x: np.ndarray, winner: np.ndarray) -> tuple[Figure, str]:
    figure, (first, second) = panels(2, height=3.2, gap=0.4, sharey=True)
    _curves(first, densities, 0, 8)
    first.set(xlabel="x", ylabel="density", title="Same E[x] and E[ln x]: the Gamma wins")
    second.plot(x, winner, "-.", color=INK, label="your solver")
    _curves(second, {"Gamma": densities["Gamma"]}, 0, 8)
    second.set(xlabel="x", title="Same mean and variance: it loses")
    return figure, (
        "Left: similar Gamma, Weibull and lognormal densities. Right: the same Gamma beside the "
        "solver's density, a bell that is cut off at zero."
    )


@picture
def fits(
    wind: np.ndarray, wind_fits: Densities, rain: np.ndarray, rain_fits: Densities
) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=3.4)
    _days(left, wind, _SPEED_EDGES)
    _curves(left, wind_fits, -2, 10)
    left.set(xlabel=_SPEED, ylabel=_PER_SPEED, title="Wind")
    _days(right, rain, np.arange(0, 58, 1.27) + 0.1)  # Five steps of the gauge in each bar.
    _curves(right, rain_fits, -12, 30)
    right.set(xlabel="rainfall (mm)", ylabel="density (per mm)", ylim=(0, 0.28))
    right.set_title("Rain on wet days, up to 30 mm")
    return figure, (
        "Three densities over histograms of wind and rain. The Gamma and the lognormal follow "
        "both. The normal misses the rain's peak near zero and spreads far below zero."
    )
