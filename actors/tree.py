"""Builds the actors that need no database, for the daemon and for tests alike."""

from actors.evaluator import EvaluatorActor
from actors.messages import Mailboxes
from actors.scope_gate import ScopeGate
from actors.steps import Workshop
from actors.worker import WorkerActor
from loreleyd.evaluation.host_lock import HostLock
from loreleyd.parts import Parts
from loreleyd.rework import ReworkPolicy
from loreleyd.settings.root import is_judged


def build_scope_gate(parts: Parts, mailboxes: Mailboxes) -> ScopeGate:
    return ScopeGate(
        mailboxes.scope_gate, parts.repository, parts.settings.scope, parts.always_protected
    )


def build_evaluator(parts: Parts, mailboxes: Mailboxes) -> EvaluatorActor:
    return EvaluatorActor(
        mailboxes.evaluator,
        parts.repository,
        parts.evaluator_checkouts,
        evaluator=parts.evaluator,
        verifier=parts.verifier,
        concurrency=parts.settings.evaluator.concurrency,
        host_lock=HostLock(parts.settings.campaign.lock_dir),
        judge=parts.judge,
        # Scores that are compared across candidates must all measure from the same place.
        judge_from=parts.root if any(map(is_judged, parts.settings.directions)) else None,
    )


def build_workers(parts: Parts, mailboxes: Mailboxes) -> list[WorkerActor]:
    settings = parts.settings
    workshop = Workshop(
        repository=parts.repository,
        checkouts=parts.agent_checkouts,
        planner=parts.planner,
        coder=parts.coder,
        prompts=parts.prompts,
        scope=settings.scope,
        policy=ReworkPolicy(settings.rework, settings.judging),
    )
    numbers = range(1, settings.campaign.workers + 1)
    return [WorkerActor(number, mailboxes, workshop) for number in numbers]
