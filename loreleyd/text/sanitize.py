"""Makes text from evaluators, agents and repositories fit to store, to print or to put in a prompt.

Patterns catch the common shapes of a secret, not all of them. Each runs in linear time: it starts
at a literal or at the edge of a word, and never gives back what it has matched.
"""

import functools
import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from loreleyd.text.excerpts import head_and_tail

REDACTED = "[redacted]"
OUTSIDE = "<outside>"
SHORTEST_SECRET = 6  # hiding every "1" or "true" would make a log unreadable

_ESCAPE = re.compile(
    r"(?:\x1b[\]PX^_]|\x9d)[^\x07\x1b\x9c\x9d\n]*+(?:\x07|\x1b\\|\x9c)?"  # links, window titles
    r"|(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]?"  # colours, cursor movement
    r"|\x1b[ -/]*+[0-~]?"
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]+")
_INVISIBLE = re.compile(r"[\u200b\u2028-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]+")
_UNDECODED = re.compile(r"[\x00-\x06\x0e-\x1a\ufffd\ud800-\udfff]")
_BLOB = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{60,}+(?:\n[A-Za-z0-9+/]{60,}+)*+=*")
_VARIABLES = re.compile(r"^(?:(?:declare -x |export )?[A-Za-z_]\w*+=.*+\n?){3,}+", re.MULTILINE)
_ENVIRON = re.compile(r"environ\(\{.*")
_FENCE = re.compile(r"<(?=[\s/]*+untrusted)", re.IGNORECASE)

# Each is tried only on a text that holds one of its words. `kept` is the part that stays.
_SECRET_SHAPES = (
    (
        ("private key",),
        r"(?P<kept>)-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----"
        r"(?:(?s:(?!-----BEGIN |-----END ).)*+-----END [A-Z0-9 ]{0,40}-----"
        r"|(?:(?:[\s-]|\\n)*+[A-Za-z0-9+/=]{16,}+)++)",
    ),
    (
        ("",),
        r"(?P<kept>)(?<![\w-])(?:sk-(?=[\w-]{0,80}[0-9A-Z])[\w-]{16,}|[sr]k_(?:live|test)_\w{12,}"
        r"|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}"
        r"|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|(?:hf|npm)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,}"
        r"|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+)",
    ),
    (
        ("://",),
        r"(?P<kept>\b(?i:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql|sqlserver)"
        r"(?:\+\w{1,20})?://)[^\s\"'`]++",
    ),
    (("://",), r"(?P<kept>://)(?!git@)[^\s/\"']+(?=@)"),
    (
        ("?", "&"),
        r"(?P<kept>[?&](?i:(?:[\w-]{0,30}[_-])?(?:token|key|apikey|secret|password|sig|signature"
        r"|credential|auth|session|code))=)(?!%s)[^\s&\"'#{]++",
    ),
    (
        ("authorization",),
        r"(?P<kept>(?i:authorization)[\"']?[ \t]*+[:=][ \t]*+[\"']?)"
        r"(?:(?i:bearer|basic|token|digest|negotiate|apikey|aws4\S{0,20}) (?![{$%])[^\n\"']++"
        r"|(?=[\w.+/=-]{0,40}\d)[\w.+/=-]{8,}+)",
    ),
    (("bearer ",), r"(?P<kept>\b(?i:bearer) )(?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{12,}+"),
    (("cookie",), r"(?P<kept>(?i:cookie)[\"']?:[ \t]*+[\"']?)[\w.-]++=[^\n\"']++"),
)
_SECRET_PATTERNS = [(words, re.compile(pattern)) for words, pattern in _SECRET_SHAPES]
_SECRET_WORD = (
    r"(?i:password|passwd|passphrase|secret|token|credentials?"
    r"|(?:api|access|secret|private|signing|encryption)[_-]?key)|_KEY|_PASS|_PWD"
)
_SECRET_NAME = re.compile(rf"{_SECRET_WORD}|_DSN|COOKIE")
_MODEL_TOKENS = re.compile(r"TOKENI[SZ]|(?:MAX|MIN|NUM|NEW)_TOKENS")  # a language model's
_ASSIGNMENT = re.compile(
    rf"(?P<name>{_SECRET_WORD})(?P<sign>[\"']?\]?[ \t]*+[:=](?![:=])[ \t]*+)"
    r"(?:(?P<quote>[\"'])(?P<quoted>[^\s\"',)][^\n\"']{3,}+)|(?P<bare>[^\s\"',;&()\[\]{}<>:]{4,256}+))"
)
_EXPRESSION = re.compile(r"[*!$]*[A-Za-z_][A-Za-z_.?-]*|[\d_.]{1,6}")

