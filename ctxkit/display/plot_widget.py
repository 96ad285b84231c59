"""A plot that redraws in place, follows the page's theme and width, and survives a reload."""

import gzip
import json
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from plotly.utils import PlotlyJSONEncoder


def _as_json(figure: dict[str, Any], *_: object) -> str:
    """A figure travels as one string, since ipywidgets would walk a dict value by value."""
    return json.dumps(figure, cls=PlotlyJSONEncoder)


class Plot(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("plot_widget.js")
    _css = Path(__file__).with_name("lab.css")

    figure = traitlets.Dict().tag(sync=True, to_json=_as_json)
    clicked = traitlets.Any().tag(sync=True)  # the customdata of the last mark that was clicked, and when

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        # The first plot on a page asks for plotly.js, so nothing comes from a CDN.
        self.on_msg(lambda _, asked, __: asked == "plotly.js" and self.send(asked, [_plotly_js()]))

    def expect(self, figure: dict[str, Any]) -> None:
        """Have the browser draw a figure out of sight, so that it shows at once if it comes next."""
        self.send(_as_json(figure))


@cache
def _plotly_js() -> bytes:
    return gzip.compress((files("plotly") / "package_data" / "plotly.min.js").read_bytes(), compresslevel=4)
