import pytest

from loreleyd.domain.errors import UsageError
from loreleyd.settings.load import make_settings


@pytest.fixture
def settings(tmp_path):
    def make(agent, *agents):
        values = {"campaign": {"goal": "Go."}, "evaluator": {"plugin": "e.py:plugin"}}
        return make_settings(values | {"agent": agent, "agents": agents}, tmp_path / "l.toml")

    return make


def routes(agent):
    return [(phase.backend, phase.model) for phase in agent.phases]


def test_each_agent_inherits_what_fits_its_backend(settings):
    shared = {"backend": "claude", "env": {"KEY": "k"}, "instructions": "Be brief."}
    team = settings(
        shared | {"planning": {"model": "opus", "timeout_seconds": 5}, "templates": "t"},
        {"model": "haiku"},
        {"name": "other", "backend": "codex"},
        {"name": "quick", "planning": {"enabled": False}},
    ).team
    assert routes(team["haiku"]) == [("claude", "haiku"), ("claude", "opus")]
    assert routes(team["other"]) == [("codex", None), ("codex", None)]
    assert routes(team["quick"]) == [("claude", None)]
    other = team["other"]
    assert [phase.env for phase in other.phases] == [{}, {}]
    assert team["haiku"].for_planning.env == {"KEY": "k"}
    assert (other.instructions, other.for_planning.timeout_seconds) == ("Be brief.", 5)
    assert other.templates.name == "t"


def test_a_planner_with_its_own_backend_serves_every_agent(settings):
    planning = {"backend": "gemini", "model": "pro"}
    team = settings(
        {"planning": planning},
        {"backend": "codex"},
        {"backend": "claude", "planning": {"backend": "claude"}},
    ).team
    assert routes(team["codex"]) == [("codex", None), ("gemini", "pro")]
    assert routes(team["claude"]) == [("claude", None), ("claude", None)]


def test_agents_on_one_backend_are_limited_apart_and_a_lone_one_has_no_stand_in(settings):
    two = settings({"backend": "claude"}, {"model": "haiku"}, {"model": "opus"})
    assert len({phase.provider for phase in two.phases}) == 2
    assert all(phase.has_stand_ins for phase in two.phases)
    one = settings({"backend": "claude"}, {"model": "haiku"})
    assert {(phase.provider, phase.has_stand_ins) for phase in one.phases} == {("claude", False)}


@pytest.mark.parametrize(
    ("agents", "message"),
    [
        ([{}, {}], "agents: two have the same name"),
        ([{"name": "a\nb"}], r"agents\[1\].name: write one line"),
        ([{"modle": "x"}], "nearest known one is agents.model"),
    ],
)
def test_a_mistake_is_named(settings, agents, message):
    with pytest.raises(UsageError, match=message):
        settings({}, *agents)
