import math

import numpy as np
import pydantic
import pytest

from loreleyd.rules.search.descriptors import DIMENSIONS, describe, embed_blob, embed_file, pack
from loreleyd.settings.search import SearchSettings


def described(source, aggregate=None, root_aggregate=None, metrics=None, descriptors=None):
    vector = describe(
        SearchSettings(descriptors=source),
        aggregate=aggregate,
        root_aggregate=root_aggregate,
        metrics=metrics or {},
        descriptors=descriptors,
    )
    return None if vector is None else vector.tolist()


def test_the_embedding_is_measured_from_the_root():
    root = np.full(DIMENSIONS, 2**60)
    assert described("embedding", pack(root + 1), pack(root)) == [1.0] * DIMENSIONS
    assert described("embedding") is None


def test_metrics_are_taken_in_the_order_named():
    assert described(["b", "a"], metrics={"a": 1, "b": 2, "c": 3}) == [2.0, 1.0]
    assert described(["b", "a"], metrics={"a": 1}) is None


def test_an_evaluators_descriptors_are_bounded():
    assert described("evaluator", descriptors=[1e308] * 1000) == [1e100] * DIMENSIONS


@pytest.mark.parametrize("given", [None, (), (1.0, math.nan), (math.inf,)])
def test_unusable_descriptors_are_none(given):
    assert described("evaluator", descriptors=given) is None


@pytest.mark.parametrize("wrong", ["size", [], [1], 3])
def test_a_wrong_setting_gets_one_message(wrong):
    with pytest.raises(pydantic.ValidationError, match="list of metric names") as raised:
        SearchSettings(descriptors=wrong)
    assert raised.value.error_count() == 1


def test_a_rewrite_moves_further_than_an_edit():
    def source(word):
        return b"".join(b"%s_%d = compute(%d)\n" % (word, n, n) for n in range(200))

    before = embed_blob("1", source(b"old"))
    edit = np.linalg.norm(embed_blob("2", source(b"old").replace(b"(7)", b"(8)")) - before)
    assert 0 < 5 * edit < np.linalg.norm(embed_blob("3", source(b"new")) - before)


def test_the_same_content_under_another_path_points_another_way():
    blob = embed_blob("1", b"value = 1\n")
    assert not np.array_equal(embed_file("a.py", blob), embed_file("caf\udce9.py", blob))
