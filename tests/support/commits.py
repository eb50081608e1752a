"""A campaign's evaluator with its pools, and commits to give it. No agent and no database."""

from actors.components import assemble
from loreleyd.domain.evaluation import Subject
from loreleyd.git.repository import Repository
from tests.support.campaigns import Project
from tests.support.repos import commit_files, git


def shell(kind, script, **more):
    """A step that first notes its kind and the commit's value in $NOTES/runs."""
    note = f'echo "{kind} $(cat value.txt)" >> "$NOTES/runs"'
    return {"kind": kind, "command": ["sh", "-c", f"{note}; {script}"], **more}


class Commits:
    """With `steps`, those are the evaluator. Other keys are `Project`'s."""

    def __init__(self, folder, steps=None, **keys):
        self.project = Project(folder, **keys)
        if steps:
            self.project.configure(evaluator={"plugin": None, "steps": steps})

    async def start(self):
        """Called again, it is a restart."""
        settings = self.project.settings
        self.repository = await Repository.open(settings.state_dir / "repository")
        root = await self.repository.fetch_root(settings.campaign.repo, self.project.root)
        self.components = await assemble(settings, self.repository, root)
        self.root = Subject(commit=root, goal="More.")
        return self

    async def candidate(self, value, files=None, base=None):
        base = (base or self.root).commit
        git(self.project.repo, "checkout", "-q", "--detach", base)
        commit = commit_files(self.project.repo, {"value.txt": f"{value}\n", **(files or {})})
        await self.repository.fetch_root(str(self.project.repo), commit)
        return Subject(commit=commit, goal="More.", kind="seed", base_commit=base)

    async def evaluate(self, subject):
        parts = self.components
        return await parts.evaluator.evaluate_commit(parts.evaluator_checkouts, subject)

    async def passed(self, value, files=None):
        subject = await self.candidate(value, files)
        evaluation = await self.evaluate(subject)
        assert evaluation.passed, evaluation
        return subject

    async def round(self, *subjects):
        parts = self.components
        return await parts.evaluator.measure_round(parts.evaluator_checkouts, subjects)

    async def scores(self, *subjects):
        return [evaluation.metrics.get("score") for evaluation in await self.round(*subjects)]

    def runs(self):
        """What was noted since the last call."""
        file = self.project.notes / "runs"
        lines = file.read_text().splitlines() if file.exists() else []
        file.write_text("")
        return lines
