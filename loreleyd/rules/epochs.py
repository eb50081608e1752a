"""Whether a campaign can go on under settings that differ from those that it was run with."""

from collections.abc import Collection, Mapping

from loreleyd.domain.errors import UsageError


def changed_parts(stored: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """Of two sets of fingerprints. A part that was never stored has not changed."""
    return sorted(part for part, digest in now.items() if stored.get(part, digest) != digest)


def needs_new_epoch(
    changed: Collection[str], *, rescore: bool, has_candidates: bool, has_other_hosts: bool
) -> bool:
    """Raises if the stored scores would lose their meaning, and the user has not asked for that."""
    if changed and has_other_hosts:
        raise UsageError(
            f"other hosts are running this campaign, and this one's {' and '.join(changed)}"
            " settings differ from theirs; give it the same files, or stop them first"
        )
    if rescore and has_other_hosts:
        raise UsageError("stop the campaign's other hosts before a rescore")
    if "judge" in changed and has_candidates:
        raise UsageError(
            "the judge's criteria or model changed, and its scores are objectives; restore them, or"
            " start a campaign with a new name (its root may be this one's best commit)"
        )
    # The search settings only place the scores. Until a candidate has passed, there is nothing
    # but the baseline to take again.
    measuring = [part for part in changed if part != "search"]
    if measuring and has_candidates and not rescore:
        raise UsageError(
            f"the {' and the '.join(measuring)} changed since the stored scores were measured;"
            " `loreleyd run --rescore` evaluates the archive again, and a new name starts afresh"
        )
    return rescore or bool(measuring)
