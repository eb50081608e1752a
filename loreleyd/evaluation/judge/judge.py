"""Gets one verdict on a candidate, from an agent call with a fresh context."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

import anyio
import anyio.to_thread
import msgspec

from loreleyd.agents.agent import Agent, Call
from loreleyd.agents.call import UsageListener
from loreleyd.agents.record import NOTHING
from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.usage import AgentReply, Meter
from loreleyd.domain.value import Value
from loreleyd.domain.verdict import Criterion, Verdict
from loreleyd.evaluation.judge.prompt import DIFF_LIMIT, JudgePrompt
from loreleyd.evaluation.judge.reply import MalformedReply, read_reply
from loreleyd.evaluation.judge.tools import Tools, check_tools
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.judge import JudgeSettings
from loreleyd.text.known_secrets import KnownSecrets


class Graded(Value):
    """If the call itself went wrong, `reply.status` says how and the other fields are None."""

    reply: AgentReply
    verdict: Verdict | None = None
    complaint: str | None = None  # the reply was malformed; ask again, passing this back
    failure: Evaluation | None = None  # the app or a tool did not start, so no call was made
    mistake: str | None = None  # in the user's template, so no call was made


class Judge:
    def __init__(
        self,
        settings: JudgeSettings,
        sandbox: Sandbox,
        scratch: Path,
        *,
        readable: Sequence[Path] = (),
        templates: Path | None = None,
        known_secrets: KnownSecrets | None = None,
    ) -> None:
        self.settings = settings
        self._sandbox = sandbox
        self._scratch = scratch
        self._readable = readable
        self.agent = Agent(
            settings, sandbox, scratch, readable=readable, known_secrets=known_secrets
        )
        self._prompt = JudgePrompt(settings, templates)

    def check(self) -> None:
        """Raises UsageError if no verdict could be had. Spends nothing."""
        try:
            self.agent.check()
        except UsageError as error:
            raise UsageError(f"[judge]: {error}") from None
        self._prompt.check()
        check_tools(self.settings, self._sandbox)

    async def grade(
        self,
        checkout: Path,
        subject: Subject,
        *,
        diff: bytes,
        evaluation: Evaluation,
        criteria: Sequence[Criterion],
        attempt: int,
        iteration: int,
        complaint: str | None,
        meter: Meter,
        on_usage: UsageListener | None = None,
        call_folder: Path | None = None,
    ) -> Graded:
        """Makes at most one agent call. The app and the tools are gone when it returns."""
        meter.usage = NOTHING  # until the agent is called
        try:
            self._scratch.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix="judge-", dir=self._scratch))
        except OSError as error:
            summary = f"The judge has no scratch folder: {error}"
            return _not_called(Evaluation(outcome="infrastructure_failed", summary=summary))
        try:
            whole_diff = folder / "change.patch" if len(diff) > DIFF_LIMIT else None
            if whole_diff:
                await anyio.Path(whole_diff).write_bytes(diff)
            prompt = self._prompt.render(
                goal=subject.goal,
                diff=diff,
                evaluation=evaluation,
                criteria=criteria,
                complaint=complaint,
                whole_diff=whole_diff,
            )
            call = Call(
                phase="judging",
                prompt=prompt,
                worktree=checkout,
                job_id=subject.job_id or UUID(int=0),
                attempt=attempt,
                readable=[whole_diff] if whole_diff else [],
                max_tokens=self.settings.max_tokens,
                on_usage=on_usage,
                folder=call_folder,
            )
            reply = await self._call_with_tools(call, folder, subject.diff_summary, meter)
        except UsageError as error:
            return Graded(AgentReply(status="failed", error=str(error)), mistake=str(error))
        finally:
            with anyio.CancelScope(shield=True):
                await anyio.to_thread.run_sync(shutil.rmtree, folder, True)

        if isinstance(reply, Evaluation):
            return _not_called(reply)
        if reply.status != "ok":
            return Graded(reply)
        # The coder works in another folder, and its capsule would hide these paths.
        report = reply.report.replace(f"{checkout}/", "")
        reply = msgspec.structs.replace(reply, report=report)
        return graded_by(reply, criteria, iteration, self.settings)

    async def _call_with_tools(
        self, call: Call, folder: Path, diff_summary: str, meter: Meter
    ) -> AgentReply | Evaluation:
        outcome: AgentReply | Evaluation
        async with anyio.create_task_group() as group:
            tools = Tools(
                self.settings,
                self._sandbox,
                group,
                folder=folder,
                checkout=call.worktree,
                readable=self._readable,
            )
            if failure := await tools.start(diff_summary):
                outcome = failure
            else:
                call = msgspec.structs.replace(
                    call, mcp_servers=tools.commands, readable=[*call.readable, *tools.sockets]
                )
                outcome = await self.agent.call(call, meter)
            group.cancel_scope.cancel()
        return outcome


def graded_by(
    reply: AgentReply, criteria: Sequence[Criterion], iteration: int, settings: JudgeSettings
) -> Graded:
    try:
        limit = settings.max_iterations
        verdict = read_reply(reply.report, criteria, iteration=iteration, max_iterations=limit)
    except MalformedReply as error:
        return Graded(reply, complaint=str(error))
    return Graded(reply, verdict)


def _not_called(failure: Evaluation) -> Graded:
    return Graded(AgentReply(status="failed", error=failure.summary), failure=failure)
