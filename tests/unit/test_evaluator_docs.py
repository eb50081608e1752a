"""The manual's examples of evaluators."""

import tomllib

import pytest

from tests.support.evaluators import Bench
from tests.support.manual import examples


@pytest.mark.parametrize(
    "text", examples("evaluators.md", "toml") + examples("migrating.md", "toml")
)
def test_each_section_is_valid(tmp_path, text):
    bench = Bench(tmp_path)
    assert bench.evaluator(**tomllib.loads(text)["evaluator"]).fingerprint() != (
        bench.evaluator().fingerprint()
    )


@pytest.mark.anyio
async def test_the_plugin_and_the_artifact(tmp_path):
    bench = Bench(tmp_path)
    plugin, artifact = examples("evaluators.md", "python")
    bench.write(bench.campaign / "evaluate.py", plugin)
    evaluator = bench.evaluator(plugin="evaluate.py:plugin")
    test = "import unittest\nclass Sum(unittest.TestCase):\n    def test_it(self): assert {}\n"
    bench.write("test_sum.py", test.format("True"))
    assert list((await bench.run(evaluator)).metrics) == ["seconds"]
    bench.write("test_sum.py", test.format("1 == 2"))
    assert "Failing tests:\nFAIL: test_it" in (await bench.run(evaluator)).capsule.text

    bench.write("profile.txt", "")
    evaluation = await bench.returning(f"EvalFail('test', 'slow', artifacts={artifact})")
    assert "70% of the time" in evaluation.capsule.text and not evaluation.warnings
