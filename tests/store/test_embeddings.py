"""No tree is read whole, and yet descriptors are what they would be if every tree were."""

from pathlib import Path

import pytest

from loreleyd.campaign import epochs
from loreleyd.git.embedding import Embedder
from loreleyd.git.repository import EMPTY_TREE
from loreleyd.rules.search.descriptors import EMPTY_AGGREGATE, unpack
from loreleyd.store import candidates
from tests.support.repos import commit_files

pytestmark = pytest.mark.anyio


async def test_a_later_root_lies_where_its_files_put_it(stage):
    campaign, repo = stage.campaign, stage.settings.campaign.repo
    assert await stage.write(candidates.embedding_of, stage.root) == EMPTY_AGGREGATE
    earlier = await stage.passed(1)
    root = commit_files(Path(repo), {"mine": "my own work"})
    await campaign.repository.fetch_root(repo, root)
    await stage.write(epochs.begin_on, root)

    stored = await stage.write(candidates.embedding_of, earlier)
    distance = unpack(await campaign.embed(root, None)) - unpack(stored)

    embedder = Embedder(campaign.repository)
    old, new = [await embedder.step(EMPTY_AGGREGATE, EMPTY_TREE, each) for each in (earlier, root)]
    assert distance.any() and (distance == unpack(new) - unpack(old)).all()
