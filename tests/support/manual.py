"""Reads the manual's pages."""

import re

from tests.support.plain_user import CHECKOUT


def examples(page, language):
    """`page` is a name under docs, or an absolute path."""
    text = (CHECKOUT / "docs" / page).read_text()
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
