"""Builds the actors that need no database, for the daemon and for tests alike."""

from actors.components import Components
from actors.evaluator import EvaluatorActor
from actors.messages import Mailboxes
from actors.scope_gate import ScopeGate
from actors.workbench import Workbenches
from actors.worker.actor import WorkerActor
from actors.worker.briefing import Briefing
from actors.worker.journal import Journal
from actors.worker.steps import WorkerTools
from loreleyd.domain.objectives import is_judged
from loreleyd.evaluation.host_lock import HostLock
from loreleyd.evaluation.profile_cache import ProfileCache
from loreleyd.rules.rework import ReworkPolicy


def build_scope_gate(components: Components, mailboxes: Mailboxes) -> ScopeGate:
    return ScopeGate(
        mailboxes.scope_gate,
        components.repository,
        components.settings.scope,
        components.always_protected,
    )


def build_evaluator(
    components: Components, mailboxes: Mailboxes, workbenches: Workbenches | None = None
) -> EvaluatorActor:
    benches = workbenches or Workbenches(components.settings, components.repository)
    return EvaluatorActor(
        mailboxes.evaluator,
        components.repository,
        components.evaluator_checkouts,
        evaluator=components.evaluator,
        verifier=components.verifier,
        verifier_checkouts=components.verifier_checkouts,
        concurrency=components.settings.evaluator.concurrency,
        host_lock=HostLock(components.settings.campaign.lock_dir),
        profiles=ProfileCache(
            components.settings.state_dir / "profiles",
            recipe=[components.evaluator.fingerprint(), components.settings.evaluator.profile],
        ),
        try_on_tip=lambda asked: benches.try_on_tip(asked.commit, components.root, asked.revision),
        rehearsal=components.rehearsal(components.settings),
        judge=components.judge,
        # Scores that are compared across candidates must all measure from the same place.
        judge_from=components.root if any(map(is_judged, components.settings.directions)) else None,
    )


def build_journal(components: Components, earlier: Journal | None = None) -> Journal:
    settings, judge = components.settings, components.judge
    agents = [agent for crew in components.crews.values() for agent in (crew.planner, crew.coder)]
    agents.append(judge.agent if judge else None)
    folder, checkouts = settings.state_dir / "calls", components.agent_checkouts
    return Journal(folder, checkouts, settings.scope, [*filter(None, agents)], earlier)


def build_workers(
    components: Components, mailboxes: Mailboxes, journal: Journal, count: int
) -> list[WorkerActor]:
    settings = components.settings
    briefing = Briefing(components.orientation, settings.state_dir / "scratch")
    tools = {
        name: WorkerTools(
            repository=components.repository,
            checkouts=components.agent_checkouts,
            planner=crew.planner,
            coder=crew.coder,
            prompts=crew.prompts,
            briefing=briefing,
            journal=journal,
            staging=components.staging,
            has_profile=settings.evaluator.profile is not None,
            scope=settings.scope,
            policy=ReworkPolicy(settings.rework, settings.judging),
        )
        for name, crew in components.crews.items()
    }
    return [WorkerActor(number, mailboxes, tools) for number in range(1, count + 1)]
