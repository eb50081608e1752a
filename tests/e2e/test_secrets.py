"""A campaign whose agent and set-up are careless with dummy secrets."""

import subprocess

from tests.support.campaigns import INCREMENT
from tests.support.repos import git

SECRETS = {"AGENTS_OWN": "dummy-agents-value", "FOR_SETUP": "dummy-setups-value"}
PLAIN = {"MODE": "fast", "PACKAGE": "the_projects_package"}


def test_a_change_with_a_secret_is_rejected_and_the_secret_is_kept_nowhere(project):
    campaign = project(
        files={"value.txt": "0\n", "README": "the_projects_package\n", ".gitignore": "deps\n"},
        planning="echo $AGENTS_OWN $PACKAGE; cat deps/config",
        coding=f"""
            echo $PACKAGE $AGENTS_OWN $(cat deps/config); {INCREMENT}
            echo $MODE $PACKAGE > notes.txt
            [ $LORELEYD_ATTEMPT = 2 ] || echo $AGENTS_OWN $(cat deps/config) >> notes.txt
        """,
        campaign={
            "setup": ["sh", "-c", "mkdir deps; echo $FOR_SETUP > deps/config"],
            "keep": ["deps"],
        },
        agent={"pass_env": ["AGENTS_OWN", *PLAIN]},
        evaluator={"pass_env": ["FOR_SETUP"]},
        rework={"failure_kinds": ["scope"]},
    )

    ran = campaign.cli("run", env=SECRETS | PLAIN)

    [job] = campaign.json("jobs", "list")
    assert [attempt["failure_kind"] for attempt in job["attempts"]] == ["scope", None]
    assert "notes.txt: held a secret" in campaign.prompt(job["id"], attempt=2)
    best = git(campaign.repo, "show", "loreleyd/test/best")
    assert "+fast the_projects_package" in best
    assert "the_projects_package [redacted] [redacted]" in best
    objects = ["cat-file", "--batch-all-objects", "--batch"]
    [private] = (campaign.folder / "state").glob("*/objects")
    everything = [
        ran.stdout + ran.stderr,
        campaign.cli("jobs", "logs", job["id"]).stdout,
        campaign.cli("jobs", "show", job["id"], "--json").stdout,
        campaign.cli("jobs", "show", job["id"]).stdout,
        *(prompt.read_text() for prompt in campaign.notes.glob("prompt-*")),
        *(
            str(subprocess.check_output(["git", *objects], cwd=repository))
            for repository in (campaign.repo, private.parent)
        ),
    ]
    assert not [text for text in everything for secret in SECRETS.values() if secret in text]


def test_a_failed_setup_does_not_show_its_secret(project):
    campaign = project(
        campaign={"setup": ["sh", "-c", "echo cannot use $FOR_SETUP; exit 1"]},
        evaluator={"pass_env": ["FOR_SETUP"]},
    )

    assert "cannot use [redacted]" in campaign.cli("doctor", status=1, env=SECRETS).stdout
