"""Charts as SVG, drawn by leather. The style sheet colours each layer by its name."""

import math
from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any, Literal, NamedTuple, TypeVar
from xml.etree import ElementTree

import leather
import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from loreleyd.text.sanitize import printable

# Each chart is drawn twice, so that its text keeps its size on a phone.
SIZES = {"wide": (820, 340), "narrow": (350, 250)}
MOST_LINKED = 300  # a layer with more dots is one path, which a browser draws at once

MOST_CORNERS = 800  # no chart has as many pixels across

Plain = TypeVar("Plain", float, NDArray[np.float64])


class Point(NamedTuple):
    x: float
    y: float
    tip: str = ""
    link: str = ""


class Layer(NamedTuple):
    name: str
    points: Sequence[Point]
    shape: Literal["dots", "line", "rug"] = "dots"  # a rug marks only x, along the lower edge
    radius: float = 4


class Chart(NamedTuple):
    description: str
    layers: Sequence[Layer]
    x_unit: Literal["", "$", "jobs"] = ""

    def __html__(self) -> Markup:
        layers = [layer for layer in self.layers if layer.points]
        xs = [point.x for layer in layers for point in layer.points]
        ys = [point.y for layer in layers if layer.shape != "rug" for point in layer.points]
        across = _Scale([*xs, 4] if self.x_unit == "jobs" else xs, padded=not self.x_unit)
        up = _Scale(ys, padded=True)
        return Markup("".join(self._draw(size, layers, across, up) for size in SIZES))

    def _draw(self, size: str, layers: list[Layer], across: "_Scale", up: "_Scale") -> str:
        def x_label(tick: Decimal, index: int, ticks: int) -> str:
            is_crowded = size == "narrow" and ticks > 5 and index % 2
            if is_crowded or (self.x_unit == "jobs" and tick % 1):
                return ""
            return "$" * (self.x_unit == "$") + _label(tick)

        chart = leather.Chart()
        chart.set_x_scale(across)
        chart.set_y_scale(up)
        chart.add_x_axis(tick_formatter=x_label)
        chart.add_y_axis(tick_formatter=lambda tick, *_: _label(tick))
        for layer in layers:
            if layer.shape == "line":
                chart.add_series(leather.Series(_corners(layer.points)), _Line(layer))
            else:  # leather would only check their range, which is slow for thousands
                chart.add_series(leather.Series(layer.points[:1]), _Dots(layer))
        width, height = SIZES[size]
        margin = width * leather.theme.margin  # cut off, but for room for the outermost labels
        box = (margin, margin + 8, width - 2 * margin + 18, height - 2 * margin - 6)
        svg = ElementTree.Element("svg", viewBox=" ".join(f"{edge:g}" for edge in box))
        svg.attrib |= {"class": f"chart {size}", "role": "img"}
        svg.set("aria-label", printable(self.description))
        svg.append(chart.to_svg_group(width, height))
        return ElementTree.tostring(svg, encoding="unicode")


class _Scale(leather.Linear):  # type: ignore[misc]
    """Leather finds ticks only for moderate numbers that differ, so it is given such."""

    def __init__(self, values: Sequence[float], *, padded: bool) -> None:
        largest = max(map(abs, values)) or 1.0
        self._power = max(math.floor(math.log10(largest)), -300)
        self._unit = 10.0**self._power
        low, high = min(values) / self._unit, max(values) / self._unit
        room = 0.5 if high - low < 1e-6 else (high - low) * 0.04 * padded
        low = max(low - room, 0) if low >= 0 else low - room
        super().__init__(Decimal(f"{low:.12g}"), Decimal(f"{high + room:.12g}"))
        self._low, *_, self._high = map(float, super().ticks())
        if not padded:  # an axis of jobs or dollars ends where the campaign has got to
            self._high = high + room

    def ticks(self) -> list[Decimal]:
        within = (tick for tick in super().ticks() if float(tick) <= self._high)
        return [tick.scaleb(self._power) for tick in within]

    def contains(self, _: float) -> bool:
        return True

    def project(self, value: float | Decimal, start: float, end: float) -> float:
        plain = value.scaleb(-self._power) if isinstance(value, Decimal) else value / self._unit
        return round(self._place(float(plain), start, end), 1)

    def project_all(self, values: Sequence[float], start: float, end: float) -> list[float]:
        return list(self._place(np.array(values) / self._unit, start, end).round(1).tolist())

    def _place(self, plain: Plain, start: float, end: float) -> Plain:
        return start + (plain - self._low) / (self._high - self._low) * (end - start)


class _Named:
    def __init__(self, layer: Layer) -> None:
        super().__init__()
        self._layer = layer

    def legend_to_svg(self, *_: object) -> list[object]:
        """The legend is in the page, where it can wrap."""
        return []


class _Line(_Named, leather.Line):  # type: ignore[misc]
    def to_svg(self, *arguments: Any) -> ElementTree.Element:
        group: ElementTree.Element = super().to_svg(*arguments[:-1], iter(["currentColor"]))
        group.set("class", f"line {self._layer.name}")
        return group


class _Dots(_Named, leather.Dots):  # type: ignore[misc]
    """Dots that say what they are, and lead to their job."""

    def to_svg(
        self, width: float, height: float, across: _Scale, up: _Scale, *_: object
    ) -> ElementTree.Element:
        layer = self._layer
        group = ElementTree.Element("g", {"class": f"{layer.shape} {layer.name}"})
        is_rug = layer.shape == "rug"
        xs = across.project_all([point.x for point in layer.points], 0, width)
        ys = up.project_all([point.y for point in layer.points], height, 0)
        places = list(zip(xs, [round(height)] * len(xs) if is_rug else ys, strict=True))
        if is_rug or len(places) > MOST_LINKED:
            stroke = "v-7" if is_rug else "h0"
            pixels = dict.fromkeys((int(x), int(y)) for x, y in places)
            ElementTree.SubElement(group, "path", d="".join(f"M{x} {y}{stroke}" for x, y in pixels))
            return group
        for point, (x, y) in zip(layer.points, places, strict=True):
            # The tables lead to the same jobs, so a keyboard need not pass through every dot.
            link = {"href": point.link, "tabindex": "-1"}
            parent = ElementTree.SubElement(group, "a", link) if point.link else group
            dot = ElementTree.SubElement(
                parent, "circle", cx=f"{x}", cy=f"{y}", r=f"{layer.radius}"
            )
            ElementTree.SubElement(dot, "title").text = printable(point.tip)
        return group


def _corners(line: Sequence[Point]) -> Sequence[Point]:
    """Of a long line, the first and the last point of each stretch narrower than a pixel."""
    span = line[-1].x - line[0].x
    if len(line) <= MOST_CORNERS or not 0 < span < math.inf:
        return line
    stretches = groupby(line, key=lambda point: int((point.x - line[0].x) / span * MOST_CORNERS))
    return [end for run in (list(run) for _, run in stretches) for end in (run[0], run[-1])]


def _label(tick: Decimal) -> str:
    tick = tick.normalize()
    return f"{tick:,f}" if not tick or -5 < tick.adjusted() < 9 else f"{tick:e}"
