"""Small git repositories for tests."""

import os
import subprocess
from pathlib import Path

_ENV = {
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
}


def git(repo, *args) -> str:
    env = {"PATH": os.environ["PATH"], **_ENV}
    done = subprocess.run(["git", *map(str, args)], cwd=repo, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return os.fsdecode(done.stdout).strip()


def write_files(folder, files: dict) -> None:
    """Text or bytes make a file (executable if it starts with #!), a Path a link; None deletes."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None or isinstance(content, Path) or path.is_symlink():
            path.unlink(missing_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        elif content is not None:
            data = content.encode() if isinstance(content, str) else content
            path.write_bytes(data)
            if data.startswith(b"#!"):
                path.chmod(0o755)


def commit_files(repo, files: dict, message: str = "Change") -> str:
    write_files(repo, files)
    git(repo, "add", "-A")
    git(repo, "commit", "-q", "--allow-empty", "-m", message)
    return git(repo, "rev-parse", "HEAD")


def make_repo(path, files: dict) -> Path:
    """A repository with one commit, on the branch main."""
    path = Path(path)
    path.mkdir(parents=True, exist_ok=True)
    git(path, "init", "-q", "-b", "main")
    commit_files(path, files, "Start")
    return path


def use_lfs(repo) -> None:
    """For the files *.bin."""
    git(repo, "lfs", "install", "--local", "--skip-repo")
    commit_files(repo, {".gitattributes": "*.bin filter=lfs -text\n"})


def make_lfs_repo(path, files: dict) -> Path:
    use_lfs(repo := make_repo(path, {}))
    commit_files(repo, files)
    return repo


def add_submodule(repo, other, path: str) -> None:
    """`other` lies beside `repo`. It is fetched whole, with its own submodules and LFS files."""
    local = ("-c", "protocol.file.allow=always")
    git(repo, *local, "submodule", "-q", "add", f"../{Path(other).name}", path)
    git(repo, *local, "submodule", "-q", "update", "--init", "--recursive")
    with_lfs = "git lfs install --local --skip-repo && git lfs pull"
    git(repo, "submodule", "-q", "foreach", "--recursive", with_lfs)
    commit_files(repo, {})
