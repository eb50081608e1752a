"""Default names and folders. Apart from the models, so that a quick command can do without them."""

import hashlib
import os
import re
import unicodedata
from pathlib import Path

import platformdirs


def default_name(folder: Path) -> str:
    name = unicodedata.normalize("NFC", folder.name)
    return re.sub(r"\W+", "-", name).strip("-")[:64] or "campaign"


def default_state_dir(name: str, repo: str) -> Path:
    """It goes by the repository too, so that equal names do not collide."""
    return platformdirs.user_state_path("loreleyd") / f"{name}-{digest(repo)}"


def digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]
