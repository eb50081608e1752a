"""Carries out one order on a node, with the same checkouts, sandbox and runner as the daemon's."""

import contextlib
import fcntl
import itertools
import os
import socket
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

import anyio
import msgspec
import platformdirs

from loreleyd.domain.errors import CampaignError
from loreleyd.domain.evaluation import Evaluation
from loreleyd.evaluation.evaluator import Evaluator
from loreleyd.evaluation.ray.files import Arrived
from loreleyd.evaluation.ray.order import Order, Reply, Shipment, Trouble
from loreleyd.evaluation.root_record import Epoch
from loreleyd.evaluation.setup_command import setup_command
from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.files import remove
from loreleyd.git.repository import Repository
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.sandbox.reaper import GRACE_SECONDS
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.settings.sandbox import SandboxSettings
from loreleyd.system.locks import try_lock


async def answer(shipment: bytes) -> bytes:
    try:
        reply = Reply(await _carry_out(msgspec.msgpack.decode(shipment, type=Shipment)))
    except (CampaignError, OSError) as error:
        message = f"On the Ray node {socket.gethostname()}: {error}"
        reply = Reply(trouble=Trouble("unusable", message))
    return msgspec.msgpack.encode(reply)


async def _carry_out(shipment: Shipment) -> tuple[Evaluation, ...]:
    order = shipment.order
    home = platformdirs.user_cache_path("loreleyd") / "ray"
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.environ.update(order.passed_env)  # the process serves this order alone
    async with _slot(home / order.campaign) as (checkouts, passing):
        files = Arrived(passing / "files", order.sent, shipment.files)
        repository = await Repository.open(passing / "repository")
        readable = [repository.objects, files.folder]
        sandbox = await _open_sandbox(order, home)
        settings = EvaluatorSettings.model_validate(files.relocate(order.evaluator))
        evaluator = Evaluator(settings, sandbox, passing / "scratch", readable=readable)
        if not order.subjects:
            await evaluator.check()
            evaluations: tuple[Evaluation, ...] = (Evaluation(outcome="passed"),)
        else:
            (repository.path / "shallow").write_text("".join(f"{c}\n" for c in order.shallow))
            await repository.unpack(shipment.pack)
            setup_with = EvaluatorSettings.model_validate(files.relocate(order.setup_with))
            argv = files.relocate(order.setup)
            setup = partial(setup_command, argv, setup_with, sandbox, readable) if argv else None
            pool = CheckoutPool(
                repository,
                passing / "checkouts" if order.fresh else checkouts,
                setup=setup,
                keep=order.keep,
                setup_at=order.root,
                isolates=True,
                single_use=order.fresh,
            )
            evaluator.epoch = Epoch(order.root, order.epoch, home / order.campaign / "roots")
            if order.is_round:
                evaluations = await evaluator.measure_round(pool, order.subjects)
            elif order.is_profile:
                evaluations = (await evaluator.profile(pool, order.subjects[0]),)
            else:
                [subject] = order.subjects
                evaluations = (await evaluator.evaluate_commit(pool, subject, fresh=order.fresh),)
    if sandbox.bubblewrap or order.sandbox["mode"] == "off":
        return evaluations
    warning = f"The Ray node {socket.gethostname()} has no working bubblewrap, and confines nothing"
    return tuple(msgspec.structs.replace(e, warnings=(warning, *e.warnings)) for e in evaluations)


async def _open_sandbox(order: Order, home: Path) -> Sandbox:
    token_file = os.environ.get("RAY_AUTH_TOKEN_PATH")
    return await open_sandbox(
        SandboxSettings.model_validate(order.sandbox),
        hidden=[home, Path(token_file)] if token_file else [home],
        needed=order.sandbox_needed,
    )


@contextlib.asynccontextmanager
async def _slot(campaign: Path) -> AsyncIterator[tuple[Path, Path]]:
    """Two folders that no other evaluation is using: one that is kept, and one that is not."""
    for number in itertools.count():
        slot = campaign / str(number)
        slot.mkdir(parents=True, exist_ok=True)
        with open(slot / "lock", "w") as lock:
            if not try_lock(lock, fcntl.LOCK_EX):
                continue
            passing = slot / "passing"
            if passing.exists():  # its last user was killed, and the children may still be dying
                await anyio.sleep(2 * GRACE_SECONDS)
                await remove([passing])
            passing.mkdir()
            try:
                yield slot / "checkouts", passing
            finally:
                with anyio.CancelScope(shield=True):
                    await remove([passing])
            return
