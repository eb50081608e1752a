"""The mark that ties a project to its campaign. The repository and the state folder each hold one.

The repository's is inside its git folder, so it moves with the project, and no clone has it.
"""

import os
import tempfile
from pathlib import Path
from uuid import UUID

import msgspec

from loreleyd.domain.value import Value


class Mark(Value, kw_only=True):
    identity: UUID  # the database holds it too
    name: str
    is_named: bool  # False if the campaign took the name of its file's folder
    project: bytes  # where the project was last seen; paths need not be UTF-8
    file: bytes  # the campaign file, from there
    state_folder: str | None  # its name among the default ones; None if the file sets another
    goal: str
    root: str

    @property
    def project_path(self) -> Path:
        return Path(os.fsdecode(self.project))

    def file_in(self, project: Path) -> Path:
        return Path(os.path.normpath(project / os.fsdecode(self.file)))


def in_project(project: Path, name: str) -> Path | None:
    """Where the mark belongs. None if `project` is not the top of a repository."""
    git_folder = _git_folder(project)
    return git_folder and git_folder / "loreleyd" / f"{name}.json"


def in_state(state_dir: Path, name: str) -> Path:
    return state_dir / "marks" / f"{name}.json"


def read(place: Path | None) -> Mark | None:
    try:
        return msgspec.json.decode(place.read_bytes(), type=Mark) if place else None
    except (OSError, msgspec.DecodeError):
        return None


def write(place: Path, mark: Mark) -> None:
    if read(place) == mark:
        return
    place.parent.mkdir(exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=place.parent, suffix=".new", delete=False) as draft:
        draft.write(msgspec.json.encode(mark))
        os.fchmod(draft.fileno(), 0o644)
    os.replace(draft.name, place)


def own_marks(project: Path) -> list[Mark]:
    """Without those that it has only as a copy of a project that is still there."""
    git_folder = _git_folder(project)
    places = sorted(git_folder.glob("loreleyd/*.json")) if git_folder else []
    return [mark for mark in map(read, places) if mark and not lives_elsewhere(mark, project)]


def lives_elsewhere(mark: Mark, project: Path) -> bool:
    """Whether the project that was last seen with this mark is another one, and still has it."""
    if mark.project_path.resolve() == project:
        return False
    theirs = read(in_project(mark.project_path, mark.name))
    return theirs is not None and theirs.identity == mark.identity


def _git_folder(project: Path) -> Path | None:
    dot_git = project / ".git"
    try:
        if dot_git.is_file():  # a linked worktree, or a submodule
            return project / os.fsdecode(dot_git.read_bytes()).removeprefix("gitdir:").strip()
        return next((each for each in (dot_git, project) if (each / "HEAD").is_file()), None)
    except OSError:  # another user's
        return None
