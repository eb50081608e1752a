"""The OpenAPI document, made from the routes' own annotations."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from loreleyd.api.routing import JSON, Route
from loreleyd.views import ErrorBody

_REFERENCE = "#/components/schemas/"

Json = dict[str, Any]


def document(routes: Sequence[Route]) -> Json:
    shapes = [route.hints["return"] if route.media == JSON else str for route in routes]
    (error, *answers), schemas = msgspec.json.schema_components(
        [ErrorBody, *shapes], ref_template=_REFERENCE + "{name}"
    )
    paths: dict[str, Json] = {}
    for route, answer in zip(routes, answers, strict=True):
        operation = {
            "operationId": route.handler.__name__,
            "description": route.description,
            "parameters": list(_parameters(route)),
            "responses": {
                str(route.status): {"description": "Done.", "content": _content(route, answer)},
                "default": {"description": "Refused.", "content": {JSON: {"schema": error}}},
            },
        }
        if "body" in route.hints:
            body = route.hints["body"].model_json_schema(ref_template=_REFERENCE + "{model}")
            schemas |= body.pop("$defs", {})
            content = {JSON: {"schema": body}}
            operation["requestBody"] = {"required": "required" in body, "content": content}
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "loreleyd admin API", "version": version("loreleyd")},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{"token": []}, {}],  # the socket needs none
    }


def _content(route: Route, answer: Json) -> Json:
    return {route.media: {"schema": answer} if route.media == JSON else {}}


def _parameters(route: Route) -> Iterator[Json]:
    for part in route.parts:
        choices = {"enum": route.choices(part)} if route.choices(part) else {"minLength": 1}
        yield {"name": part, "in": "path", "required": True, "schema": {"type": "string"} | choices}
    if "query" in route.hints:
        for name, schema in route.hints["query"].model_json_schema()["properties"].items():
            if "anyOf" in schema:  # optional: a query string leaves it out, having no null
                schema |= schema.pop("anyOf")[0]
                del schema["default"]
            described = schema.pop("description", "")
            yield {"name": name, "in": "query", "description": described, "schema": schema}
