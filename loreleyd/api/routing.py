"""Turns annotated functions into routes, so that the OpenAPI document cannot drift from them.

A route takes the `Api`, the parts of its path by name, and optionally `query` and `body`, which
are validated by their annotated models, and `request`. It returns a view, or a ready response.
"""

import inspect
import re
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_args, get_type_hints

from aiohttp import web
from pydantic import BaseModel, ValidationError

from loreleyd.api.context import API
from loreleyd.domain.errors import Invalid
from loreleyd.settings.load import explain

PREFIX = "/api/v1"
JSON = "application/json"

Handler = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Handler)
M = TypeVar("M", bound=BaseModel)


class Route:
    def __init__(self, method: str, path: str, handler: Handler, status: int, media: str) -> None:
        self.method = method
        self.path = path
        self.handler = handler
        self.status = status
        self.media = media
        self.hints = get_type_hints(handler)
        self.parts = re.findall(r"\{(\w+)\}", path)
        self.description = inspect.getdoc(handler) or ""

    def choices(self, part: str) -> tuple[str, ...]:
        return get_args(self.hints[part])

    @property
    def pattern(self) -> str:
        """The path for aiohttp: a `Literal` part matches only its values, and a key anything."""
        pattern = self.path.replace("{key}", "{key:.+}")
        for part in filter(self.choices, self.parts):
            pattern = pattern.replace(f"{{{part}}}", f"{{{part}:{'|'.join(self.choices(part))}}}")
        return pattern

    async def handle(self, request: web.Request) -> web.StreamResponse:
        api = request.app[API]
        given: dict[str, object] = dict(request.match_info)
        if "request" in self.hints:
            given["request"] = request
        if "query" in self.hints:
            given["query"] = _validated(self.hints["query"], dict(request.query))
        elif request.query and self.method == "POST":
            raise Invalid("an action takes no query; send its options as a JSON body")
        if self.method == "POST":  # read even if unused, so that a broken request changes nothing
            body = _validated(self.hints.get("body", BodyUnused), await request.read())
            if "body" in self.hints:
                given["body"] = body
        answer = await self.handler(api, **given)
        if isinstance(answer, web.StreamResponse):
            return answer
        return web.Response(body=api.secrets.json(answer), status=self.status, content_type=JSON)


class BodyUnused(BaseModel):
    """Any JSON object."""


class Routes(list[Route]):
    def get(self, path: str, *, media: str = JSON, prefix: str = PREFIX) -> Callable[[H], H]:
        return self._adder("GET", prefix + path, 200, media)

    def post(self, path: str, *, status: int = 200) -> Callable[[H], H]:
        return self._adder("POST", PREFIX + path, status, JSON)

    def _adder(self, method: str, path: str, status: int, media: str) -> Callable[[H], H]:
        def add(handler: H) -> H:
            self.append(Route(method, path, handler, status, media))
            return handler

        return add


def _validated(model: type[M], given: bytes | dict[str, str]) -> M:
    """A body is JSON whatever its Content-Type says, since `curl -d` calls it a form."""
    try:
        if isinstance(given, dict):
            return model.model_validate(given)
        return model.model_validate_json(given.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
    except ValidationError as error:
        raise Invalid(explain(error, model)) from None
