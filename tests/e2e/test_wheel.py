"""The wheel, away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.campaigns import SCORE, Project
from tests.support.repos import git

CHECKOUT = Path(__file__).parents[2]
PLACES = {
    "actors": "",
    "loreleyd": "",
    "config": "loreleyd/_bundled",
    "systemd": "loreleyd/_bundled",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "paquets installés"
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder.parent]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    with zipfile.ZipFile(next(folder.parent.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


def test_every_source_and_data_file_comes_along(site):
    expected = [
        site / place / file.relative_to(CHECKOUT)
        for folder, place in PLACES.items()
        for file in (CHECKOUT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    ]
    assert len(expected) > 200
    assert [file for file in expected if not file.exists()] == []


def test_it_evolves_a_repository_whose_folders_have_our_names(site, tmp_path, dsn):
    trap = "raise SystemExit('the repository was imported')\n"
    files = {"value.txt": "0\n", "actors/__init__.py": trap, "loreleyd/__init__.py": trap}
    note_package = "import loreleyd; (NOTES / 'package').write_text(loreleyd.__file__)"
    project = Project(tmp_path, dsn=dsn, files=files, evaluate=note_package + SCORE)

    def loreleyd(*words):
        program = Path(sys.executable).with_name("loreleyd")
        env = {**os.environ, "PYTHONPATH": str(site)}
        subprocess.run([program, *words], cwd=project.repo, env=env, check=True)

    loreleyd("run", "-c", project.file)
    assert git(project.repo, "show", "loreleyd/test/best:value.txt") == "1"
    assert (project.notes / "package").read_text() == str(site / "loreleyd/__init__.py")
    loreleyd("units", tmp_path / "units")
    assert (tmp_path / "units/loreleyd@.service").exists()
