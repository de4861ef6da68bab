"""Figures for lesson 01, on classification metrics."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from scipy.stats import hmean

from lib.plots.style import BLUE, GREEN, GREY, INK, LINES, ORANGE, PALE, RED, panels, picture


class Reading(NamedTuple):
    """How a rule does at one threshold."""

    tp: int
    fp: int
    fn: int
    precision: float
    recall: float
    f1: float


def _radii(axes: Axes, radius: np.ndarray, is_malignant: np.ndarray, threshold: float) -> None:
    edges = np.arange(6.5, 29, 0.5)
    axes.axvspan(threshold, 29, color=PALE, lw=0, alpha=0.6)
    for rows, look in (
        (~is_malignant, {"fc": BLUE, "alpha": 0.5, "label": "benign"}),
        (is_malignant, {"fc": "none", "ec": RED, "hatch": "////", "lw": 1.5, "label": "malignant"}),
    ):
        heights = np.append(np.histogram(radius[rows], edges)[0], 0)
        axes.fill_between(edges, heights, step="post").set(**look)
    axes.axvline(threshold, color=INK, lw=1.2)
    axes.text(threshold + 0.4, 51, "flagged as malignant →", size=9)
    axes.set(xlim=(6, 29), ylim=(0, 56), xlabel="mean radius of nuclei", ylabel="tumours")
    axes.legend(loc="center right")


@picture
def rule(radius: np.ndarray, is_malignant: np.ndarray, threshold: float) -> tuple[Figure, str]:
    figure, axes = panels()
    _radii(axes, radius, is_malignant, threshold)
    axes.set_title("Malignant tumours have larger nuclei, but not always")
    return figure, (
        "Histograms of radius for benign and malignant tumours. They overlap between 11 and 18, "
        f"and a line at {threshold:g} cuts through the overlap."
    )


@picture
def baselines(results: Mapping[str, tuple[float, float]]) -> tuple[Figure, str]:
    figure, pair = panels(len(results), height=2.0, left=1.3, gap=0.4, sharey=True)
    for axes, (setting, scores) in zip(pair, results.items(), strict=True):
        bars = axes.barh(["radius rule", "always benign"], scores, color=[BLUE, GREY], height=0.6)
        axes.bar_label(bars, [f"{score:.1%}" for score in scores], padding=-42, color="white")
        axes.set(xlim=(0, 1), ylim=(1.5, -0.5), xlabel="accuracy", title=setting.capitalize())
    return figure, (
        "The radius rule is far more accurate than the dummy in the study, and slightly less "
        "accurate than the dummy in simulated screening."
    )


def _outcomes(axes: Axes, tp: int, fp: int, fn: int, tn: int) -> None:
    """A confusion matrix with a marker for each patient."""
    for name, count, x, y in ("TP", tp, 0, 0), ("FN", fn, 1, 0), ("FP", fp, 0, 1), ("TN", tn, 1, 1):
        axes.add_patch(Rectangle((x, y), 1, 1, fill=False, color=GREY))
        axes.text(x + 0.5, y + 0.3, f"{name} = {count}", ha="center", va="center")
        places = x + 0.5 + 0.19 * (np.arange(count) - (count - 1) / 2)
        colour, marker = (BLUE, "o") if y else (RED, "^")
        axes.scatter(places, [y + 0.65] * count, s=110, color=colour, marker=marker, zorder=3)
    axes.set(xlim=(-0.03, 2.03), ylim=(2.03, -0.03))
    axes.set_xticks([0.5, 1.5], ["predicted\nmalignant", "predicted\nbenign"])
    axes.set_yticks([0.5, 1.5], ["really\nmalignant", "really\nbenign"])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


@picture
def confusion(tp: int, fp: int, fn: int, tn: int) -> tuple[Figure, str]:
    figure, axes = panels(width=4.4, height=2.8, left=0.95)
    _outcomes(axes, tp, fp, fn, tn)
    for corner in (1, 0), (0, 1):
        axes.add_patch(Rectangle(corner, 1, 1, color=PALE, zorder=0))
    axes.set_title("The shaded cells are the mistakes")
    return figure, (
        f"A confusion matrix with a marker for each patient: {tp} true positives, {fp} false "
        f"positives, {fn} false negative and {tn} true negatives."
    )


@picture
def two_questions(tp: int, fp: int, fn: int, tn: int) -> tuple[Figure, str]:
    figure, pair = panels(2, height=2.8, left=0.95, gap=1.1)
    groups = {
        "Precision: out of all who were flagged": (1, 2),
        "Recall: out of all with cancer": (2, 1),
    }
    for axes, (title, size) in zip(pair, groups.items(), strict=True):
        _outcomes(axes, tp, fp, fn, tn)
        axes.add_patch(Rectangle((0, 0), *size, color=ORANGE, alpha=0.2, zorder=0))
        axes.add_patch(Rectangle((0, 0), *size, fill=False, color=INK, lw=2.5))
        axes.set_title(title)
    return figure, (
        "The confusion matrix twice. Precision looks at the column of patients who were flagged, "
        "and recall at the row of patients who have cancer. Both include the true positives."
    )


@picture
def means(precision: float) -> tuple[Figure, str]:
    recall = np.linspace(0.001, 1, 200)
    both = np.stack([np.full_like(recall, precision), recall])
    figure, axes = panels(height=3.6)
    axes.fill_between(recall, *both, color=PALE, lw=0, label="between P and R")
    axes.plot(recall, both.mean(axis=0), "--", color=GREEN, label="arithmetic mean")
    axes.plot(recall, hmean(both), color=BLUE, label="F1")
    faulty = 2 * both.prod(axis=0) * both.sum(axis=0)
    axes.plot(recall, faulty, ":", color=RED, label="faulty: 2PR(P + R)")
    axes.set(xlim=(0, 1), ylim=(0, 1.4), xlabel="recall R", ylabel="combined score")
    axes.set_title(f"With precision P fixed at {precision:g}, F1 falls to 0 as recall does")
    axes.legend(loc="upper left")
    return figure, (
        "Three ways to combine precision and recall. F1 starts at 0 and stays between the two. "
        "The arithmetic mean starts at half the precision. The faulty formula shoots past 1."
    )


@picture
def trade_off(
    radius: np.ndarray,
    is_malignant: np.ndarray,
    readings: Mapping[float, Reading],
    threshold: float,
) -> tuple[Figure, str]:
    now = readings[threshold]
    figure, (left, right) = panels(2, width_ratios=[3, 2], right=0.35)
    _radii(left, radius, is_malignant, threshold)
    counts = f"{now.tp:.0f} found, {now.fn:.0f} missed, {now.fp:.0f} false alarms"
    left.set_title(f"Threshold {threshold:g}: {counts}")
    points = np.array([(one.recall, one.precision) for one in readings.values()])
    right.plot(*points.T, ".-", color=GREY, lw=1)
    right.plot(now.recall, now.precision, "D", color=ORANGE, mec=INK, ms=9)
    scores = f"P {now.precision:.2f}, R {now.recall:.2f}, F1 {now.f1:.2f}"
    right.set(xlim=(0, 1.05), ylim=(0, 1.05), xlabel="recall R", ylabel="precision P", title=scores)
    return figure, f"The tumours cut at a radius of {threshold:g}: {counts}. {scores}."


@picture
def curves(named: Mapping[str, Sequence[np.ndarray]], share: float) -> tuple[Figure, str]:
    figure, axes = panels(height=3.8)
    for (name, (precisions, recalls, _)), line in zip(named.items(), LINES, strict=False):
        axes.plot(recalls, precisions, line, label=name, lw=1.5)
    axes.axhline(share, color=GREY, ls=":", label="pure noise")
    axes.set(xlim=(0, 1.02), ylim=(0, 1.05), xlabel="recall", ylabel="precision")
    axes.set_title("A better score bends towards the top right")
    axes.legend(loc="lower left")
    return figure, (
        "Precision against recall. The curve for radius stays near 1 until recall reaches about "
        f"0.7. The curve for texture is much lower. Both end at a precision of {share:.2f}."
    )


@picture
def tree(tp: int, fp: int, fn: int, tn: int) -> tuple[Figure, str]:
    figure, axes = panels(width=7.6, height=3.1, left=0.1, right=0.1, top=0.1, bottom=0.1)
    axes.set(xlim=(0, 4), ylim=(2.4, -0.3))
    axes.set_axis_off()

    def node(x: float, y: float, text: str, colour: str) -> None:
        box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": colour, "lw": 1.5}
        axes.text(x, y, text, ha="center", va="center", bbox=box)

    def branch(start: float, end: float, y: float, share: float) -> None:
        axes.plot([start, end], [y, y + 1], color=GREY, lw=1)
        side, shift = ("right", -0.1) if end < start else ("left", 0.1)
        axes.text((start + end) / 2 + shift, y + 0.48, f"× {share:g}", ha=side)

    total = tp + fp + fn + tn
    node(2, 0, f"{total:,} people", GREY)
    sides = [
        (1, "infected", RED, {"positive (TP)": tp, "negative (FN)": fn}),
        (3, "not infected", BLUE, {"positive (FP)": fp, "negative (TN)": tn}),
    ]
    for x, state, colour, leaves in sides:
        size = sum(leaves.values())
        branch(2, x, 0, size / total)
        node(x, 1, f"{size:,} {state}", colour)
        for end, (outcome, count) in zip((x - 0.5, x + 0.5), leaves.items(), strict=True):
            branch(x, end, 1, count / size)
            node(end, 2.05, f"{count:,} test\n{outcome}", colour)
    return figure, (
        f"A tree that splits {total:,} people. Of {tp + fn:,} infected, {tp:,} test positive and "
        f"{fn:,} negative. Of {fp + tn:,} not infected, {fp:,} test positive and {tn:,} negative."
    )


@picture
def prevalence(trust: Mapping[float, Sequence[float]], percent: float) -> tuple[Figure, str]:
    figure, axes = panels(height=3.6, width=6.6)
    places, values = np.log10(list(trust)), 100 * np.array(list(trust.values()))
    here, (precision, npv) = np.log10(percent), trust[percent]
    axes.plot([here, here], [100 * precision, 100 * npv], color=GREY, lw=1)
    axes.plot(places, values[:, 0], color=RED, label="a positive (precision)")
    axes.plot(places, values[:, 1], "--", color=BLUE, label="a negative (NPV)")
    axes.plot(here, 100 * precision, "^", color=RED, ms=9)
    axes.plot(here, 100 * npv, "o", color=BLUE, ms=8)
    ticks = [0.1, 0.3, 1, 3, 10, 30, 70]
    axes.set_xticks(np.log10(ticks), [f"{tick:g}" for tick in ticks])
    title = f"At {percent:g}%: {precision:.1%} of positives and {npv:.2%} of negatives are right"
    axes.set(ylim=(0, 105), ylabel="chance that the result is right (%)", title=title)
    axes.set_xlabel("prevalence (%), spaced so that equal steps are equal ratios")
    axes.legend(loc="lower right")
    return figure, f"As prevalence rises, precision rises and NPV falls. {title}."
