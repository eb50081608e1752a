"""Agents leave some cores to timed runs."""

import os

import pytest

from actors.testing import start_actors
from loreleyd.evaluation import cores
from loreleyd.evaluation.cores import cpus_for_agents, physical_cores
from tests.support.campaigns import INCREMENT, Project
from tests.support.repos import write_files


@pytest.mark.parametrize(
    ("count", "runs_at_once", "first"),
    [(1, 1, None), (2, 1, None), (3, 1, 1), (4, 2, 2), (4, 3, None), (16, 1, 4), (16, 9, None)],
)
def test_how_many_are_spared(count, runs_at_once, first):
    expected = tuple(range(first, count)) if first else ()
    assert cpus_for_agents([[cpu] for cpu in range(count)], runs_at_once) == expected


def test_the_threads_of_a_core_go_together(tmp_path):
    siblings = {cpu: f"{cpu % 4},{cpu % 4 + 4}\n" for cpu in range(8)}
    write_files(tmp_path, {f"cpu{n}/topology/thread_siblings_list": s for n, s in siblings.items()})
    assert cpus_for_agents(physical_cores(range(8), tmp_path), 1) == (1, 5, 2, 6, 3, 7)
    assert physical_cores({1, 2, 5, 9}, tmp_path) == [[1, 5], [2], [9]]


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["off", "required"])
async def test_an_agent_is_kept_off_them_and_the_evaluator_is_not(tmp_path, monkeypatch, mode):
    cpus = sorted(os.sched_getaffinity(0))
    monkeypatch.setattr(cores, "LEAST_FOR_AGENTS", 1)
    monkeypatch.setattr(cores, "physical_cores", lambda: [cpus[:1], cpus[-1:]])
    project = Project(
        tmp_path,
        coding=f'grep Cpus_allowed_list /proc/self/status > "$NOTES/cpus"; {INCREMENT}',
        evaluate="return EvalPass('ok', metrics={'score': len(os.sched_getaffinity(0))})",
        sandbox={"mode": mode},
    )
    async with start_actors(project.folder, **project.values) as rig:
        ending = await rig.run_job()
    assert ending.evidence.attempt.evaluation.metrics == {"score": len(cpus)}
    assert (project.notes / "cpus").read_text().split()[1] == str(cpus[-1])
