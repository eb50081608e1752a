"""Loads a plugin and calls it once. Run as a script, by `python -I`, with a request on stdin.

The answer goes to a file that the request names, so nothing that the plugin prints can disturb it.
"""

import faulthandler
import gc
import json
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


def import_own_package() -> None:
    """Imports `loreleyd` alone: the packages beside it were installed for another interpreter."""
    package = ModuleType("loreleyd")
    folder = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    spec = PathFinder.find_spec("loreleyd", [os.path.dirname(folder)])
    assert spec and spec.loader
    package.__spec__, package.__file__, package.__path__ = spec, spec.origin, [folder]
    sys.modules["loreleyd"] = package
    spec.loader.exec_module(package)


def alias(name: str, module: ModuleType) -> None:
    """Makes `name` import as `module`. What is really installed beside it stays importable."""
    parent_name, _, child = name.rpartition(".")
    if parent_name:
        if parent_name not in sys.modules:
            alias(parent_name, empty_package(parent_name))
        setattr(sys.modules[parent_name], child, module)
    sys.modules[name] = module


def empty_package(name: str) -> ModuleType:
    package = ModuleType(name)
    package.__spec__ = ModuleSpec(name, None, is_package=True)
    package.__path__ = [os.path.join(folder, *name.split(".")) for folder in sys.path]
    return package


def main() -> None:
    from loreleyd.evaluation.child.calling import answer

    faulthandler.enable()
    request = json.loads(sys.stdin.buffer.read())
    process = os.getpid()
    text = json.dumps(answer(request), ensure_ascii=False)
    if os.getpid() == process:  # and not a fork of it that the plugin let return
        with open(request["answer"], "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
    for stream in (sys.stdout, sys.stderr):
        if stream and not stream.closed:
            stream.flush()
    os._exit(0)  # without waiting for threads that the plugin left running


# multiprocessing runs this file again, as __mp_main__, in each process that a plugin spawns.
if __name__ in ("__main__", "__mp_main__"):
    gc.disable()  # imports leave no garbage, and looking for it slows them
    import_own_package()
    import loreleyd
    from loreleyd.evaluation.child import calling, openevolve  # noqa: F401

    alias("loreley.core.worker.evaluator", loreleyd)
    alias("openevolve.evaluation_result", openevolve)
    sys.dont_write_bytecode = True  # the plugin's folder is the user's, and is left as it is
    # -I ignores this variable, which is how the daemon learns what a plugin imports.
    if prefix := os.environ.get("PYTHONPYCACHEPREFIX"):
        sys.pycache_prefix, sys.dont_write_bytecode = prefix, False
    gc.freeze()
    gc.enable()

if __name__ == "__main__":
    main()
