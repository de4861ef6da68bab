"""Figures for lesson 09, on Gaussians and covariance."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.stats import norm

from lib.data import Table
from lib.plots.style import (
    BLUE,
    COLOURS,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    SKY,
    panels,
    picture,
    scatter_classes,
)

BILL_AXES = {"xlabel": "bill length (mm)", "ylabel": "bill depth (mm)"}
_DOTS: dict[str, Any] = {"s": 14, "alpha": 0.6, "lw": 0, "color": BLUE}


def ellipse(axes: Axes, mean: Any, cov: Any, radius: float, **style: Any) -> None:
    """Outline the points at a Mahalanobis distance of `radius`."""
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    outline = mean + circle @ np.linalg.cholesky(cov).T
    look: dict[str, Any] = {"color": INK, "lw": 1.2}
    axes.plot(*outline.T, **(look | style))


@picture
def areas(lengths: np.ndarray, low: int, high: int) -> tuple[Figure, str]:
    figure, (bars, curve) = panels(2, height=3.0, sharex=True, sharey=True, gap=0.4)
    edges = np.arange(38, 62, 2)
    heights, _ = np.histogram(lengths, edges, density=True)
    colours = [SKY if low <= edge < high else PALE for edge in edges[:-1]]
    bars.bar(edges[:-1], heights, 2, align="edge", color=colours, edgecolor=GREY)
    bars.set(xlabel="bill length (mm)", ylabel="density (per mm)")
    bars.set_title(f"Shaded: the share from {low} to {high} mm")
    bell = norm(lengths.mean(), lengths.std())
    x, inside = np.linspace(38, 60, 200), np.linspace(low, high, 60)
    curve.plot(x, bell.pdf(x), color=INK)
    curve.fill_between(inside, bell.pdf(inside), color=SKY)
    curve.set(xlabel="bill length (mm)", title="The same, under a smooth curve")
    return figure, (
        f"A histogram of Gentoo bill lengths beside a bell curve. In both, the area from {low} "
        f"to {high} mm is shaded, and is about two thirds of the whole."
    )


@picture
def signs(X: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels()
    deviations = X - X.mean(axis=0)
    agrees = deviations.prod(axis=1) > 0
    axes.scatter(*deviations[agrees].T, color=BLUE, marker="+", label=f"{agrees.sum()} positive")
    axes.scatter(*deviations[~agrees].T, color=RED, s=16, label=f"{(~agrees).sum()} negative")
    axes.axhline(0, color=GREY, lw=1)
    axes.axvline(0, color=GREY, lw=1)
    axes.set(xlabel="deviation of bill length (mm)", ylabel="deviation of bill depth (mm)")
    axes.set_title("The sign of each Gentoo's product")
    axes.legend(loc="lower right")
    return figure, "Most Gentoos lie above the mean on both features, or below it on both."


@picture
def bias(population: np.ndarray) -> tuple[Figure, str]:
    rng, sizes = np.random.default_rng(0), np.arange(2, 13)
    by_n = np.array([rng.choice(population, (20000, n)).var(axis=1).mean() for n in sizes])
    figure, axes = panels(height=3.0)
    axes.axhline(population.var(), color=GREY, lw=1, label="the population's variance")
    axes.plot(sizes, by_n * sizes / (sizes - 1), "o", color=BLUE, label="divided by n − 1")
    axes.plot(sizes, by_n, "^--", color=RED, label="divided by n")
    axes.set(xlabel="birds in each sample, n", ylabel="variance of bill length (mm²)", ylim=(0, 11))
    axes.set_title("The average over 20,000 simulated samples")
    axes.legend(loc="lower right")
    return figure, (
        "Dividing by n gives half the true variance with samples of two, and stays too low as "
        "they grow. Dividing by n minus 1 matches it at every size."
    )


@picture
def pooled(X: np.ndarray, penguins: Table) -> tuple[Figure, str]:
    def trend(axes: Axes, rows: np.ndarray) -> None:
        ends = np.array([rows[:, 0].min(), rows[:, 0].max()])
        axes.plot(ends, np.polyval(np.polyfit(rows[:, 0], rows[:, 1], 1), ends), color=INK)

    figure, (together, apart) = panels(2, sharex=True, sharey=True, gap=0.4)
    together.scatter(*X.T, **(_DOTS | {"color": GREY}))
    trend(together, X)
    together.set(title="The trend of all the birds", ylim=(11.5, 22), **BILL_AXES)
    scatter_classes(apart, X, penguins.y, penguins.class_names)
    for label in range(3):
        trend(apart, X[penguins.y == label])
    apart.set(title="The trend within each species", xlabel=BILL_AXES["xlabel"])
    apart.legend(loc="lower center", ncols=3, handletextpad=0)
    return figure, (
        "Bill depth against length. One line through all the birds falls, and the line through "
        "each species rises. Gentoos lie at the lower right, and Adelies at the upper left."
    )


@picture
def dependence() -> tuple[Figure, str]:
    rng = np.random.default_rng(0)
    x, other = rng.normal(size=(2, 300))
    clouds = {"Independent": other, "y = x²": x**2, "y = x or −x": x * rng.choice([-1, 1], 300)}
    figure, row = panels(3, height=2.8, gap=0.7)
    for axes, (title, y) in zip(row, clouds.items(), strict=True):
        axes.scatter(x, y, **_DOTS)
        axes.set(title=title, xlabel="x", ylabel="y")
    return figure, "Three clouds with no straight-line trend: a round blob, a U and a cross."


@picture
def shadows(X: np.ndarray, v: np.ndarray, variance: float) -> tuple[Figure, str]:
    deviations = X - X.mean(axis=0)
    feet = np.outer(deviations @ v, v)
    figure, axes = panels(width=7.0, height=3.8)
    rays = np.stack([deviations, feet, np.full_like(feet, np.nan)], axis=1).reshape(-1, 2)
    axes.plot(*rays.T, color=PALE, lw=0.7, zorder=0)
    axes.plot(*np.outer([-20, 20], v).T, color=INK, lw=0.8, zorder=1)
    axes.scatter(*deviations.T, label="birds", **_DOTS)
    axes.scatter(*feet.T, color=RED, marker="D", s=10, lw=0, label="shadows")
    title = f"Direction ({v[0]:.2f}, {v[1]:.2f}): variance {variance:.2f} mm²"
    axes.set(xlim=(-13, 13), ylim=(-6, 8.5), aspect="equal", title=title)
    axes.set(xlabel="deviation of bill length (mm)", ylabel="deviation of bill depth (mm)")
    axes.legend(loc="upper left", frameon=True)
    return figure, f"The Gentoos and their shadows on a line through the mean. {title}."


@picture
def own_axes(X: np.ndarray, values: np.ndarray, vectors: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels(width=8.4, height=2.8)
    mean = X.mean(axis=0)
    axes.scatter(*X.T, **(_DOTS | {"alpha": 0.35}))
    ellipse(axes, mean, np.cov(X.T), 1)
    for value, vector, colour in zip(values, vectors.T, (INK, RED), strict=True):
        reach = np.sqrt(value) * vector * np.sign(vector[1])
        label = f"√{value:.2f} = {np.sqrt(value):.2f} mm"
        axes.plot(*np.transpose([mean, mean + reach]), color=colour, lw=2.5, label=label)
    axes.set(aspect="equal", title="One standard deviation along each eigenvector", **BILL_AXES)
    axes.legend(loc="lower right")
    return figure, (
        "A long, slightly tilted ellipse over the Gentoos, with its two axes at right angles."
    )


@picture
def strangers(X: np.ndarray, birds: np.ndarray) -> tuple[Figure, str]:
    figure, axes = panels(width=8.4, height=3.1)
    axes.scatter(*X.T, **(_DOTS | {"alpha": 0.35}))
    for radius in (1, 2, 3):
        ellipse(axes, X.mean(axis=0), np.cov(X.T), radius, color=GREY)
    for name, bird in zip("AB", birds, strict=True):
        axes.plot(*np.transpose([X.mean(axis=0), bird]), color=INK, lw=1, ls="--")
        axes.scatter(*bird, color=ORANGE, marker="s", edgecolor=INK, zorder=3)
        axes.annotate(name, bird, (7, 3), textcoords="offset points", weight="bold")
    axes.set(aspect="equal", title="Mahalanobis distances of 1, 2 and 3", **BILL_AXES)
    return figure, (
        "Three nested ellipses over the Gentoos. Bird A is far along them, at the second. Bird B "
        "is nearer to the centre, but outside all three."
    )


@picture
def hill(density: Callable[[np.ndarray], Any], cov: np.ndarray) -> tuple[Figure, str]:
    x, y = np.meshgrid(np.linspace(-6, 6, 91), np.linspace(-4, 4, 61))
    heights = np.reshape(density(np.column_stack([x.ravel(), y.ravel()])), x.shape)
    figure, axes = panels(height=3.9)
    axes.imshow(
        heights,
        extent=(-6.07, 6.07, -4.07, 4.07),
        origin="lower",
        cmap="Blues",
        vmin=0,
        vmax=0.12,
        interpolation="bilinear",
    )
    for radius in (1, 2):
        ellipse(axes, 0, cov, radius, lw=0.8)
    low, high = np.linalg.eigvalsh(cov)
    title = f"Eigenvalues {low:.2f}, {high:.2f}; determinant {low * high:.2f}; "
    title += f"peak {heights.max():.3f}"
    axes.set(xlabel="feature 1", ylabel="feature 2", title=title)
    return figure, f"A Gaussian density from above, with contours at distances 1 and 2. {title}."


@picture
def sampling(*stages: np.ndarray) -> tuple[Figure, str]:
    figure, row = panels(3, height=3.1, gap=0.7)
    titles = "Round", "Stretched", "Turned and shifted"
    for axes, points, title in zip(row, stages, titles, strict=True):
        axes.scatter(*points.T, **(_DOTS | {"s": 6}))
        x, y = points.mean(axis=0)
        axes.set(xlim=(x - 11, x + 11), ylim=(y - 11, y + 11), aspect="equal", title=title)
        axes.set(xlabel="column 0", ylabel="column 1")
    row[-1].set(**BILL_AXES)
    return figure, (
        "300 simulated points as a round cloud, then as a tall thin one, and last as a long "
        "tilted one like the Gentoos."
    )


@picture
def whitening(X: np.ndarray, white: np.ndarray) -> tuple[Figure, str]:
    figure, pair = panels(2, height=3.7, width=7.4)
    clouds = {"Z-scores: still tilted": (X - X.mean(axis=0)) / X.std(axis=0), "Whitened": white}
    for axes, (title, points) in zip(pair, clouds.items(), strict=True):
        axes.scatter(*points.T, **_DOTS)
        ellipse(axes, 0, np.cov(points.T), 2)
        axes.set(xlim=(-4.5, 4.5), ylim=(-4.5, 4.5), aspect="equal", title=title)
    pair[0].set(xlabel="bill length (z-score)", ylabel="bill depth (z-score)")
    pair[1].set(xlabel="whitened column 0", ylabel="whitened column 1")
    return figure, "The Gentoos fill a tilted ellipse as z-scores, and a circle once whitened."


@picture
def one_or_three(X: np.ndarray, penguins: Table) -> tuple[Figure, str]:
    figure, (one, three) = panels(2, sharex=True, sharey=True, gap=0.4)
    one.scatter(*X.T, **(_DOTS | {"color": GREY}))
    one.scatter(*X.mean(axis=0), color=RED, marker="X", s=70)
    scatter_classes(three, X, penguins.y, penguins.class_names, alpha=0.5)
    for radius in (1, 2):
        ellipse(one, X.mean(axis=0), np.cov(X.T), radius)
        for label in range(3):
            rows = X[penguins.y == label]
            ellipse(three, rows.mean(axis=0), np.cov(rows.T), radius, color=COLOURS[label])
    one.set(title="One Gaussian, with its peak marked", ylim=(11.5, 22), **BILL_AXES)
    three.set(title="One for each species", xlabel=BILL_AXES["xlabel"])
    three.legend(loc="lower center", ncols=3, handletextpad=0)
    return figure, (
        "One Gaussian for all the bills peaks in the gap between the species. Three Gaussians "
        "follow the three clouds closely."
    )
