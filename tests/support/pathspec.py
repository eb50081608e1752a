"""The files of pathspec, a project written by others."""

import tarfile
from pathlib import Path

import pytest

SDISTS = Path(__file__).parents[2] / ".tools" / "sdists"


def pathspec_files():
    sdist = next(SDISTS.glob("pathspec-*.tar.gz"), None)
    if sdist is None:
        pytest.skip("pathspec's source distribution is missing; `make test` downloads it")
    with tarfile.open(sdist) as archive:
        return {
            member.name.partition("/")[2]: archive.extractfile(member).read()
            for member in archive
            if member.isfile()
        }
