"""What a commit is made of, and what is made of it.

Git cannot tell, because a merge is stored with the leader as its only parent.
"""

from collections.abc import Iterable, Iterator

from loreleyd.domain.candidate import Candidate, Change


class Lineage:
    """Candidates must come oldest first. The root need not be among them."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._candidates = {candidate.commit: candidate for candidate in candidates}

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self._candidates.values())

    def __getitem__(self, commit: str) -> Candidate:
        return self._candidates[commit]

    def get(self, commit: str | None) -> Candidate | None:
        return self._candidates.get(commit or "")

    def ancestry(self, commit: str) -> list[str]:
        """The commit, its parent, and so on to the root."""
        line = [commit]
        while (candidate := self.get(line[-1])) and candidate.parent:
            line.append(candidate.parent)
        return line

    def made_of(self, commit: str) -> set[str]:
        """Its ancestry, and the donors whose changes were merged into that."""
        line = self.ancestry(commit)
        donors = (candidate.donor for candidate in map(self.get, line) if candidate)
        return {*line, *filter(None, donors)}

    def changes(self, commit: str) -> list[Change]:
        """The agents' changes that lead from the root to the commit, in the order applied."""
        steps = filter(None, map(self.get, reversed(self.ancestry(commit))))
        made = (self.get(step.donor) or step for step in steps)
        return [
            Change(commit=each.commit, base=each.parent, job_id=each.job_id, gain=each.gain)
            for each in made
            if each.parent
        ]

    def root_of(self, commit: str) -> str:
        return self.ancestry(commit)[-1]

    def built_on(self, commits: Iterable[str]) -> dict[str, str]:
        """Those commits and whatever holds the change of one, each mapped to that one.

        A merge holds its donor's own change, and nothing of what the donor was built on.
        """
        named = set(commits)
        found = {commit: commit for commit in named}
        for each in self:  # a candidate is always newer than its parent and its donor
            merged = each.donor if each.donor in named else None
            if source := found.get(each.parent or "") or merged:
                found[each.commit] = source
        return found
