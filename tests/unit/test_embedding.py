import itertools

import anyio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loreleyd.git import embedding
from loreleyd.git.embedding import Embedder
from loreleyd.git.repository import EMPTY_TREE, LINK_MODE, SUBMODULE_MODE, Repository
from loreleyd.rules.search.descriptors import BLOB_LIMIT, EMPTY_AGGREGATE
from tests.bench.embedding import FILE_MODE, embed_and_admit, import_history

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["asyncio", "trio"])
def anyio_backend(request):
    return request.param


class CountingRepository(Repository):
    read = 0

    def read_blobs(self, ids, limit):
        self.read += len(ids)
        return super().read_blobs(ids, limit)


def files(**contents):
    return {path: (FILE_MODE, content) for path, content in contents.items()}


paths = st.sampled_from(["a", "a/inner", "b.py", "src/c.py", "with space/café", "latin\udce9"])
contents = st.sampled_from([b"", b"x = 1\n", b"x = 1\r\ny = 2\r\n"]) | st.binary(max_size=40)
versions = st.one_of(
    st.tuples(st.sampled_from([FILE_MODE, "100755"]), contents),
    st.sampled_from([None, (LINK_MODE, b"b.py"), (SUBMODULE_MODE, b"1" * 40)]),
)


async def whole(embedder, commit):
    return await embedder.step(EMPTY_AGGREGATE, EMPTY_TREE, commit)


@settings(derandomize=True, deadline=None, max_examples=20, database=None)
@given(st.lists(st.dictionaries(paths, versions, max_size=4), min_size=3, max_size=6))
def test_steps_add_up_to_the_whole_over_any_history(tmp_path_factory, history):
    async def check():
        repository = await Repository.open(tmp_path_factory.mktemp("history"))
        commits = import_history(repository, history)
        embedder = Embedder(repository)
        aggregate = await whole(embedder, commits[0])
        for parent, commit in itertools.pairwise(commits):
            aggregate = await embedder.step(aggregate, parent, commit)
            assert aggregate == await whole(Embedder(repository), commit)

    anyio.run(check)


async def test_every_edit_moves_the_aggregate_and_undoing_it_moves_it_back(tmp_path):
    repository = await Repository.open(tmp_path)
    huge = b"padding\n" * BLOB_LIMIT
    start = files(text=b"one\ntwo\n", binary=b"\0\1", huge=huge)
    edits = [files(text=b"two\none\n"), files(binary=b"\0\2"), files(huge=huge + b"more")]
    commits = import_history(repository, [{}, start, *edits, start])
    embedder = Embedder(repository)
    empty, first, *edited, undone = [await whole(embedder, commit) for commit in commits]
    assert empty == EMPTY_AGGREGATE
    assert len({empty, first, *edited}) == 5
    assert undone == first


async def test_only_changed_blobs_that_are_not_cached_are_read(tmp_path, monkeypatch):
    repository = await CountingRepository.open(tmp_path)
    tree = files(**{f"file{n}": b"%d" % n for n in range(300)})
    root, child = import_history(repository, [tree, files(file0=b"new")])
    embedder = Embedder(repository)
    aggregate = await whole(embedder, root)
    warm = await embedder.step(aggregate, root, child)
    assert repository.read == 301

    monkeypatch.setattr(embedding, "CACHED_BLOBS", 1)
    forgetful = Embedder(repository)
    assert [await forgetful.step(aggregate, root, child) for _ in range(2)] == [warm, warm]
    assert repository.read == 301 + 2 + 1


async def test_one_line_edits_to_a_large_repository_spread_over_the_grid(tmp_path):
    _, archive = [step async for step in embed_and_admit(tmp_path, files=500, edits=23)][-1]
    assert len({member.cell for member in archive.members}) >= 3
