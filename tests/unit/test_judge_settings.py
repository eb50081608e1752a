import json

import pytest

from loreleyd.domain.errors import UsageError
from loreleyd.domain.verdict import Criterion
from loreleyd.settings.criteria_file import load_criteria
from loreleyd.settings.load import load_settings, make_settings
from loreleyd.system.bundled import bundled

CLARITY = {"name": "clarity", "description": "Clear.\n\n- 0: a café"}
AS_TOML = '[[criteria]]\nname = "clarity"\ndescription = """\nClear.\n\n- 0: a café"""\n'
APP = {"command": "npm start"}


@pytest.fixture
def judging(tmp_path):
    def judging(agent=None, **judge):
        values = {"campaign": {"goal": "Go."}, "evaluator": {"plugin": "evaluate.py:plugin"}}
        values |= {"agent": agent or {}, "judge": judge}
        return make_settings(values, tmp_path / "loreleyd.toml").judging

    return judging


def test_defaults(judging):
    settings = judging(criteria=[CLARITY])
    assert (settings.max_iterations, settings.fail_action) == (3, "retry")
    assert settings.schema_version == 1
    assert settings.criteria[0].as_value() == Criterion(**CLARITY, weight=1.0, threshold=0.6)


def test_the_judge_takes_from_the_agent_what_it_does_not_set(judging):
    settings = judging({"backend": "claude", "model": "small"}, preset="reviewed", model="large")
    assert (settings.backend, settings.model) == ("claude", "large")


def test_the_coders_instructions_do_not_reach_the_judge(judging):
    assert judging({"instructions": "Commit often."}, preset="reviewed").instructions == ""


@pytest.mark.parametrize(
    ("judge", "message"),
    [
        ({"criteria": [CLARITY | {"threshold": 1.1}]}, "threshold.*less than or equal to 1"),
        ({"criteria": [CLARITY | {"threshold": -0.1}]}, "threshold.*greater than or equal to 0"),
        ({"criteria": [CLARITY | {"weight": 0}]}, "weight"),
        ({"criteria": [CLARITY, CLARITY | {"name": " Clarity"}]}, "duplicate.*Clarity"),
        ({"criteria": [CLARITY | {"name": "total"}]}, "judge.total"),
        ({"criteria": [CLARITY | {"name": "a\x1b[2J"}]}, "printable"),
        ({"fail_action": "ignore"}, "fail_action.*'retry', 'flag' or 'stop'"),
        ({"max_iterations": 0}, "max_iterations"),
        ({"schema_version": 2}, "schema_version.*upgrade"),
        ({"preset": "strict"}, "preset.*reviewed"),
        ({"preset": "frontend-design"}, r"needs \[judge.app\]"),
        ({"app": APP}, "nothing could reach"),
        ({"mcp_servers": {"docs": {"command": "docs"}}}, "docs.tools: required"),
        ({"mcp_servers": {"../a": {"command": "docs", "tools": ["*"]}}}, "mcp_servers"),
    ],
)
def test_mistakes_are_configuration_errors(judging, judge, message):
    with pytest.raises(UsageError, match=message):
        judging(**judge)


@pytest.mark.parametrize(
    ("preset", "names"),
    [
        ("reviewed", "correctness readability test_coverage"),
        ("full-harness", "product_depth functionality design completeness"),
        ("frontend-design", "design_quality originality craft functionality"),
    ],
)
def test_each_preset_has_an_example_campaign(preset, names):
    settings = load_settings(bundled("config") / f"{preset}.toml").judging
    assert settings.preset == preset
    assert [criterion.name for criterion in settings.criteria] == names.split()
    assert (settings.max_iterations, settings.fail_action) == (3, "retry")


def test_own_keys_replace_a_presets_one_by_one(judging, tmp_path):
    (tmp_path / "mcp.json").touch()
    servers = {"playwright": {"command": "bin/mcp --config mcp.json"}}
    settings = judging(preset="Frontend-Design", app=APP, criteria=[CLARITY], mcp_servers=servers)
    assert [criterion.name for criterion in settings.criteria] == ["clarity"]
    playwright = settings.mcp_servers["playwright"]
    assert playwright.command == (f"{tmp_path}/bin/mcp", "--config", f"{tmp_path}/mcp.json")
    assert "browser_snapshot" in playwright.tools and "browser_evaluate" not in playwright.tools


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", AS_TOML),
        ("a.toml", "\ufeff" + AS_TOML.replace("\n", "\r\n")),
        ("a.txt", AS_TOML.replace("[[criteria]]", "[[judge.criteria]]")),
        ("a.json", json.dumps([CLARITY])),
        ("a", "\ufeff\n" + json.dumps({"criteria": [CLARITY]}, indent=2, ensure_ascii=False)),
    ],
)
def test_criteria_files_are_read_as_people_save_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert [each.as_value() for each in load_criteria(tmp_path / name)] == [Criterion(**CLARITY)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "does not exist"),
        (b"", "no criteria"),
        (b"[]", "no criteria"),
        (AS_TOML.encode("utf-16"), "save it as UTF-8"),
        (b"[[criteria]\n", "not valid TOML.*line 1"),
        (b'[{"name": "a",}]', "not valid JSON.*line 1"),
        (b'[{"name": "a", "descripton": ""}]', r"criteria\[1\].descripton: unknown.*description"),
        (rb'[{"name": "a", "description": "\ud800"}]', "description"),
        (rb'[{"name": "a", "description": "\u0000"}]', "NUL"),
        (json.dumps([CLARITY, CLARITY]).encode(), "duplicate"),
        pytest.param(b"#" * 2**21, "1 MiB", id="huge"),
    ],
)
def test_a_bad_criteria_file_is_named_with_the_cause(tmp_path, content, message):
    if content is not None:
        (tmp_path / "mine").write_bytes(content)
    with pytest.raises(UsageError, match=f"mine: .*{message}"):
        load_criteria(tmp_path / "mine")
