"""Figures for lesson 02, on segmentation metrics."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from lib.plots.style import BLUE, GREY, INK, ORANGE, RED, SKY, panels, picture

Masks = Mapping[str, np.ndarray]

# The four kinds of pixel differ in lightness as well as in hue.
_KINDS = {"TN": "white", "FP": ORANGE, "FN": "#004a75", "TP": "#d4d4d4"}
_MEANINGS = {"TP": "found (TP)", "FN": "missed (FN)", "FP": "invented (FP)"}
_PALETTE = (255 * to_rgba_array(list(_KINDS.values()))).astype(np.uint8)
_PIXELS = {"xlabel": "column (pixels)", "ylabel": "row (pixels)"}


def tiles(image: np.ndarray, side: int) -> np.ndarray:
    """A stack of the image's square tiles, in reading order."""
    return (
        image.reshape(-1, side, image.shape[1] // side, side).swapaxes(1, 2).reshape(-1, side, side)
    )


def close_up(mask: np.ndarray) -> np.ndarray:
    """One object in a frame of 36 × 56 pixels, with room to move to the right."""
    rows, columns = np.nonzero(mask)
    frame = np.zeros((36, 56), dtype=bool)
    frame[rows - int(rows.mean()) + 17, columns - int(columns.mean()) + 22] = True
    return frame


def three_faults() -> tuple[np.ndarray, Masks]:
    """A made-up scene, and three predictions that each get 16 pixels wrong."""
    scene = np.zeros((26, 26), dtype=bool)
    scene[2:18, 3:12] = scene[2:18, 13:22] = scene[20:24, 10:14] = True
    edge, merged, lost = scene.copy(), scene.copy(), scene.copy()
    edge[2:18, 22] = merged[2:18, 12] = True
    lost[20:] = False
    return scene, {"an edge is off": edge, "two are merged": merged, "one object is lost": lost}


def _overlay(axes: Axes, truth: np.ndarray, pred: np.ndarray, title: str) -> None:
    axes.imshow(_PALETTE[2 * truth + pred], interpolation="nearest")
    axes.set(title=title, xlabel=_PIXELS["xlabel"])
    axes.spines[:].set_visible(True)


def _key(figure: Figure) -> None:
    patches = [Patch(color=_KINDS[kind], label=label) for kind, label in _MEANINGS.items()]
    figure.legend(handles=patches, loc="lower center", ncols=3)


def _grid(axes: Axes, title: str) -> None:
    """Rule a small image into its pixels."""
    rows, columns = axes.images[0].get_size()
    axes.hlines(np.arange(rows + 1) - 0.5, -0.5, columns - 0.5, color=GREY, lw=0.8, clip_on=False)
    axes.vlines(np.arange(columns + 1) - 0.5, -0.5, rows - 0.5, color=GREY, lw=0.8, clip_on=False)
    axes.set(title=title, xticks=range(columns), yticks=range(rows), xlabel="column", ylabel="row")
    axes.tick_params(length=0)


def _small_mask(axes: Axes, mask: np.ndarray, title: str) -> None:
    axes.imshow(to_rgba_array(["white", SKY])[mask.astype(int)])
    _grid(axes, f"{title}: {mask.sum()} pixels")


@picture
def image_and_truth(image: np.ndarray, truth: np.ndarray) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=4.3)
    left.imshow(image, cmap="gray", vmax=140)
    left.set(title="The image", **_PIXELS)
    right.imshow(truth, cmap="gray")
    right.set(title="The ground truth: white is True", **_PIXELS)
    return figure, (
        "A microscope image of over a hundred grey oval nuclei on a dark background, beside a "
        "mask in which the same ovals are white on black."
    )


@picture
def thresholding(image: np.ndarray, mask: np.ndarray, level: int) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, width=6.4, height=2.9)
    left.imshow(image, cmap="gray", vmin=0)
    _grid(left, "Brightness")
    _small_mask(right, mask, f"At least {level}")
    for (row, column), value in np.ndenumerate(image):
        colour = INK if value > 45 else "white"
        left.text(column, row, str(value), ha="center", va="center", color=colour)
        right.text(column, row, str(mask[row, column]), ha="center", va="center", size=8)
    return figure, f"A grid of brightnesses, and a mask of the {mask.sum()} that reach {level}."


@picture
def four_kinds(truth: np.ndarray, pred: np.ndarray) -> tuple[Figure, str]:
    figure, (left, middle, right) = panels(3, height=2.7, gap=0.6, left=0.5)
    _small_mask(left, truth, "Truth")
    _small_mask(middle, pred, "Prediction")
    _overlay(right, truth, pred, "")
    _grid(right, "One over the other")
    for (row, column), code in np.ndenumerate(2 * truth + pred):
        kind = list(_KINDS)[code]
        colour = "white" if kind == "FN" else INK
        right.text(column, row, kind, ha="center", va="center", color=colour)
    return figure, (
        "A true mask of 7 pixels and a predicted mask of 5. Overlaid, they give 4 true positives, "
        "1 false positive, 3 false negatives and 12 true negatives."
    )


