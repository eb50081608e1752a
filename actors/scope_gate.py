"""ScopeGate: owns the scope rules. It keeps no state, so a crash loses nothing."""

from collections.abc import Sequence

from actors.messages import CheckScope
from actors.runtime import Mailbox
from loreleyd.domain.job import Failure
from loreleyd.git.command import GitError
from loreleyd.git.repository import Repository
from loreleyd.git.scope import ScopeReport, check_scope
from loreleyd.settings.scope import ScopeSettings


class ScopeGate:
    name = "scope_gate"

    def __init__(
        self,
        mailbox: Mailbox,
        repository: Repository,
        settings: ScopeSettings,
        always_protected: Sequence[str],
    ) -> None:
        self._mailbox = mailbox
        self._repository = repository
        self._settings = settings
        self._always_protected = always_protected

    async def run(self) -> None:
        await self._mailbox.serve(self._check)

    async def _check(self, request: CheckScope) -> ScopeReport | Failure:
        try:
            return await check_scope(
                self._repository, self._settings, self._always_protected, request.base, request.tree
            )
        except GitError as error:
            return Failure(reason="infrastructure_failed", stage="scope", summary=str(error))
