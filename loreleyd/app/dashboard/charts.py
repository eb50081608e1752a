"""Charts as SVG, drawn by leather. The style sheet colours each layer by its name."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal, NamedTuple
from xml.etree import ElementTree

import leather
from markupsafe import Markup

from loreleyd.sanitize import printable

# Each chart is drawn twice, so that its text keeps its size on a phone.
SIZES = {"wide": (820, 340), "narrow": (350, 250)}
MOST_LINKED = 300  # a layer with more dots is one path, which a browser draws at once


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
            shape = _Line(layer) if layer.shape == "line" else _Dots(layer)
            chart.add_series(leather.Series(layer.points), shape)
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
        plain = value / self._unit if isinstance(value, float | int) else value.scaleb(-self._power)
        share = (float(plain) - self._low) / (self._high - self._low)
        return round(start + share * (end - start), 1)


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
        places = [
            (
                across.project(point.x, 0, width),
                height if is_rug else up.project(point.y, height, 0),
            )
            for point in layer.points
        ]
        if is_rug or len(places) > MOST_LINKED:
            stroke = "v-7" if is_rug else "h0"
            marks = "".join(f"M{x} {y}{stroke}" for x, y in dict.fromkeys(places))
            ElementTree.SubElement(group, "path", d=marks)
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


def _label(tick: Decimal) -> str:
    tick = tick.normalize()
    return f"{tick:,f}" if not tick or -5 < tick.adjusted() < 9 else f"{tick:e}"
