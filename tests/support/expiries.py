"""Campaigns of a real CLI on a subscription whose access token keeps expiring."""

import shlex
import threading
from dataclasses import dataclass

from tests.support.agent_clis import Installation
from tests.support.campaigns import Project
from tests.support.model_server import Turn
from tests.support.offline_model import run_offline
from tests.support.subscription import Subscription

# The scripted server cannot read compressed requests.
COMMANDS = {"codex": ["codex", "-c", "features.enable_request_compression=false"]}
OWN_CALL = {
    "codex": f"{shlex.join(COMMANDS['codex'])} exec --skip-git-repo-check -m gpt-5 Hello",
    "claude": "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 claude -p Hello",
}
ANSWERS_BETWEEN_EXPIRIES = 4


def subscriber(backend, folder, script, lifetime=3600):
    """A user who has a login and no key, that login's provider, and its file."""
    user = Installation(backend, folder)
    provider = Subscription(script, folder)
    user.env = {name: user.env[name] for name in ("PATH", "HOME")} | provider.env
    user.settings |= {"base_url": None, "command": COMMANDS.get(backend)}
    return user, provider, provider.sign_in(backend, user.home, lifetime)


@dataclass
class Outcome:
    renewals: int
    reuses: int  # of a refresh token; the first ends the login
    jobs: int
    failures: list[str]  # why each job that did not pass ended
    login_works: bool  # for the user's own CLI, afterwards


def run_through_expiries(backend, folder, dsns, *, expiries, workers, jobs, mode="required"):
    """One campaign for each of `dsns`, all at once, each with `workers` workers and `jobs` jobs."""
    counting, answers = threading.Lock(), 0

    def script(request):
        nonlocal answers
        with counting:
            answers += 1
            value = answers
            if answers % ANSWERS_BETWEEN_EXPIRIES == 0 and provider.renewals < expiries:
                provider.expire()
        if request.results or "Carry out" not in request.text:
            return Turn("Done.")
        return request.shell(f"echo {value} > value.txt")

    user, provider, file = subscriber(backend, folder, script, lifetime=-10)
    provider.renewal_seconds = 0.5  # so that the other workers want to renew meanwhile
    agent = user.settings | {
        "instructions": "Carry out the plan.",
        "planning": {"instructions": ""},
    }
    projects = []
    for number, dsn in enumerate(dsns):
        (folder / str(number)).mkdir()
        campaign = {"workers": workers, "max_jobs": jobs}
        sections = {"agent": agent, "campaign": campaign, "sandbox": {"mode": mode}}
        projects.append(Project(folder / str(number), dsn=dsn, **sections))

    runs = " ".join(f"{shlex.join(project.argv('run'))} &" for project in projects)
    ran = run_offline(["sh", "-c", f"{runs} wait"], provider, env=user.env, timeout=120 + 20 * jobs)
    assert "Traceback" not in ran.stderr, ran.stderr
    renewals = provider.renewals
    listed = [job for each in projects for job in each.json("jobs", "list", "--last", 1000)]
    ended = [job for job in listed if job["kind"] != "merge"]  # those call no agent

    provider.expire()  # so the user's CLI needs the refresh token that is in the file
    provider.script = lambda request: Turn("Still here.")
    own = run_offline(["sh", "-c", OWN_CALL[backend]], provider, env=user.env, cwd=user.home)
    return Outcome(
        renewals=renewals,
        reuses=provider.reuses,
        jobs=len(ended),
        failures=[job["failure_summary"] for job in ended if not job["result_commit"]],
        login_works="Still here." in own.stdout and str(provider.refresh_token) in file.read_text(),
    )
