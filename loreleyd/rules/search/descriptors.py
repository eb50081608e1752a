"""Descriptors: the numbers that say what kind of solution a commit is.

The embedding of a tree, its aggregate, is a sum of one integer vector for each file. So a commit's
follows exactly from its parent's and the files that changed. Nothing is normalised: a one-line edit
moves the descriptor as far in a large repository as in a small one.
"""

import hashlib
import re
import zlib
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from loreleyd.rules.search.model import Vector
from loreleyd.settings.search import SearchSettings

Counts = NDArray[np.int64]

DIMENSIONS = 128
BLOB_LIMIT = 256 * 1024  # bytes read of one file
EMPTY_AGGREGATE = bytes(8 * DIMENSIONS)

_WORD = re.compile(rb"[\w\x80-\xff]+")
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # spreads CRC-32, which is linear, over the top bits


def embed_blob(blob_id: str, content: bytes) -> Counts:
    """Hashes a file's distinct words and lines into signed buckets."""
    # The id stands for what words and lines miss: their order, binary data, text past the limit.
    features = {f"{part}:{blob_id}".encode() for part in range(4)}
    if b"\0" not in content:
        features.update(_WORD.findall(content), map(bytes.strip, content.splitlines()))
    hashes = np.fromiter(map(zlib.crc32, features), np.uint64, len(features)) * _MIXER
    buckets = (hashes >> np.uint64(40)).astype(np.int64) % (2 * DIMENSIONS)
    counts = np.bincount(buckets, minlength=2 * DIMENSIONS)
    return counts[:DIMENSIONS] - counts[DIMENSIONS:]


def embed_file(path: str, blob: Counts) -> Counts:
    """Flips signs by the path, so that the same edit to two files leads two different ways."""
    digest = hashlib.shake_128(path.encode(errors="surrogatepass")).digest(DIMENSIONS // 8)
    return np.where(np.unpackbits(np.frombuffer(digest, np.uint8)), blob, -blob)


def pack(counts: Counts) -> bytes:
    return counts.astype("<i8").tobytes()


def unpack(aggregate: bytes) -> Counts:
    return np.frombuffer(aggregate, "<i8")


def describe(
    settings: SearchSettings,
    *,
    aggregate: bytes | None,
    root_aggregate: bytes | None,
    metrics: Mapping[str, float],
    descriptors: Sequence[float] | None,
) -> Vector | None:
    """A commit's descriptor, or None if what `search.descriptors` asks for was not given."""
    if settings.uses_embedding:
        if aggregate is None:
            return None
        return (unpack(aggregate) - unpack(root_aggregate or EMPTY_AGGREGATE)).astype(np.float64)
    if settings.descriptors == "evaluator":
        values = list(descriptors or ())[:DIMENSIONS]
    else:
        values = [metrics.get(name, np.nan) for name in settings.descriptors]
    vector = np.array(values, np.float64)
    if not vector.size or not np.isfinite(vector).all():
        return None
    return vector.clip(-1e100, 1e100)  # so that squares stay finite


def stack(vectors: Sequence[Vector], width: int | None = None) -> Vector:
    """One row for each vector. An evaluator's may differ in length: missing values count as 0."""
    lengths = set(map(len, vectors))
    width = width or max(lengths)
    if lengths == {width}:
        return np.array(vectors, np.float64)
    rows = np.zeros((len(vectors), width))
    for row, vector in zip(rows, vectors, strict=True):
        row[: len(vector)] = vector[:width]
    return rows


def inverse_spread(rows: Vector) -> Vector:
    """Weights that put columns with different units on one scale; 0 for a constant column."""
    spread = (rows - rows[0]).std(axis=0)  # the shift makes a constant column exactly 0
    weights: Vector = np.divide(1.0, spread, out=np.zeros_like(spread), where=spread > 1e-100)
    return weights
