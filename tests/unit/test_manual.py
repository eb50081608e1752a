"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys
import tomllib

import pytest

from loreleyd.settings.load import make_settings
from tests.support.campaigns import Project
from tests.support.manual import examples
from tests.support.plain_user import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_its_settings_are_valid(page, tmp_path):
    for text in examples(page, "toml"):
        values = tomllib.loads(text)
        if "criteria" in values:  # a file for `jobs submit`
            values = {"judge": values}
        values["campaign"] = {"goal": "Go.", **values.get("campaign", {})}
        evaluator = values.setdefault("evaluator", {})
        if not evaluator.keys() & {"plugin", "steps", "openevolve"}:
            evaluator["plugin"] = "evaluate.py:plugin"
        assert make_settings(values, tmp_path / "loreleyd.toml").evaluator.configured


@every_page
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [
        page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()
    ] == []


def test_the_embedded_tests_pass_on_asyncio_and_trio(tmp_path):
    project = Project(tmp_path)
    sections = project.values | {"campaign": {"goal": "Go.", "repo": str(project.repo)}}
    sections |= {"agent": {"command": ["true"]}, "sandbox": {"mode": "off"}}
    sections["evaluator"] = {"plugin": f"{tmp_path}/evaluate.py:plugin"}
    fixture = f"@pytest.fixture\ndef campaign_sections():\n    return {sections!r}\n"
    blocks = examples(CHECKOUT / "docs/embedding.md", "python")
    (tmp_path / "test_page.py").write_text("\n".join([*blocks, fixture]))
    argv = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "anyio", "-q"]
    done = subprocess.run([*argv, "test_page.py"], cwd=tmp_path, capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout
