"""The routes of `hint`. Each answers with all the hints that stand, oldest first."""

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.api.routing import Routes
from loreleyd.campaign import hints
from loreleyd.settings.base import Section
from loreleyd.settings.campaign import Text
from loreleyd.store.hints import all_given

routes = Routes()


class NewHint(Section):
    text: Text
    """Advice for the agents."""


@routes.get("/hints")
async def list_hints(api: Api) -> views.Hints:
    """The advice that every prompt carries."""
    return views.Hints(await api.read(all_given))


@routes.post("/hints", status=201)
async def add_hint(api: Api, body: NewHint) -> views.Hints:
    """Every later prompt carries it, also those of jobs that are running."""
    return views.Hints(await api.write(lambda tx: hints.add(tx, body.text)))


@routes.post("/hints/clear")
async def clear_hints(api: Api) -> views.Hints:
    """Drops every hint."""
    return views.Hints(await api.write(hints.clear))
