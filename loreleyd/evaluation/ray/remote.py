"""The daemon's side: packs a commit, runs a driver, and tries again when the cluster fails."""

import importlib.util
import math
import os
from collections.abc import Sequence
from pathlib import Path

import anyio
import structlog
from msgspec.structs import replace

from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.capsule import SUMMARY_LIMIT, storable
from loreleyd.evaluation.evaluator import Evaluator, infrastructure_failure
from loreleyd.evaluation.examination import MOST_RUNS
from loreleyd.evaluation.ray.driver_process import DriverProcess
from loreleyd.evaluation.ray.order import (
    Errand,
    Order,
    Reply,
    Trouble,
)
from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.command import GitError, shown
from loreleyd.git.repository import Repository
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.settings.places import digest
from loreleyd.settings.root import Settings
from loreleyd.system.waits import waiting
from loreleyd.text.words import some_of

log = structlog.get_logger()

MOST_LOSSES = 3
RECONNECT_SECONDS = 5
SLACK_SECONDS = 600  # for transfer and checkout, beyond the evaluator's own time limits


class RayEvaluator(Evaluator):
    """`own` are more files to send. `withheld` are those that it would not see on this host."""

    def __init__(
        self,
        section: EvaluatorSettings,
        settings: Settings,
        repository: Repository,
        root: str,
        *,
        own: Sequence[Path],
        withheld: Sequence[Path],
        sandbox_needed: bool,
    ) -> None:
        super().__init__(section, Sandbox(), settings.state_dir / "scratch")
        assert section.ray
        self._ray = section.ray
        self._repository = repository
        self._withheld = tuple(map(str, withheld))
        self._own = own
        self._data = settings.campaign.data
        self._setup_seconds = settings.evaluator.timeout_seconds
        setup = settings.campaign.setup
        names = {*section.pass_env, *(settings.evaluator.pass_env if setup else ())}
        self._order = Order(
            campaign=digest(f"{settings.campaign.name} {root}"),
            root=root,
            evaluator=section.model_dump(
                mode="json", include=set(EvaluatorSettings.model_fields) - {"ray"}
            ),
            setup=setup,
            setup_with=settings.evaluator.model_dump(
                mode="json", include={"env", "pass_env", "timeout_seconds"} if setup else set()
            ),
            keep=settings.campaign.keep,
            sandbox=settings.sandbox.model_dump(mode="json"),
            sandbox_needed=sandbox_needed,
            passed_env={k: v for k, v in child_environment(names).items() if k in names},
        )

    async def check(self) -> None:
        """Loads the evaluator on a node that has the resources. Raises CampaignError if not."""
        client = self._ray.address.startswith("ray://")
        if not all(map(importlib.util.find_spec, ["ray", "grpc"] if client else ["ray"])):
            raise UsageError("evaluator.ray needs an extra: install loreleyd[ray]")
        await self._refuse_unsendable(None, self._order.root)
        for path in (*self.own_files(), *self._ray.files):
            if not path.exists():
                raise UsageError(f"{path} is to be sent to the Ray cluster, but is not there.")
        reply = await self._send(self._order)
        if reply.trouble:
            error = UsageError if reply.trouble.kind == "unusable" else CampaignError
            raise error(self._clean(reply.trouble.message))
        for warning in reply.evaluations[0].warnings:
            log.warning(warning)

    async def evaluate(self, checkout: Path, subject: Subject) -> Evaluation:
        """Changes to the checkout's tracked files are sent too, as a commit of their own."""
        repository = self._repository
        with self._temporary_folder() as folder:
            git = repository.git.on_files(checkout, Path(folder, "index"))
            await git.output("read-tree", subject.commit)
            await git.output("add", "--update")
            tree = await git.text("write-tree")
        if tree != await repository.tree_of(subject.commit):
            commit = await repository.commit(tree, subject.commit, "Uncommitted changes")
            subject = replace(subject, commit=commit)
        return (await self._evaluate(replace(self._order, subjects=(subject,))))[0]

    async def evaluate_commit(
        self, checkouts: CheckoutPool, subject: Subject, *, fresh: bool = False
    ) -> Evaluation:
        fresh = fresh or checkouts.single_use
        return (await self._evaluate(replace(self._order, subjects=(subject,), fresh=fresh)))[0]

    async def measure_round(
        self, checkouts: CheckoutPool, subjects: Sequence[Subject]
    ) -> tuple[Evaluation, ...]:
        """One node measures them all. If it is lost, the whole round is run again."""
        order = replace(self._order, subjects=tuple(subjects), is_round=True)
        return await self._evaluate(replace(order, fresh=checkouts.single_use))

    async def profile(self, checkouts: CheckoutPool, subject: Subject) -> Evaluation:
        return (await self._evaluate(replace(self._order, subjects=(subject,), is_profile=True)))[0]

    async def _evaluate(self, order: Order) -> tuple[Evaluation, ...]:
        assert self.epoch
        if refusal := self._refusal_after_edit():
            return (refusal,) * len(order.subjects)
        order = replace(order, epoch=self.epoch.name)
        losses: list[str] = []
        gives_up_at = math.inf
        while True:
            reply = await self._send(order)
            if reply.evaluations:
                self._has_passed |= any(each.passed for each in reply.evaluations)
                return tuple(replace(e, warnings=(*losses, *e.warnings)) for e in reply.evaluations)
            assert reply.trouble
            kind, message = reply.trouble.kind, self._clean(reply.trouble.message)
            if kind == "lost" and len(losses) + 1 < MOST_LOSSES:
                losses.append(f"It was tried again. {message}")
                gives_up_at = math.inf
            elif kind == "unreachable" and anyio.current_time() < gives_up_at:
                gives_up_at = min(gives_up_at, anyio.current_time() + self._ray.wait_seconds)
            else:
                failure = replace(infrastructure_failure(message), warnings=tuple(losses))
                return (failure,) * len(order.subjects)
            log.warning("trying the evaluation again", why=message)
            await anyio.sleep(RECONNECT_SECONDS if kind == "unreachable" else 0)

    async def _send(self, order: Order) -> Reply:
        try:
            with self._temporary_folder() as folder:
                if order.subjects:
                    shallow = await self._pack(order.subjects, Path(folder))
                    order = replace(order, shallow=shallow)
                with waiting("waiting for Ray"):
                    return await self._drive(replace(order, sent=self._to_send()), Path(folder))
        except (GitError, UsageError, OSError) as error:
            return Reply(trouble=Trouble("unusable", f"Nothing could be sent to Ray: {error}"))

    async def _pack(self, subjects: Sequence[Subject], folder: Path) -> tuple[str, ...]:
        """Packs the history from the root on. Returns the commits at which it is cut."""
        root, cuts = self._order.root, self._repository.path / "shallow"
        shallow = tuple({root, *(cuts.read_text().split() if cuts.exists() else ())})
        commits = [c for subject in subjects for c in (subject.commit, subject.base_commit) if c]
        for subject in subjects:
            await self._refuse_unsendable(root, subject.commit)
        lines = [*(f"--shallow {commit}" for commit in shallow), root, *commits, ""]
        await self._repository.git.output(
            *("pack-objects", "--revs", "--quiet", str(folder / "commit")),
            stdin="\n".join(lines).encode(),
        )
        return shallow

    async def _refuse_unsendable(self, base: str | None, commit: str) -> None:
        changes = await self._repository.changes(base, commit)
        paths = [change.path for change in changes if self._repository.is_held_elsewhere(change)]
        if paths := [*self._data, *paths]:
            raise UsageError(
                f"Ray's nodes would lack {some_of([*map(shown, paths)])}: submodules, Git LFS "
                "files and campaign.data are not sent. Remove evaluator.ray to evaluate here."
            )

    def _to_send(self) -> tuple[str, ...]:
        own = self.own_files()
        beside = [module for file in own for module in sorted(file.parent.glob("*.py"))]
        paths = (*own, *beside, *self._settings.python_paths, *self._ray.files, *self._own)
        return tuple(dict.fromkeys(str(path) for path in paths if path.exists()))

    async def _drive(self, order: Order, folder: Path) -> Reply:
        ray, settings = self._ray, self._settings
        errand = Errand(
            address=ray.address,
            num_cpus=ray.num_cpus,
            num_gpus=ray.num_gpus,
            wait_seconds=ray.wait_seconds,
            withheld=self._withheld,
            order=order,
        )
        one_run = settings.timeout_seconds * settings.repeats + self._setup_seconds
        # The root may have to be examined first. In a round, each subject is built and measured.
        work_seconds = one_run * (2 * MOST_RUNS + 2 * len(order.subjects))
        return await DriverProcess(folder, ray.wait_seconds + work_seconds + SLACK_SECONDS).run(
            errand
        )

    def _clean(self, message: str) -> str:
        secrets = [*self._secrets(), os.environ.get("RAY_AUTH_TOKEN", "")]
        return storable(message, SUMMARY_LIMIT, secrets)
