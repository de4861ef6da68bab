"""The small real data sets that lessons load. README.md in this folder gives their credits."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Table:
    """Measurements `X` (a row per sample, a column per feature) and each row's class `y`."""

    X: np.ndarray
    y: np.ndarray
    feature_names: list[str]
    class_names: list[str]


def penguins() -> Table:
    """The 342 Palmer penguins that have all four measurements."""
    features = {
        "bill_length_mm": "bill length (mm)",
        "bill_depth_mm": "bill depth (mm)",
        "flipper_length_mm": "flipper length (mm)",
        "body_mass_g": "body mass (g)",
    }
    rows = [row for row in _rows("penguins.csv") if all(row[name] != "NA" for name in features)]
    species, y = np.unique([row["species"] for row in rows], return_inverse=True)
    X = np.column_stack([_column(rows, name) for name in features])
    return Table(X, y, list(features.values()), species.tolist())


def engel() -> tuple[np.ndarray, np.ndarray]:
    """Yearly income and food spending, in Belgian francs, of 235 households in 1857."""
    rows = _rows("engel.csv")
    return _column(rows, "income"), _column(rows, "foodexp")


def seattle() -> dict[str, np.ndarray]:
    """1,461 days of `precipitation` (mm), `temp_max` and `temp_min` (°C) and `wind` (m/s)."""
    rows = _rows("seattle-weather.csv")
    return {name: _column(rows, name) for name in ("precipitation", "temp_max", "temp_min", "wind")}


def nuclei() -> tuple[np.ndarray, np.ndarray]:
    """A 512 × 512 image and its labels: 0 for background, and a number for each nucleus."""
    image = np.array(Image.open(_FOLDER / "nuclei.png"), dtype=int)
    labels = np.array(Image.open(_FOLDER / "nuclei-labels.png"), dtype=int)
    return image, labels


def breast_cancer() -> Table:
    """569 tumours, coded as scikit-learn codes them: 0 is malignant and 1 is benign."""
    return _from_sklearn("load_breast_cancer")


def wine() -> Table:
    """13 chemical measurements of 178 wines from three cultivars."""
    return _from_sklearn("load_wine")


def iris() -> Table:
    """Four measurements of 150 irises of three species."""
    return _from_sklearn("load_iris")


def digits() -> Table:
    """1,797 handwritten digits, each 8 × 8 pixels laid out as one row."""
    return _from_sklearn("load_digits")


def _rows(file_name: str) -> list[dict[str, str]]:
    with (_FOLDER / file_name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _column(rows: list[dict[str, str]], name: str) -> np.ndarray:
    return np.array([float(row[name]) for row in rows])


def _from_sklearn(loader: str) -> Table:
    from sklearn import datasets  # Slow to import, and the first lessons do without it.

    bunch = getattr(datasets, loader)()
    features = [str(name) for name in bunch.feature_names]
    return Table(bunch.data, bunch.target, features, [str(name) for name in bunch.target_names])
