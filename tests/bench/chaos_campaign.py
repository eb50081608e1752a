"""The campaign that the chaos run torments. Its agent, evaluator and remote keep their own logs.

A job's id says what its agent does, so the right outcome of every job is known beforehand.
"""

from tests.support.campaigns import Project
from tests.support.repos import git, write_files

CALL_USD = 0.25
LEASE_SECONDS = 6
AGENT_SECONDS = 8
SECRET = "hunter2-of-the-evaluator"
HOOKS = ("pre-receive", "reference-transaction", "post-receive")

# Every process leaves a detached one behind, and one in sixteen of those ignores SIGTERM.
# A mishap is a file that the first script to move it acts on.
_PRELUDE = """#!/bin/sh
read nonce < /proc/sys/kernel/random/uuid
(case $nonce in 0*) trap '' TERM ;; esac; exec setsid sleep 600) < /dev/null > /dev/null 2>&1 &
mishap() { [ -e "$NOTES/$1" ] && mv "$NOTES/$1" "$NOTES/struck-$nonce" 2> /dev/null; }
"""
_AGENT = f"""{_PRELUDE}
cat > "$NOTES/prompt-$nonce"
call="${{PWD%/checkouts/*}} $LORELEYD_JOB_ID $LORELEYD_PHASE $LORELEYD_ATTEMPT $nonce"
echo "start $(date +%s.%N) $call" >> "$NOTES/agent"
if [ $LORELEYD_PHASE = coding ]; then
    echo $nonce >> step-$LORELEYD_JOB_ID
    echo "edit - $call" >> "$NOTES/agent"
    case $LORELEYD_JOB_ID-$LORELEYD_ATTEMPT in
        [0-3]*-1 | 4*) : > broken ;;
        5*) : > protected ;;
        *) rm -f broken ;;
    esac
    mishap agent-timeout && sleep 600
    mishap agent-crash && exit 1
    mishap provider-outage && exit 75
fi
sleep 0.4
echo '{{"input_tokens": 1, "output_tokens": 1, "cost_usd": {CALL_USD}}}' > "$LORELEYD_USAGE_FILE"
echo "Work $nonce"
echo "end - $call" >> "$NOTES/agent"
"""
# Only a commit's first run has a mishap, since one that keeps failing is rightly turned down.
_EVALUATOR = f"""{_PRELUDE}
sleep 0.1
commit=$(git rev-parse HEAD) || exit 1
score=$(ls | grep -c step-)
if [ -e broken ]; then
    echo "$commit failed" >> "$NOTES/evaluator"
    printf 'it is broken \\033[2J %s\\n' "$TEST_PASSWORD"
    exit 1
fi
if [ ! -e "$NOTES/ran-$commit" ]; then
    : > "$NOTES/ran-$commit"
    mishap flaky-test && echo 'a test failed by chance' && exit 1
    mishap evaluator-crash && exit 127
fi
echo "$commit $score" >> "$NOTES/evaluator"
echo "METRIC score=$score"
"""
# A hook waits for as long as its trap is set. The one that git calls with its locks held also
# logs every move of a branch.
_HOOK = """#!/bin/sh
name=$(basename "$0")
case $1 in
    committed) cat >> "{notes}/remote"; exit ;;
    aborted) exit ;;
esac
cat > /dev/null
[ $name = pre-receive ] && [ -e "{notes}/refuse" ] && exit 1
while [ -e "{notes}/trap-$name" ]; do touch "{notes}/held-$name"; sleep 0.05; done
"""


def make_project(folder, dsn, jobs):
    project = Project(folder, dsn=dsn)
    check = [str(folder / "check.sh")]
    project.configure(
        campaign={
            "drain_seconds": 0,
            "workers": 2,
            "max_jobs": jobs,
            "patience": jobs,
            "lease_seconds": LEASE_SECONDS,
        },
        agent={"timeout_seconds": AGENT_SECONDS},
        evaluator={
            "plugin": None,
            "steps": [{"kind": "test", "command": check}],
            "env": {"NOTES": str(project.notes), "TEST_PASSWORD": SECRET},
        },
        scope={"protected": ["protected"]},
    )
    write_files(folder, {"agent.sh": _AGENT, "check.sh": _EVALUATOR})
    hook = _HOOK.format(notes=project.notes)
    write_files(project.repo / ".git/hooks", dict.fromkeys(HOOKS, hook))
    write_files(project.repo, {"value.txt": "unsaved\n", "staged.txt": "staged\n"})
    git(project.repo, "add", "staged.txt")
    return project


def users_own(project):
    """The checkout, index and branches, which no campaign may touch."""
    files = [*project.repo.glob("*.txt"), project.repo / ".git/index", project.repo / ".git/HEAD"]
    names = sorted(path.name for path in project.repo.iterdir())
    return (
        names,
        {path: path.read_bytes() for path in files},
        git(project.repo, "rev-parse", "main"),
    )


def expected_ending(job_id):
    """The failure reason, and the number of attempts."""
    return {
        **dict.fromkeys("0123", (None, 2)),
        "4": ("candidate_failed", 2),
        "5": ("scope_violation", 1),
    }.get(job_id[0], (None, 1))
