"""Lays a lineage out as `git log --graph` does: a row for each node, the newest first.

Edges to one node share a lane, so the graph is only as wide as there are bases in use at a time.
The first lane is kept for the trunk, which is the way from the root to the best.
"""

from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from loreleyd import views

ROW = 44  # pixels, as in the style sheet
LANE = 18


class Mark(NamedTuple):
    node: views.Node
    x: float
    y: float


class Line(NamedTuple):
    kind: str  # an edge's kind, or `trunk`, or `failed` for a failed attempt's base
    path: str


class Graph(NamedTuple):
    marks: list[Mark]
    lines: list[Line]
    width: float
    height: int


def lay_out(
    shown: Sequence[views.Node], trunk: Collection[str], above: Sequence[views.Node], widest: int
) -> Graph:
    """The nodes `above` are those of the newer pages, so that a line keeps its lane across pages.

    Lanes move closer together to stay within `widest` pixels.
    """
    nodes, trunk = [*above, *shown], set(trunk)
    rows = {node.id: row for row, node in enumerate(nodes)}
    reworked = {edge.to for node in nodes for edge in node.edges if edge.kind == "reworks"}
    awaited: dict[str, int] = {}  # the lane that leads down to each node still to come
    columns: dict[str, int] = {}
    routes: list[tuple[str, str, int, str]] = []

    def free_lane() -> int:
        return next(lane for lane in count(1) if lane not in awaited.values())

    for row, node in enumerate(nodes):
        arriving = awaited.pop(node.id, None)
        columns[node.id] = 0 if node.id in trunk else arriving or free_lane()
        for kind, target in _edges(node, trunk, reworked):
            if kind == "trunk" or rows.get(target, len(nodes)) < row:
                routes.append((kind, node.id, columns[node.id], target))
                continue
            if target not in awaited:
                own = columns[node.id]
                awaited[target] = own if own and own not in awaited.values() else free_lane()
            routes.append((kind, node.id, awaited[target], target))

    def row_on_page(name: str) -> int:
        """A node of another page lies just beyond the upper or the lower edge."""
        row = rows.get(name, len(nodes) + 1) - len(above)
        return row if row >= 0 else -2

    routes = [each for each in routes if max(row_on_page(each[1]), row_on_page(each[3])) >= 0]
    lanes = 1 + max([0, *(columns[node.id] for node in shown), *(each[2] for each in routes)])
    gap = min(LANE, widest / lanes)

    def x(lane: int) -> float:
        return round(LANE / 2 + 2 + lane * gap, 1)

    def place(name: str, lane: int) -> tuple[float, float]:
        row = row_on_page(name)
        return x(columns[name] if 0 <= row < len(shown) else lane), (row + 0.5) * ROW

    lines = [
        Line(kind, _path(place(source, lane), x(lane), place(target, lane)))
        for kind, source, lane, target in routes
    ]
    lines.sort(key=lambda line: (line.kind == "trunk", line.kind == "parent"))  # solid on top
    marks = [Mark(node, *place(node.id, 0)) for node in shown]
    return Graph(marks, lines, x(lanes - 1) + LANE, len(shown) * ROW)


def _edges(
    node: views.Node, trunk: Collection[str], reworked: Collection[str]
) -> list[tuple[str, str]]:
    edges: dict[str, str] = {edge.kind: edge.to for edge in node.edges}
    if parent := edges.pop("parent", None):
        if node.type == "candidate":
            edges = {"trunk" if node.id in trunk else "parent": parent} | edges
        elif node.id not in reworked:  # else the job's last attempt shows the base
            edges = {"failed": parent} | edges
    return list(edges.items())


def _path(start: tuple[float, float], lane: float, end: tuple[float, float]) -> str:
    """Out to the lane, along it, and in to the end."""
    (x1, y1), (x2, y2) = start, end
    bend = ROW / 2 if y2 > y1 else -ROW / 2
    return f"M{x1} {y1}Q{lane} {y1} {lane} {y1 + bend}V{y2 - bend}Q{lane} {y2} {x2} {y2}"
