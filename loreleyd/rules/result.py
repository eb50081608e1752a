"""Which commit is the campaign's result. Its figures and its verdict are that commit's own."""

from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.candidate import Candidate, Gain
from loreleyd.domain.result import Reading, Result, ResultVerdict
from loreleyd.domain.verification import Finalist, Verification
from loreleyd.rules.measuring.estimates import of_leader
from loreleyd.text.words import one_line, short


def commit_to_merge(state: CampaignState) -> str | None:
    """The best commit, unless a verification has measured that and preferred another."""
    checked = state.standing.verification
    leader = None if state.leader == state.root else state.leader
    if checked and checked.verdict == "improved" and (not leader or _finalist(checked, leader)):
        return checked.commit
    return leader


def result_of(state: CampaignState, chosen: Candidate) -> Result:
    """`chosen` is the commit to merge."""
    checked, commit = state.standing.verification, chosen.commit
    readings = _as_searched(state, chosen)
    verdict: ResultVerdict = "unverified"
    note = None
    if checked and checked.commit == commit:
        verdict, note = checked.verdict, checked.note
        readings |= _as_verified(state, checked, checked)
        readings |= {
            each.name: Reading(
                name=each.name,
                before=each.baseline,
                after=each.value,
                gain=each.gain,
                interval=each.interval,
            )
            for each in checked.objectives
        }
    elif checked and (own := _finalist(checked, commit)):
        if own.failure:
            verdict, note, readings = "failed", one_line(own.failure), {}
        else:
            is_loss = own.interval and Gain(0, own.interval).finding == "worse"
            verdict, note = "regressed" if is_loss else "no_evidence", checked.note
            readings |= _as_verified(state, checked, own)
    elif checked and checked.verdict == "improved":
        note = f"it is newer than the last verification, which passed {short(checked.commit)}"
    return Result(
        commit=commit,
        branch=state.branch("verified" if verdict == "improved" else "best"),
        verdict=verdict,
        readings=tuple(readings.values()),
        note=note,
    )


def _finalist(checked: Verification, commit: str) -> Finalist | None:
    return next((each for each in checked.finalists if each.commit == commit), None)


def _as_searched(state: CampaignState, chosen: Candidate) -> dict[str, Reading]:
    """What a failing root reads is nothing to compare with."""
    estimates, _, interval = of_leader(state, chosen)
    baseline = state.epoch.baseline
    root = state.epoch.root_metrics if baseline and baseline.evaluation.passed else {}
    return {
        name: Reading(
            name=name,
            before=root.get(name),
            after=estimates[name],
            gain=objective.gain(root[name], estimates[name]) if name in root else None,
            interval=interval if name in root and objective == state.objectives.primary else None,
        )
        for objective in state.objectives.all
        if (name := objective.name) in estimates
    }


def _as_verified(
    state: CampaignState, checked: Verification, measured: Verification | Finalist
) -> dict[str, Reading]:
    primary, before, gain = state.objectives.primary, checked.baseline, measured.gain
    if primary is None or before is None or gain is None:
        return {}
    after = before + primary.sign * gain
    reading = Reading(
        name=primary.name, before=before, after=after, gain=gain, interval=measured.interval
    )
    return {primary.name: reading}
