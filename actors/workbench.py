"""Evaluates commits on a newer tip of the user's branch, by that tip's own tests and set-up.

It has checkouts of its own. Each run has the host to itself, as a verification's does, so it never
meets one of the campaign's evaluations.
"""

import contextlib
from collections.abc import AsyncIterator, Sequence

import anyio
from msgspec.structs import replace

from actors.components import Components, assemble
from loreleyd.domain.errors import CampaignError, WrongState
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.host_lock import HostLock
from loreleyd.git.combining import Conflict, are_related, squashed, with_step
from loreleyd.git.files import remove
from loreleyd.git.repository import Repository
from loreleyd.settings.root import Settings
from loreleyd.text.words import one_line, short, some_of


class Workbench:
    def __init__(self, components: Components) -> None:
        self.components = components
        self.tip = components.root
        self._lock = HostLock(components.settings.campaign.lock_dir)
        self._evaluations: dict[str, Evaluation] = {}  # by tree

    async def evaluate(self, commit: str) -> Evaluation:
        """Once for each tree."""
        components = self.components
        tree = await components.repository.tree_of(commit)
        if tree not in self._evaluations:
            subject = self._subject(commit, "baseline" if commit == self.tip else "merge")
            async with self._lock.alone():
                self._evaluations[tree] = await components.evaluator.evaluate_commit(
                    components.evaluator_checkouts, subject
                )
        return self._evaluations[tree]

    async def round(self, commits: Sequence[str]) -> Sequence[Evaluation]:
        components, subjects = self.components, [self._subject(c, "compare") for c in commits]
        async with self._lock.alone():
            return await components.evaluator.measure_round(
                components.evaluator_checkouts, subjects
            )

    async def verify(self, commits: Sequence[str], *, whole: bool) -> Sequence[Evaluation]:
        verifier, checkouts = self.components.verifier, self.components.verifier_checkouts
        subjects = [self._subject(commit, "verify") for commit in commits]
        async with self._lock.alone():
            if not whole:
                return await verifier.measure_round(checkouts, subjects)
            return [await verifier.evaluate_commit(checkouts, s, fresh=True) for s in subjects]

    def _subject(self, commit: str, kind: str) -> Subject:
        goal = self.components.settings.campaign.goal
        base = self.tip if kind == "merge" else None
        return Subject(commit=commit, goal=goal, kind=kind, base_commit=base)


class Workbenches:
    """Lends one at a time."""

    def __init__(self, settings: Settings, repository: Repository) -> None:
        self._settings = settings
        self._repository = repository
        self._turn = anyio.Lock()

    async def fetch(self, rev: str, root: str) -> str:
        tip = await self._repository.fetch_root(self._settings.campaign.repo, rev)
        if tip != root and not await are_related(self._repository, root, tip):
            raise WrongState(
                f"{one_line(rev, 80)} shares no history and few files with the campaign's root,"
                f" {short(root)}; name a commit of the same project"
            )
        return tip

    @contextlib.asynccontextmanager
    async def on(self, tip: str) -> AsyncIterator[Workbench]:
        folder = self._settings.state_dir / "workbench"
        async with self._turn:
            await remove([folder])  # what a crash left
            try:
                components = await assemble(
                    self._settings.with_state_in(folder), self._repository, tip
                )
                await components.check_verifier()
                yield Workbench(components)
            finally:
                with anyio.CancelScope(shield=True):
                    await remove([folder])

    async def try_on_tip(self, commit: str, root: str, rev: str) -> Evaluation:
        """`candidate_failed` only if the tip passes by itself, and fails with these changes."""
        try:
            tip = await self.fetch(rev, root)
            if tip == root:
                return Evaluation(outcome="passed")
            where = f"the tip of {one_line(rev, 80)} ({short(tip)})"
            step = await squashed(self._repository, root, commit)
            if isinstance(tree := await with_step(self._repository, tip, step), Conflict):
                return _not_tried(f"it conflicts with {where} in {some_of(tree.files)}")
            async with self.on(tip) as bench:
                found = await bench.evaluate(await self._repository.commit(tree, tip, "On the tip"))
                if found.passed:
                    return Evaluation(outcome="passed")
                if found.outcome != "candidate_failed" or not (await bench.evaluate(tip)).passed:
                    return _not_tried(f"it could not be tested on {where}: {found.summary}")
            return replace(found, summary=f"it fails on {where}: {found.summary}", artifacts=())
        except CampaignError as error:
            return _not_tried(f"it was not tested on the tip: {error}")


def _not_tried(why: str) -> Evaluation:
    return Evaluation(outcome="inconclusive", summary=one_line(why, 500))
