"""Fills templates. In HTML every value is escaped; in Markdown each passes a filter of its own."""

import functools
from pathlib import Path
from typing import TypeVar

import anyio.to_thread
import jinja2
import msgspec
from markupsafe import Markup

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.dashboard import diffs, figures, graph, heat, markdown, phrases
from loreleyd.domain.value import Value
from loreleyd.text import words
from loreleyd.text.sanitize import printable
from loreleyd.views import wording

V = TypeVar("V", bound=Value)

_FILTERS = (
    *(words.count, words.duration, words.elapsed, words.moment, words.money, words.number),
    *(words.one_line, words.short, words.size, phrases.spaced, phrases.totals, phrases.when),
    *(markdown.prose, markdown.cell, markdown.code, markdown.fenced, diffs.head),
)
_FUNCTIONS = (
    *(phrases.change, phrases.reading_change, phrases.job_change, phrases.step_change),
    *(phrases.result_rows, phrases.attempt_rows, phrases.budgets, phrases.failure),
    *(phrases.place_in_archive, phrases.consequence, words.score_and_threshold, diffs.by_file),
    *(wording.cost, wording.job_counts, wording.failure_counts, wording.job_state, wording.doing),
    *(wording.gain_in_words, wording.result_in_words, wording.submitted_goal, wording.resumed),
    *(wording.verdict_name, wording.verdict_details, wording.verifying, wording.lag_in_words),
    wording.agent_totals,
    *(figures.progress, figures.pareto, figures.interval, graph.lay_out, heat.islands, heat.ranked),
)


async def render_data(
    api: Api, template: str, status: views.Status, data: Value, **more: object
) -> str:
    """Draws in a thread, since the daemon's actors share this event loop."""

    def draw() -> str:
        shown = msgspec.structs.asdict(_without_secrets(api, data))
        primary = status.primary and status.primary.name
        return _render(
            template, status=_without_secrets(api, status), primary=primary, **shown, **more
        )

    return await anyio.to_thread.run_sync(draw)


def notice(heading: str, message: str, *, follow: str | None = None) -> str:
    """A page for when there is no view to show. `follow` says how app.js is to leave it."""
    return _render("notice.html", heading=heading, message=message, follow=follow)


def _without_secrets(api: Api, value: V) -> V:
    """Before anything is cut or escaped, which would leave a secret unrecognised."""
    hidden = api.secrets.json(value)
    is_clean = hidden == msgspec.json.encode(value)
    return value if is_clean else msgspec.json.decode(hidden, type=type(value))


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {function.__name__: function for function in _FILTERS}
    environment.globals.update({function.__name__: function for function in _FUNCTIONS})
    return environment


def _printable(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
