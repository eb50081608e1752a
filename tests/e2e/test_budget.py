"""Spending caps and provider trouble, checked against the bills that the agent keeps itself."""

import re

from tests.support.campaigns import INCREMENT, wait_until


def billing(cost=1.0, tokens=100):
    usage = f'{{"input_tokens": {tokens}, "output_tokens": 0, "cost_usd": {cost}}}'
    return f"""echo '{usage}' > "$LORELEYD_USAGE_FILE"; echo {cost} >> "$NOTES/bills"\n"""


def billed(campaign):
    bills = campaign.notes / "bills"
    return sum(map(float, bills.read_text().split())) if bills.exists() else 0


def test_four_workers_keep_a_dollar_cap_across_a_restart(project):
    # Coding calls stay in flight until the test lets them go, so the restart cuts several short.
    held = 'touch "$NOTES/held-$LORELEYD_JOB_ID"; until [ -e "$NOTES/go" ]; do sleep 0.05; done\n'
    campaign = project(
        planning=billing() + "echo 'A plan'",
        coding=billing() + held + INCREMENT,
        campaign={"workers": 4, "max_jobs": 50, "max_cost_usd": 10, "drain_seconds": 0},
    )
    with campaign.daemon("run") as daemon:
        wait_until(lambda: len(list(campaign.notes.glob("held-*"))) == 4)
        daemon.terminate()
        daemon.wait()
    assert campaign.json("status")["cost_usd"] == billed(campaign) == 8

    (campaign.notes / "go").touch()
    campaign.cli("run")
    status = campaign.json("status")
    assert status["cost_usd"] == billed(campaign) == 10
    assert "max_cost_usd" in status["stop_reason"]
    assert status["best"]["metrics"] == {"score": 1}  # what was paid for is published
    assert sum(job["cost_usd"] or 0 for job in campaign.json("jobs", "list")) == 10


def test_a_call_lost_in_a_crash_keeps_its_reservation(project):
    hang_once = '[ -e "$NOTES/hung" ] || { touch "$NOTES/hung"; sleep 600; }\n'
    campaign = project(
        planning=billing() + "echo 'A plan'",
        coding=billing() + hang_once + INCREMENT,
        campaign={"max_jobs": 50, "max_cost_usd": 5},
    )
    with campaign.daemon("run") as daemon:
        wait_until((campaign.notes / "hung").exists)
        daemon.kill()
    campaign.cli("run")
    spent = campaign.json("status")["spent"]
    assert spent["known_usd"] + spent["reserved_usd"] == billed(campaign) == 5


def test_an_unpriced_call_is_unknown_and_stops_a_capped_campaign(project):
    campaign = project(campaign={"workers": 2, "max_jobs": 9, "max_cost_usd": 10})
    assert "could not be priced" in campaign.cli("run", status=1).stderr.splitlines()[-1]
    assert len(campaign.calls()) == 1
    assert campaign.json("status")["cost_usd"] is None

    campaign.configure(campaign={"max_jobs": 0, "max_cost_usd": None})
    assert "max_cost_usd stays at 10" in campaign.cli("run", status=1).stderr
    campaign.configure(campaign={"max_cost_usd": "none"})
    campaign.cli("run")
    assert campaign.json("status")["limits"]["max_cost_usd"] is None


def test_a_cap_given_by_flag_stays_until_it_is_removed(project):
    campaign = project(
        planning=billing() + "echo 'A plan'",
        coding=billing() + INCREMENT,
        campaign={"max_jobs": 2, "max_cost_usd": 20},
    )
    campaign.cli("run", "--max-cost-usd", 2)
    campaign.cli("run")
    assert billed(campaign) == 2
    campaign.cli("run", "--max-cost-usd", "none")
    assert billed(campaign) == 4


def test_a_usage_limit_that_is_spent_at_the_start_is_waited_for_and_shown(project):
    limit = 'mkdir "$NOTES/limited" && { echo "usage limit; retry in 3h" >&2; exit 75; }\n'
    campaign = project(planning=limit + "echo 'A plan'")
    with campaign.daemon("run") as daemon:
        wait_until(lambda: "usage limit" in (campaign.folder / "daemon.log").read_text())
        [outage] = campaign.json("status")["outages"]
        assert re.search(r"the next call is at .*, in [23]h", outage["message"])
        assert (daemon.poll(), len(campaign.calls())) == (None, 1)


def test_a_refused_key_stops_the_campaign_at_once_and_costs_no_job(project):
    campaign = project(planning="echo 'this key was revoked' >&2; exit 77")
    assert "this key was revoked" in campaign.cli("run", status=1).stderr.splitlines()[-1]
    assert len(campaign.calls()) == 1

    campaign.write_agent(INCREMENT)
    campaign.cli("run")
    assert [job["status"] for job in campaign.json("jobs", "list")] == ["succeeded"]


def test_a_rate_limit_holds_back_every_worker_and_spends_no_attempt(project):
    # The first job is limited while the second plans; the second's coding must then wait too.
    planning = """
        mkdir "$NOTES/first" || { touch "$NOTES/second"; until [ -e "$NOTES/go" ]; do
            sleep 0.05; done; }
        echo 'A plan'"""
    coding = f"""
        until [ -e "$NOTES/second" ]; do sleep 0.05; done
        date +%s.%N >> "$NOTES/times"
        if mkdir "$NOTES/limited"; then echo 'slow down' >&2; exit 75; fi
        {INCREMENT}"""
    campaign = project(planning=planning, coding=coding, campaign={"workers": 2, "max_jobs": 2})
    campaign.configure(search={"merge": False})
    with campaign.daemon("run") as daemon:
        wait_until(lambda: "slow down" in (campaign.folder / "daemon.log").read_text())
        (campaign.notes / "go").touch()
        assert daemon.wait() == 0
    limited, *later = map(float, (campaign.notes / "times").read_text().split())
    assert len(later) == 2 and min(later) - limited >= 2
    jobs = campaign.json("jobs", "list")
    assert [(job["status"], len(job["attempts"])) for job in jobs] == [("succeeded", 1)] * 2
