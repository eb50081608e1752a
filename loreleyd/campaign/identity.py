"""Whether a project and a stored campaign belong together. Every refusal gives the way out.

A repository that holds the campaign's mark is its project. So is one without a mark that has the
campaign's root: a fresh clone, another host's clone, or the project of a campaign older than marks.
"""

import contextlib
import os

from msgspec.structs import replace

from loreleyd.domain.errors import UsageError
from loreleyd.git import history
from loreleyd.git.command import without_credentials
from loreleyd.git.remote import Remote
from loreleyd.git.repository import Repository
from loreleyd.settings import marks
from loreleyd.settings.campaign import is_url
from loreleyd.settings.marks import Mark
from loreleyd.settings.root import Settings
from loreleyd.store.transaction import Tx
from loreleyd.text.words import one_line, short

_OWN_NAME = "To start a campaign of its own, set another campaign.name in {file}."


async def mark_of(tx: Tx, settings: Settings) -> Mark:
    """The mark that would tie these settings to the stored campaign."""
    return Mark(
        identity=await tx.identity(),
        name=settings.campaign.name,
        is_named=settings.is_named,
        project=os.fsencode(settings.project),
        file=os.fsencode(os.path.relpath(settings.real_file, settings.project)),
        state_folder=None if settings.campaign.state_dir else settings.state_dir.name,
        goal=tx.state.goal,
        root=tx.state.root,
    )


def state_mark(settings: Settings) -> Mark | None:
    return marks.read(marks.in_state(settings.state_dir, settings.campaign.name))


async def refuse_another_project(settings: Settings, stored: Mark, *, has_begun: bool) -> None:
    """Until a campaign `has_begun`, it holds nothing of any project, and its root may move."""
    project, name = settings.project, stored.name
    own_name = _OWN_NAME.format(file=settings.file)
    if ours := next((each for each in marks.own_marks(project) if each.name == name), None):
        if ours.identity == stored.identity:
            return
        raise UsageError(
            f"{project} belongs to another campaign named {name} than the one in"
            f" {_place(settings)}. Set campaign.state_dir and database.dsn as they were. Or, to go"
            f" on with this one, delete {marks.in_project(project, name)}."
        )
    seen = state_mark(settings)
    if seen and not settings.campaign.state_dir and marks.lives_elsewhere(seen, project):
        raise UsageError(
            f"the campaign {name} has moved to {seen.project_path} with its project; run it there."
            f" {own_name}"
        )
    if not has_begun or is_url(settings.campaign.repo):  # a daemon asks a URL as it starts
        return
    if await history.folder_has(project, stored.root) is False:
        raise UsageError(
            f"the campaign {name} in {_place(settings)} belongs to another repository: {project}"
            f" does not have its root, {short(stored.root)}. {own_name} If this is the same"
            " project, fetch that commit."
        )


def refuse_another_file(settings: Settings, stored: Mark | None = None) -> None:
    """Only the file that a state folder knows may change the goal. Others must state the same."""
    seen = state_mark(settings)
    if seen and stored and seen.identity != stored.identity:
        seen = None
    goals = {each.goal for each in (seen, stored) if each}
    if not goals or settings.campaign.goal in goals:
        return
    if seen and seen.file_in(settings.project) == settings.real_file:
        return
    if not seen and (settings.state_dir / "host").exists():
        return  # it ran here before there were marks
    known = seen or stored
    assert known is not None
    source = f" of {seen.file_in(settings.project)}" if seen else f" in {_place(settings)}"
    raise UsageError(
        f"{known.name} is already the campaign{source}, whose goal is"
        f' "{one_line(known.goal, 100)}". {_OWN_NAME.format(file=settings.file)} To join that one,'
        " give the same goal."
    )


async def obstacle_to_creating(settings: Settings, repository: Repository) -> str | None:
    """A campaign of this name that is stored elsewhere must not be begun a second time."""
    name, own_name = settings.campaign.name, _OWN_NAME.format(file=settings.file)
    if state_mark(settings):
        return (
            f"the campaign {name} has run from {settings.state_dir}, but is not in this database."
            f" Set database.dsn as it was. {own_name} Or delete that folder to start afresh."
        )
    branches = [f"loreleyd/{name}/{ending}" for ending in ("best", "verified")]
    found = await Remote(repository, settings.remote).read(branches)
    if taken := [branch for branch in branches if found.get(branch)]:
        return (
            f"{without_credentials(settings.remote)} has {' and '.join(taken)} from a campaign that"
            f" is not in {_place(settings)}. To go on with it, set campaign.state_dir or"
            f" database.dsn to where it is stored. {own_name} Or rename or delete those branches"
            " to start afresh."
        )
    return None


def forget_earlier_campaign(settings: Settings) -> None:
    """Once its state and its branches are gone, a new campaign may take its name."""
    if place := marks.in_project(settings.project, settings.campaign.name):
        with contextlib.suppress(OSError):
            place.unlink()


def leave_marks(settings: Settings, stored: Mark) -> None:
    """A mark stays with the campaign file that made it, for as long as that file is there."""
    mark = replace(stored, goal=settings.campaign.goal)

    def merged(old: Mark | None) -> Mark:
        if old is None or old.identity != mark.identity:
            return mark
        new = replace(mark, state_folder=mark.state_folder or old.state_folder)
        if old.file != mark.file and os.path.exists(old.file_in(settings.project)):
            return replace(new, file=old.file, is_named=old.is_named, goal=old.goal)
        return new

    in_state = marks.in_state(settings.state_dir, mark.name)
    for place in filter(None, (in_state, marks.in_project(settings.project, mark.name))):
        with contextlib.suppress(OSError):  # a repository that is read-only is known by its root
            marks.write(place, merged(marks.read(place)))


def _place(settings: Settings) -> str:
    return "the database" if settings.database.dsn else str(settings.state_dir)
