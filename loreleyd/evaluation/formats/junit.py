"""Reads JUnit XML. A bad file raises ValueError."""

from typing import NoReturn
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from loreleyd.domain.tests_run import Case, Status
from loreleyd.domain.value import Value

_REASON_LINES = 4
# What Go and Rust print around the reason.
_FRAMING = ("=== ", "--- FAIL", "note: run with", "stack backtrace:")


class Failure(Value):
    headline: str  # the test, its place if known, and the start of the reason
    output: str  # all that the report holds on it


def is_junit(start_of_file: bytes) -> bool:
    return b"<testsuite" in start_of_file.replace(b"\0", b"")  # UTF-16 has a NUL in each letter


def read_junit(content: bytes) -> tuple[list[Case], list[Failure]]:
    parser = ElementTree.XMLParser(target=_TreeWithoutEntities())
    try:
        root = ElementTree.fromstring(content, parser)
    except (ElementTree.ParseError, LookupError) as error:  # LookupError: an unknown encoding
        raise ValueError(str(error)) from None
    if root.tag not in ("testsuites", "testsuite"):
        raise ValueError(f"its top element is <{root.tag}>, not <testsuite> or <testsuites>")
    cases, failures = [], []
    for element in root.iter("testcase"):
        faults = [child for child in element if child.tag in ("failure", "error")]
        name, suite = element.get("name", ""), element.get("classname", "")
        case = Case(
            suite="" if suite == name else suite,  # ctest and jest-junit repeat the name
            name=name,
            status="failed" if faults else _status(element),
            file=element.get("file", ""),
        )
        cases.append(case)
        if faults:
            failures.append(_failure(case, element, faults[0]))
    return cases, failures


def _status(element: Element) -> Status:
    if (skipped := element.find("skipped")) is not None:
        return "expected_failure" if skipped.get("type") == "pytest.xfail" else "skipped"
    return "skipped" if element.get("status") in ("disabled", "notrun", "skipped") else "passed"


def _failure(case: Case, element: Element, fault: Element) -> Failure:
    message, body = fault.get("message", "").strip(), (fault.text or "").strip()
    printed = "\n".join(element.findtext(tag, "") for tag in ("system-out", "system-err")).strip()
    if message.lower() in ("", "failed") or body.startswith(message):
        # gotestsum's message is always "Failed", and nextest's is the first line of the body.
        # ctest has no body, and the reason is at the end of what the test printed.
        reason = _telling(body)[:_REASON_LINES] or _telling(printed)[-_REASON_LINES:] or [message]
    else:
        reason = message.split("\n")[:1]
    place = ":".join(filter(None, (case.file, element.get("line"))))
    headline = " - ".join(filter(None, (case.id, place, " ".join(reason))))
    return Failure(headline or "(unnamed)", body or printed)


def _telling(text: str) -> list[str]:
    lines = (line.strip() for line in text.split("\n"))
    return [line for line in lines if line and not line.startswith(_FRAMING)]


class _TreeWithoutEntities(ElementTree.TreeBuilder):
    def doctype(self, *_: object) -> NoReturn:
        raise ValueError("it declares a document type, whose entities could expand without bound")
