"""A worker's own rounds of a tree beside its base. They are stored nowhere."""

import random

import anyio

from actors import messages as m
from actors.runtime import Mailbox
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.evaluation import Subject
from loreleyd.domain.objectives import Objectives
from loreleyd.rules.measuring.comparing import with_round


async def after_round(
    evaluator: Mailbox, comparison: Comparison, goal: str, objectives: Objectives
) -> Comparison:
    commits, began = random.sample([comparison.commit, comparison.against], 2), anyio.current_time()
    subjects = tuple(Subject(commit=commit, goal=goal, kind="compare") for commit in commits)
    results = await evaluator.ask(m.Measure(subjects, is_round=True))
    runs = dict(zip(commits, results, strict=True))
    ours, theirs = runs[comparison.commit], runs[comparison.against]
    return with_round(comparison, ours, theirs, objectives, anyio.current_time() - began)
