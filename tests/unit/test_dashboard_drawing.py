"""Charts, diffs, the lineage's lanes and Markdown's escapes, on awkward input."""

from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from loreleyd import views
from loreleyd.dashboard import diffs, graph, markdown
from loreleyd.dashboard.charts import MOST_LINKED, SIZES, Chart, Layer, Point
from loreleyd.text.sanitize import printable

numbers = st.floats(allow_nan=False, allow_infinity=False)


def drawn(points, unit="", shape="dots"):
    html = Chart("a chart", [Layer("candidate", points, shape)], unit).__html__()
    return ElementTree.fromstring(f"<div>{html}</div>")[0]


@settings(max_examples=60, deadline=None)
@given(st.lists(numbers, min_size=1, max_size=3))
@example([0.0])
@example([1.0, 1.0 + 1e-15])
@example([1e9, 1e9 + 2000])
@example([-1.7e308, 1.7e308])
@example([5e-324, 0.0])
def test_any_finite_values_lie_within_the_chart(values):
    width, height = SIZES["wide"]
    circles = list(drawn([Point(value, value) for value in values]).iter("circle"))
    assert len(circles) == len(values)
    for circle in circles:
        assert 0 <= float(circle.get("cx")) <= width and 0 <= float(circle.get("cy")) <= height


@pytest.mark.parametrize("scale", [1e-9, 0.01, 1, 25_000, 1e30])
def test_a_tick_lies_where_its_label_says(scale):
    axis = drawn([Point(0, 0), Point(1, 7 * scale)]).find(".//g[@class='axis left']")
    ticks = {float(tick[1].text.replace(",", "")): float(tick[0].get("y1")) for tick in axis}
    svg = drawn([Point(0, 0), Point(1, 7 * scale), Point(1, sorted(ticks)[1])])
    assert float([*svg.iter("circle")][-1].get("cy")) == pytest.approx(ticks[sorted(ticks)[1]])


def test_a_crowd_of_points_is_one_path_that_still_holds_them_all():
    points = [Point(n, n) for n in range(MOST_LINKED + 1)]
    [path] = drawn(points, "jobs").iter("path")
    assert path.get("d").count("M") == len(points)


def test_a_long_line_is_thinned_and_keeps_its_leap():
    points = [Point(n, n + 9000 * (n > 5000)) for n in range(10_000)]
    [path] = drawn(points, "jobs", "line").iter("path")
    ys = [float(y) for y in path.get("d").split()[2::3]]
    assert len(ys) < 2000
    assert max(a - b for a, b in pairwise(ys)) > 0.45 * (ys[0] - ys[-1])


@settings(max_examples=200, deadline=None)
@given(st.text(alphabet="ab1 \n`*_|\\<>[]()!#@&;:.-~=+$", max_size=24))
def test_text_in_a_markdown_table_comes_out_as_it_went_in(text):
    table = f"| head |\n|---|\n| {markdown.cell(text)} |\n"
    _, cell = (t for t in MarkdownIt().enable("table").parse(table) if t.type == "inline")
    assert {child.type for child in cell.children} <= {"text", "code_inline"}
    assert "".join(child.content for child in cell.children).split() == printable(text).split()


def test_markdown_links_and_mentions_nothing():
    said = markdown.prose("Fix #12 for @ann, see www.example.com (or is_prime).")
    assert said == "Fix `#12` for `@ann,` see `www.example.com` (or is_prime)."
    [block] = MarkdownIt().parse(markdown.fenced("```\n````\n<b>", "diff"))
    assert block.content == "```\n````\n<b>\n"


def test_a_diff_is_split_by_file_and_a_cut_is_told():
    patch = (
        "diff --git a/a b.sql b/a b.sql\n--- a/a b.sql\t\n+++ b/a b.sql\t\n"
        "@@ -1,2 +1 @@\n--- a/comment\n-x\n+diff --git a/y b/y\n"
        "diff --git a/logo.png b/logo.png\nnew file mode 100644\nGIT binary patch\n+zzz\n"
    )
    text, binary = diffs.by_file(patch, 100)
    assert (text[:3], binary[:3]) == (("a b.sql", 1, 2), ("logo.png", 0, 0))
    assert "A binary file" in binary.html
    assert not diffs.head(patch, 11).cut and diffs.head(patch, 10).cut
    assert diffs.head("+" + "x" * 10**6, 10) == ("+" + "x" * 599, True)


def test_a_long_file_is_counted_whole_and_hides_no_later_one():
    def added(name, lines):
        return f"diff --git a/{name} b/{name}\n+++ b/{name}\n@@ -0,0 +1 @@\n" + "+x\n" * lines

    long, short = diffs.by_file(added("long", 5000) + added("short", 3), 100)
    assert (long.added, long.cut, short.added, short.cut) == (5000, True, 3, False)
    assert short.html.count("+x") == 3 and 90 < long.html.count("+x") < 100


def node(name, parent):
    edges = [views.Edge("parent", parent)] if parent else []
    return views.Node(
        name, "candidate", None, 0, None, 0, "active", False, False, None, {}, {}, edges
    )


def test_a_line_from_a_newer_page_comes_in_at_the_top_in_the_lane_that_it_left_by():
    newer, older = [node("child", "base")], [node("other", "root"), node("base", "root")]
    [leaving] = graph.lay_out(newer, [], [], 320).lines
    laid = graph.lay_out(older, [], newer, 320)
    x, y = laid.lines[0].path[1:].partition("Q")[0].split()
    assert float(y) < 0 and x == leaving.path.partition("V")[2].partition("Q")[2].split()[0]
    assert laid.lines[0].path.endswith(f"{laid.marks[1].x} {laid.marks[1].y}")


def test_a_thousand_children_of_one_base_need_few_lanes():
    nodes = [*(node(f"child {n}", "root") for n in range(1000)), node("root", None)]
    laid = graph.lay_out(nodes, ["child 500", "root"], [], 320)
    trunk = [mark.node.id for mark in laid.marks if mark.x == laid.marks[-1].x]
    assert trunk == ["child 500", "root"]
    assert len({mark.x for mark in laid.marks}) == 3
    assert all(line.path.endswith(f"{laid.marks[-1].x} {laid.marks[-1].y}") for line in laid.lines)
