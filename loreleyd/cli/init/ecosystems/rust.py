"""Cargo."""

import posixpath
import re
import shlex

from loreleyd.cli.init.draft import Draft
from loreleyd.cli.init.folder import Folder
from loreleyd.cli.init.workload import warn_of_installed_copy, words_of


async def describe(draft: Draft) -> None:
    package = draft.package
    workspace = next(filter(_is_workspace, package.upwards()), package)
    draft.kind = "Rust"
    draft.protect("Cargo.toml", "build.rs", ".cargo/", "rust-toolchain*", "*clippy.toml")
    draft.keep = [workspace.from_top("target")]
    # The sandbox shows the crates that the user's own builds have downloaded.
    draft.env = {"CARGO_NET_OFFLINE": "true"}
    _run_own_build(draft, workspace)
    draft.workload = draft.workload or _criterion(package)

    words = " ".join(words_of(draft.workload or ""))
    options = " --workspace" if package == workspace else ""
    options += " --bins --examples" if re.search(r"/examples/|--example", words) else ""
    if benches := re.match(r"(.*?cargo (?:\+\S+ )?bench)((?: (?!-- )\S+)*)", draft.workload or ""):
        draft.add("compile", f"{benches[1]} --no-run{benches[2]}")
    else:
        is_debug = "target/debug" in words or ("cargo run" in words and "--release" not in words)
        draft.add("compile", f"cargo build{'' if is_debug else ' --release'}{options}")
    # Without --release, overflows and debug assertions fail a test, as they do for the user.
    draft.add("test", "cargo test --workspace")
    _add_clippy(draft, workspace)
    warn_of_installed_copy(draft, "cargo")
    if any("#[test]" in text for text in package.texts("**/src/**/*.rs").values()):
        draft.advice.append("Tests inside source files cannot be protected; those in tests/ are.")


def _is_workspace(folder: Folder) -> bool:
    return "workspace" in folder.table("Cargo.toml")


def _run_own_build(draft: Draft, workspace: Folder) -> None:
    """The bare name of one of the project's programs would run what `cargo install` left."""
    program, _, arguments = (draft.workload or "").partition(" ")
    for name in workspace.matching("Cargo.toml"):
        manifest, crate = workspace.table(name), workspace.at(posixpath.dirname(name))
        names = [each.get("name") for each in manifest.get("bin", ())]
        names += [posixpath.basename(file)[:-3] for file in crate.matching("/src/bin/*.rs")]
        names += [manifest.get("package", {}).get("name")] if crate.first("src/main.rs") else []
        if program in names:
            built = posixpath.relpath(
                workspace.path / "target/release" / program, draft.package.path
            )
            draft.workload = f"{shlex.quote(built)} {arguments}".strip()


def _criterion(package: Folder) -> str | None:
    """Its options are refused by every other harness, so each of its targets is named."""
    if "criterion" not in package.table("Cargo.toml", "dev-dependencies"):
        return None
    targets = package.table("Cargo.toml").get("bench", ())
    names = [each["name"] for each in targets if each.get("harness") is False and "name" in each]
    chosen = "".join(f" --bench {shlex.quote(name)}" for name in names)
    return f"cargo bench{chosen} -- --warm-up-time 1 --measurement-time 1" if names else None


def _add_clippy(draft: Draft, workspace: Folder) -> None:
    in_ci = re.search(r"cargo (?:\+\S+ )?clippy.*", draft.package.automation)
    is_configured = workspace.first("clippy.toml", ".clippy.toml") or any(
        "lints.clippy" in folder.text("Cargo.toml") for folder in (draft.package, workspace)
    )
    if in_ci or is_configured:
        strict = (
            " -- -D warnings" if in_ci and re.search(r"(?:-D ?|--deny )warnings", in_ci[0]) else ""
        )
        draft.checks.append(draft.step("lint", f"cargo clippy --workspace{strict}"))