_HOST_FOLDERS = "etc|home|media|mnt|nix|opt|private|proc|root|run|srv|sys|tmp|usr|var|Users"
_PATH_REST = r"[^\s\"'`:,;()<>\[\]{}|‘’]"  # noqa: RUF001  (gcc quotes names this way)
_SOURCE_FILE = re.compile(r"[\w.+-]{1,80}\.(?:py[ix]?|[ch](?:pp|c)?|rs|go|[jt]sx?|java|rb|sh|so)")
_LONGEST_PATH = 1024


def printable(text: str) -> str:
    """Drops terminal escapes, lone surrogates and control characters but newline and tab."""
    return _CONTROL.sub("", _plain_lines(text))


def redact(text: str, secrets: Sequence[str] = ()) -> str:
    """Hides the given values, and whatever has the shape of a credential."""
    text = hide_values(text, secrets)
    lowered = text.lower()
    for words, pattern in _SECRET_PATTERNS:
        if any(word in lowered for word in words):
            text = pattern.sub(rf"\g<kept>{REDACTED}", text)
    if any(word in lowered for word in ("pass", "secret", "token", "credential", "key", "_pwd")):
        text = _ASSIGNMENT.sub(_hide_value, text)
    return text


def hide_values(text: str, secrets: Sequence[str]) -> str:
    """Do this before `printable` too: a stray escape takes the next character along with it."""
    present = [spelling for spelling in spellings(secrets) if spelling in text]
    return re.sub("|".join(map(re.escape, present)), REDACTED, text) if present else text


def names_a_secret(variable: str) -> bool:
    return _SECRET_NAME.search(_MODEL_TOKENS.sub("", variable.upper())) is not None


def sanitize(
    text: str, *, limit: int, roots: Sequence[Path] = (), secrets: Sequence[str] = ()
) -> str:
    """At most `limit` bytes, with no secret or host path. Paths under `roots` become relative."""
    return Sanitizer(roots, secrets).clean(text, limit)


def fenced(text: str) -> str:
    """Marks a text as data. The text cannot close the fence, and the fence adds a fixed size."""
    inside = _FENCE.sub("[", _INVISIBLE.sub("", printable(text)))
    return f"<untrusted-data>\n{inside}\n</untrusted-data>"


class Sanitizer:
    """Sanitises several texts, and counts what it took out of them."""

    def __init__(self, roots: Sequence[Path] = (), secrets: Sequence[str] = ()) -> None:
        self.decisions: Counter[str] = Counter()
        self._secrets = secrets
        names = (name for root in roots for name in (os.path.abspath(root), os.path.realpath(root)))
        self._roots = tuple(sorted(set(names) - {"/"}, key=lambda name: (-len(name), name)))

    def clean(self, text: str, limit: int) -> str:
        # The cut comes last, or it could leave half of a secret that no pattern knows any more.
        text = _plain_lines(_ends(hide_values(text, self._secrets), limit))
        text = "\n".join(map(self._unless_binary, text.split("\n")))
        text = _INVISIBLE.sub("", _CONTROL.sub("", text))
        text = _VARIABLES.sub(self._unless_environment, text)
        text = _ENVIRON.sub(lambda _: self._omit("environment"), text)
        text = redact(text, self._secrets)
        self.decisions["secret"] += text.count(REDACTED)
        text = _path_pattern(self._roots).sub(self._relative_path, text)
        text = _BLOB.sub(self._unless_encoded, text)
        if len(text.encode()) <= limit:
            return text
        self.decisions["cut"] += 1
        return head_and_tail(text, limit).encode()[:limit].decode(errors="ignore")

    def _omit(self, what: str) -> str:
        self.decisions[what] += 1
        return f"[{what} omitted]"

    def _unless_binary(self, line: str) -> str:
        odd = len(_UNDECODED.findall(line))
        return self._omit("binary") if odd > 3 and odd > len(line) / 5 else line

    def _unless_encoded(self, match: re.Match[str]) -> str:
        run = match[0]
        mixed = len(run) > 120 and run != run.lower() and run != run.upper()
        return self._omit("binary") if mixed else run

    def _unless_environment(self, match: re.Match[str]) -> str:
        if re.search(r"\b(?:PATH|HOME|PWD)=\"?/", match[0]):
            return self._omit("environment") + "\n"
        return match[0]

    def _relative_path(self, match: re.Match[str]) -> str:
        path = match[0]
        if len(path) <= _LONGEST_PATH:
            if match["climbing"] and not self._climbs_out(path):
                return path
            for root in self._roots if match["inside"] else ():
                if Path(os.path.realpath(path)).is_relative_to(root):
                    stays = Path(os.path.normpath(path)).is_relative_to(match["inside"])
                    return os.path.relpath(path, match["inside"] if stays else root)
        self.decisions["host_path"] += 1
        name = path.rpartition("/")[2]
        return f"{OUTSIDE}/{name}" if _SOURCE_FILE.fullmatch(name) else OUTSIDE

    def _climbs_out(self, path: str) -> bool:
        """`../util.h` is ordinary in code, so it stays unless it names something of the host's."""
        if re.match(rf"(?:\.\./){{2,}}+(?:(?:{_HOST_FOLDERS})/|\.\w)", path):
            return True
        targets = (os.path.normpath(os.path.join(root, path)) for root in self._roots)
        return bool(path.strip("./")) and any(map(os.path.exists, targets))


