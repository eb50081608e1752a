"""The public surface, one fact to a line. Running this adds new lines, and never drops one.

python -m tests.promises.surface
"""

import importlib
import inspect
from pathlib import Path

import typer

from actors import messages, testing
from loreleyd.api import openapi
from loreleyd.api.server import ROUTES
from loreleyd.cli.main import commands
from loreleyd.settings.load import models_in
from loreleyd.settings.root import Settings
from tests.promises import settings_page

PROMISED = Path(__file__).with_name("surface.txt")
MODULES = ("loreleyd", "actors.runtime", "actors.testing")
MESSAGES = ("Publish", "Fail", "Park", "Evaluate", "Reserve")


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
        yield f"python {name}({parameter.name}){position}"
        if parameter.default is not parameter.empty:
            yield f"python {name}({parameter.name}) is optional"


def python_names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield f"python {module.__name__}.{name}"
            value = getattr(module, name)
            if inspect.isfunction(value) or hasattr(value, "__dataclass_fields__"):
                yield from parameters(f"{module.__name__}.{name}", value)
    for owner in (testing.Rig, testing.Probe):
        for name, method in inspect.getmembers(owner, inspect.isfunction):
            if not name.startswith("_"):
                yield from parameters(f"actors.testing.{owner.__name__}.{name}", method)
    for name in MESSAGES:
        for field in getattr(messages, name).__struct_fields__:
            yield f"python actors.messages.{name}.{field}"


def settings(model=Settings, prefix=""):
    for name, field in model.model_fields.items():
        yield f"setting {prefix}{name} {settings_page.default_of(field).strip('`')}".strip()
        for choice in settings_page.choices_of(field.annotation):
            yield f"setting {prefix}{name} takes {choice}"
        for inner in models_in(field.annotation):
            yield from settings(inner, f"{prefix}{name}.")


def flags(command=None, words="loreleyd"):
    command = command or typer.main.get_command(commands())
    yield f"command {words}"
    for parameter in command.params:
        for flag in (*parameter.opts, *parameter.secondary_opts):
            yield f"command {words} {flag}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{words} {name}")


def routes():
    document = openapi.document(ROUTES)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            yield f"route {method.upper()} {path}"
            for parameter in operation["parameters"]:
                yield f"route {method.upper()} {path} {parameter['name']}"
    for name, schema in document["components"]["schemas"].items():
        if not name.startswith("Page"):
            yield from (f"json {name}.{field}" for field in schema.get("properties", ()))


def current():
    return {*python_names(), *settings(), *flags(), *routes()}


def promised():
    return set(PROMISED.read_text().splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | current())))
    settings_page.PAGE.write_text(settings_page.page())
