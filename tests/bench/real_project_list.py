"""Projects written by others, each as its developer would have it, and a way to break it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class RealProject:
    name: str
    kind: str
    source: str  # pypi, npm, deb or deb-src, then a space and the package
    folder: str = "*"  # of the project, in what was unpacked
    needs: tuple[str, ...] = ()  # programs on PATH
    install: str = "true"  # what its developer has run
    bench: str
    own_files: dict[str, str] = field(default_factory=dict)  # the developer's, never committed
    file: str
    fault: tuple[str, str]  # in its main function: the text, and what takes its place
    comment: str = "// looked at"
    is_fast: bool = False


PROJECTS = [
    RealProject(
        name="inflection",
        kind="Python, venv, setup.py",
        source="pypi inflection==0.5.1",
        install="python3 -m venv .venv && .venv/bin/pip install -e . pytest",
        bench="python -c 'import inflection as i; print([*map(i.pluralize, 2000 * [\"ox\"])])'",
        file="inflection/__init__.py",
        fault=("for rule, replacement in PLURALS:", "for rule, replacement in []:"),
        comment="# looked at",
        is_fast=True,
    ),
    RealProject(
        name="idna",
        kind="Python, venv, flat",
        source="pypi idna==3.22",
        install="python3 -m venv .venv && .venv/bin/pip install -e . pytest hypothesis ruff",
        bench="python workload.py",
        own_files={
            "workload.py": "import idna\n"
            "print(sum(len(idna.encode(f'b\\xfccher{n}.example')) for n in range(5000)))\n"
        },
        file="idna/core.py",
        fault=('    """Encode a Unicode domain', '    return b""\n    """Encode a Unicode domain'),
        comment="# looked at",
    ),
    RealProject(
        name="markupsafe",
        kind="Python, uv, src, C extension",
        source="pypi markupsafe==3.0.4",
        install="uv sync --frozen --no-default-groups --group tests",
        bench="uv run python workload.py",
        own_files={
            "workload.py": "from markupsafe import _speedups, escape\n"
            "print(sum(len(escape('<a href=\"x\">' * 50)) for _ in range(100000)))\n"
        },
        file="src/markupsafe/_speedups.c",
        fault=(
            "\tif (!PyUnicode_Check(s))",
            "\tPy_INCREF(s); return s;\n\tif (!PyUnicode_Check(s))",
        ),
    ),
    RealProject(
        name="tomlkit",
        kind="Python, Poetry",
        source="pypi tomlkit==0.15.3",
        install="poetry install --only-root && poetry run pip install pytest pyyaml",
        bench="poetry run python -c"
        " \"import tomlkit; print(len(tomlkit.parse('[[a]]\\nb=1\\n' * 2000)))\"",
        file="tomlkit/api.py",
        fault=("return Parser(string).parse()", "return TOMLDocument()"),
        comment="# looked at",
    ),
    RealProject(
        name="minimist",
        kind="JavaScript, npm",
        source="npm minimist@1.2.8",
        install="npm install --no-audit",
        bench="node -e"
        " \"let p = require('./'), n = 0; while (n < 1e5) n += p(['-x', '1']).x; console.log(n)\"",
        file="index.js",
        fault=("\treturn argv;", "\treturn { _: [], x: 1 };"),
    ),
    RealProject(
        name="shell-quote",
        kind="JavaScript, pnpm",
        source="npm shell-quote@1.6.1",
        install="pnpm install",
        bench="node example/parse.js",
        file="index.js",
        fault=(
            "exports.parse = function (s, env, opts) {",
            "exports.parse = function () { return [];",
        ),
    ),
    RealProject(
        name="json-stable-stringify",
        kind="JavaScript, Yarn",
        source="npm json-stable-stringify@1.0.1",
        install="yarn install",
        bench="node example/nested.js",
        file="index.js",
        fault=(".sort(cmp && cmp(node))", ""),
        is_fast=True,
    ),
    RealProject(
        name="strsim",
        kind="Rust",
        source="deb librust-strsim-dev",
        folder="usr/share/cargo/registry/*",
        needs=("cargo",),
        install="cargo test",
        bench="RUSTC_BOOTSTRAP=1 cargo bench --bench benches bench_levenshtein",
        file="src/lib.rs",
        fault=("generic_levenshtein(&StringWrapper(a), &StringWrapper(b))", "a.len() + b.len()"),
    ),
    RealProject(
        name="blackfriday",
        kind="Go",
        source="deb golang-github-russross-blackfriday-v2-dev",
        folder="usr/share/gocode/src/*/russross/blackfriday/v2",
        needs=("go",),
        bench="go test -run '^$' -bench Reference -benchtime 20x",
        file="markdown.go",
        fault=("return buf.Bytes()", "return nil"),
    ),
    RealProject(
        name="jsmn",
        kind="C, make",
        source="deb-src jsmn",
        needs=("make", "cc"),
        install="make jsondump",
        bench="./jsondump < numbers.json | cksum",
        own_files={"numbers.json": str([[n, n + 1] for n in range(3000)])},
        file="jsmn.h",
        fault=("  return count;", "  return count + 1;"),
    ),
    RealProject(
        name="cJSON",
        kind="C, CMake beside a makefile",
        source="deb-src cjson",
        needs=("cmake", "cc"),
        bench="build/cJSON_test",
        file="cJSON.c",
        fault=("return cJSON_ParseWithOpts(value, 0, 0);", "(void)value; return NULL;"),
        comment="/* looked at */",
    ),
]