@functools.lru_cache(maxsize=64)
def _path_pattern(roots: tuple[str, ...]) -> re.Pattern[str]:
    """A route such as /api/jobs is no path: only the host's own top folders begin one."""
    local = sorted(set(os.listdir("/")) - {"bin", "dev"})
    top = "|".join([_HOST_FOLDERS, *map(re.escape, local)])
    inside = "|".join(map(re.escape, roots)) or "(?!)"
    home = re.escape(os.path.expanduser("~").rstrip("/") or "/root")
    edge = r"(?:(?<![\w./<)\]}*~-])(?<!#!)|(?<=file://)|(?<=-[IL])|(?<=\n-))"
    return re.compile(
        rf"(?=[/.])(?:(?P<inside>{inside})(?![\w-]|\.\w)(?:/{_PATH_REST}*+)?"
        rf"|(?<=[\"'])/(?:{top})/[^\"'\n:]{{1,256}}+(?=[\"'])"  # in quotes, it may hold spaces
        rf"|{edge}(?:{home}|/(?:{top}))/{_PATH_REST}++"
        rf"|{edge}(?P<climbing>\.\./){_PATH_REST}++)"
    )


def _plain_lines(text: str) -> str:
    return _ESCAPE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def _ends(text: str, limit: int) -> str:
    """Spares the patterns the middle of a huge text. Words that it splits are dropped."""
    reach = 4 * limit + 16384
    if len(text) <= 2 * reach:
        return text
    head, tail = text[:reach], text[-reach:]
    head = head[:-4096] + re.sub(r"(?<!\S)\S++\Z", "", head[-4096:])
    tail = re.sub(r"\A\S++", "", tail[:4096]) + tail[4096:]
    return f"{head}\n[... cut ...]\n{tail}"


def spellings(secrets: Sequence[str]) -> list[str]:
    """Each value as logs write it (whole, by line, in JSON, in a URL), the longest first."""
    found: set[str] = set()
    for secret in (printable(secret).strip() for secret in secrets):
        if len(secret) >= SHORTEST_SECRET:
            found |= {secret, json.dumps(secret)[1:-1], quote(secret, safe="")}
            found |= {line.strip() for line in secret.split("\n") if len(line.strip()) >= 16}
    return sorted(found, key=lambda spelling: (-len(spelling), spelling))


def _hide_value(match: re.Match[str]) -> str:
    """Tells `password=hunter2` from code such as `token = lexer.next()` or `password: str`."""
    name, value = match["name"], match["quoted"] or match["bare"]
    previous = match.string[match.start() - 1 : match.start()]
    following = match.string[match.end() : match.end() + 1]
    random = len(value) >= 8 and " " not in value and any(map(str.isdigit, value))
    setting = match["sign"] == "=" and not following.strip()
    if name.lower() == "token" and not (name.isupper() and setting):
        # Parsers are full of tokens that are no secret.
        named = previous == "_" and match["quoted"] is not None and len(value) >= 12
        secret = (random or named) and following not in ("(", "[")
    elif match["quoted"]:
        secret = random or name != "_KEY"
    else:
        secret = setting or not (following in ("(", "[") or _EXPRESSION.fullmatch(value))
    if not secret or value[0] in "${" or value.startswith(REDACTED):
        return match[0]
    return f"{name}{match['sign']}{match['quote'] or ''}{REDACTED}"
