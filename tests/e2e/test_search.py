"""The search through the real daemon: merges, prompts that learn, known trees and rescoring."""

from tests.support.campaigns import SCORE
from tests.support.repos import git

# Jobs' own evaluations. So small a score is also read again now and then, as a check.
COUNT = 'if context.job_id: print(1, file=open(NOTES / "evaluations", "a"))'
SUM = """
total = sum(int(path.read_text()) for path in context.worktree.glob("*.txt"))
return EvalPass("a sum", metrics={"score": total})
"""
# Waits until both workers have their base, and then gives each a turn of its own.
TURN = """
until [ "$(grep -c planning "$NOTES/calls")" -ge 2 ]; do sleep 0.05; done
for turn in 1 2 3 4; do mkdir "$NOTES/turn-$turn" 2>/dev/null && break; done
"""


def evaluations(campaign):
    return len((campaign.notes / "evaluations").read_text().splitlines())


def test_parallel_wins_are_merged_without_an_agent(project):
    campaign = project(
        coding=TURN + "echo $turn > part$turn.txt",
        evaluate=SUM,
        campaign={"workers": 2, "max_jobs": 2},
    )
    campaign.cli("run")
    *seeds, merge = campaign.json("jobs", "list")
    lesser, greater = sorted(seeds, key=lambda job: job["metrics"]["score"])
    assert (merge["kind"], merge["metrics"]) == ("merge", {"score": 3})
    assert merge["donor_commit"] == lesser["result_commit"]
    parents = git(campaign.repo, "log", "-1", "--format=%P", "loreleyd/test/best")
    assert parents == greater["result_commit"]
    assert len(campaign.calls()) == 4


def test_a_conflicting_win_becomes_an_inspiration(project):
    campaign = project(
        coding=TURN + 'echo $turn > value.txt; echo "Turn $turn wrote its number"',
        campaign={"workers": 2, "max_jobs": 2},
    )
    campaign.cli("run")
    campaign.cli("run", "--max-jobs", "3")
    *_, merge, last = campaign.json("jobs", "list")
    assert (merge["kind"], merge["failure_reason"]) == ("merge", "merge_conflict")
    assert "Turn 1 wrote its number" in campaign.prompt(last["id"], "planning")


def test_a_known_tree_is_not_evaluated_again_and_later_jobs_hear_of_it(project):
    coding = """
        if [ "$(cat value.txt)" = 0 ]; then echo 5 > value.txt; echo 'Five is good'
        else echo 2 > value.txt; echo 'Perhaps two is better'; fi"""
    campaign = project(coding=coding, evaluate=COUNT + SCORE, campaign={"max_jobs": 3})
    campaign.cli("run")
    seed, first, second = campaign.json("jobs", "list")
    assert first["metrics"] == second["metrics"] == {"score": 2}
    assert evaluations(campaign) == 2  # the five and the two
    assert "Perhaps two is better" in campaign.prompt(second["id"], "planning")
    assert "Perhaps two" not in campaign.prompt(first["id"], "planning")
    assert "Five" not in campaign.prompt(seed["id"], "planning")


def test_a_changed_evaluator_is_refused_until_the_archive_is_rescored(project):
    campaign = project(campaign={"max_jobs": 3})
    campaign.cli("run")
    campaign.write_evaluator(SCORE.replace("int(text)", "10 - abs(int(text) - 2)"))
    assert "--rescore" in campaign.cli("run", status=2).stderr.splitlines()[-1]
    best = campaign.json("status")["best"]
    assert best["metrics"] == {"score": 3}

    campaign.cli("candidates", "quarantine", best["commit"])  # it is rescored when it returns
    campaign.cli("run", "--rescore")
    campaign.cli("candidates", "restore", best["commit"])
    campaign.cli("run")
    scores = [entry["metrics"]["score"] for entry in campaign.json("archive", "list")]
    assert sorted(scores) == [8, 9, 9, 10]
    assert git(campaign.repo, "show", "loreleyd/test/best:value.txt") == "2"
    assert len(campaign.calls()) == 6


def test_a_restart_continues_the_random_sequence(project):
    def bases(name, *budgets):
        (campaign.notes / "calls").unlink(missing_ok=True)
        campaign.configure(campaign={"name": name, "state_dir": name})
        for budget in budgets:
            campaign.cli("run", "--max-jobs", budget)
        jobs = campaign.json("jobs", "list")
        made_by = {job["result_commit"]: number for number, job in enumerate(jobs)}
        return [made_by.get(job["base_commit"]) for job in jobs]

    campaign = project(
        coding='grep -c coding "$NOTES/calls" > value.txt', search={"policy": "map-elites"}
    )
    in_one_go = bases("whole", 7)
    assert bases("halves", 3, 7) == in_one_go
    assert len(set(in_one_go)) > 2
