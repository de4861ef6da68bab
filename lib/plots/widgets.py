"""Sliders that redraw a picture."""

import gc
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets

from lib.plots.style import Picture, for_screen_readers


def slider(label: str, values: Iterable[Any], start: Any = None) -> ipywidgets.SelectionSlider:
    """A slider over `values`, which may be unevenly spaced, or words."""
    options = [
        (f"{value:g}" if isinstance(value, float) else str(value), value) for value in values
    ]
    return ipywidgets.SelectionSlider(
        options=options,
        value=options[0][1] if start is None else start,
        description=label,
        continuous_update=False,  # A drag would queue a redraw for every value that it passes.
        style={"description_width": "initial"},
        layout={"width": "min(34em, 95%)"},
    )


def explore(draw: Callable[..., Picture], **sliders: ipywidgets.SelectionSlider) -> None:
    """Show `draw(**values)` under the sliders. Where widgets cannot run, a still is shown."""

    def current() -> Picture:
        return draw(**{name: control.value for name, control in sliders.items()})

    # A full collection walks every imported library, and would stall a redraw by 150 ms.
    gc.collect()
    gc.freeze()
    still = current()
    image = ipywidgets.Image(value=still.png, layout={"align_self": "flex-start"})
    note = ipywidgets.HTML(for_screen_readers(still.alt))

    def redraw(_: Any) -> None:
        try:
            picture = current()
        except Exception as error:
            # Raised from here, it would go to a log that students never open.
            note.value = escape(f"This setting could not be drawn. {type(error).__name__}: {error}")
        else:
            image.value, note.value = picture.png, for_screen_readers(picture.alt)

    for control in sliders.values():
        control.observe(redraw, names="value")
    still.show(also=ipywidgets.VBox([*sliders.values(), image, note])._repr_mimebundle_())