@picture
def errors(truth: np.ndarray, preds: Masks) -> tuple[Figure, str]:
    figure, row = panels(len(preds), height=4.6, bottom=0.85)
    for axes, (name, pred) in zip(row, preds.items(), strict=True):
        _overlay(axes, truth, pred, f"{name.capitalize()}: accuracy {np.mean(truth == pred):.2f}")
    row[0].set_ylabel(_PIXELS["ylabel"])
    _key(figure)
    return figure, (
        "Errors of two predictions. Level 50 finds most nuclei and misses the dim ones. The empty "
        "mask misses every nucleus, yet most of its pixels are right."
    )


@picture
def sweep(
    truth: np.ndarray,
    pred: np.ndarray,
    level: int,
    levels: Sequence[int],
    curves: Mapping[str, Sequence[float]],
) -> tuple[Figure, str]:
    figure, (left, right) = panels(2, height=4.2, bottom=0.85)
    _overlay(
        left, truth[::2, ::2], pred[::2, ::2], f"Level {level}"
    )  # All that the panel can show.
    left.images[0].set_extent((0, truth.shape[1], truth.shape[0], 0))
    left.set(ylabel=_PIXELS["ylabel"], xticks=[0, 256, 512], yticks=[0, 256, 512])
    place = levels.index(level)
    for (name, scores), line, colour in zip(curves.items(), ("--", "-"), (INK, RED), strict=True):
        right.plot(levels, scores, "o", ls=line, color=colour, markevery=[place], label=name)
    title = ", ".join(f"{name} {scores[place]:.2f}" for name, scores in curves.items())
    right.set(xlabel="level (brightness)", ylabel="score", ylim=(0, 1), title=title)
    right.set(xticks=[20, 70, 120], yticks=[0, 0.5, 1])
    right.legend(loc="lower left")
    _key(figure)
    return figure, f"The errors at level {level}, beside both scores at every level: {title}."


@picture
def intersection_and_union(truth: np.ndarray, pred: np.ndarray) -> tuple[Figure, str]:
    figure, row = panels(4, height=2.3, gap=0.3, left=0.5, sharey=True)
    votes = truth.astype(int) + pred
    shapes = {"Truth": truth, "Prediction": pred, "Intersection": votes == 2, "Union": votes > 0}
    for axes, (name, mask) in zip(row, shapes.items(), strict=True):
        _small_mask(axes, mask, name)
        axes.label_outer()
    return figure, "Masks of 7 and 5 pixels have an intersection of 4 pixels and a union of 8."


@picture
def dice_against_iou(scores: Sequence[tuple[float, float]]) -> tuple[Figure, str]:
    figure, axes = panels(width=4.6, height=4.4)
    grid = np.linspace(0, 1, 100)
    axes.plot(grid, 2 * grid / (1 + grid), color=BLUE, label="2 IoU / (1 + IoU)")
    axes.plot([0, 1], [0, 1], "--", color=GREY, lw=1, label="if the two were equal")
    axes.plot(*np.transpose(scores), "o", color=ORANGE, mec=INK, label="your scores")
    axes.set(xlabel="IoU", ylabel="Dice", title="Either score fixes the other", aspect="equal")
    axes.legend(loc="lower right")
    return figure, (
        "Dice against IoU. All the scores lie on one curve, which rises from 0 to 1 and bows above "
        "the diagonal."
    )


@picture
def shifted(truths: Masks, preds: Masks, scores: Sequence[float]) -> tuple[Figure, str]:
    figure, row = panels(2, height=3.5, bottom=0.85, gap=0.4, sharey=True)
    titles = [f"The {name} nucleus: Dice {s:.2f}" for name, s in zip(truths, scores, strict=True)]
    for axes, name, title in zip(row, truths, titles, strict=True):
        _overlay(axes, truths[name], preds[name], title)
        axes.set(xticks=[0, 25, 50], yticks=[0, 15, 30])
    row[0].set_ylabel(_PIXELS["ylabel"])
    _key(figure)
    return figure, f"Two nuclei, each under a moved copy of itself. {'. '.join(titles)}."


@picture
def tile_scores(
    truths: np.ndarray, scores: Sequence[float], mean: float, pooled: float
) -> tuple[Figure, str]:
    figure, axes = panels()
    axes.scatter(truths.sum(axis=(1, 2)), scores, color=BLUE, s=18, label="one tile")
    axes.axhline(pooled, color=INK, lw=1.2, label=f"pooled {pooled:.2f}")
    axes.axhline(mean, color=RED, ls="--", lw=1.2, label=f"per-image mean {mean:.2f}")
    axes.set(xlabel="true foreground in the tile (pixels)", ylabel="Dice", ylim=(0, 1))
    axes.set_title("Pooling listens most to the tiles on the right")
    axes.legend(loc="lower right")
    return figure, (
        "Each tile's Dice against its true area. The lowest scores belong to tiles with little "
        "foreground, and the pooled score lies above the per-image mean."
    )


@picture
def faults(truth: np.ndarray, preds: Masks) -> tuple[Figure, str]:
    figure, row = panels(len(preds), height=3.5, bottom=0.85, gap=0.3, sharey=True)
    for axes, (name, pred) in zip(row, preds.items(), strict=True):
        _overlay(axes, truth, pred, name.capitalize())
    row[0].set_ylabel(_PIXELS["ylabel"])
    _key(figure)
    return figure, f"Three predictions with the same number of wrong pixels: {'; '.join(preds)}."
