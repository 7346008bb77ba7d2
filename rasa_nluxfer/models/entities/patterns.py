"""A bot's regexes, under a time limit. Python's `re` has none, so they are rewritten for the `regex` package."""

import logging
import re
import time
from collections.abc import Iterator, Mapping, Sequence

import regex

MESSAGE_SECONDS = 0.2  # of processor time, which is what `regex` counts, for all patterns together
SLOW_PATTERN_SECONDS = 0.005  # for one that has run out of time before, or it would delay each training example

_SET = r"\[\^?+\]?+(?:\\.|[^\\\]])*+\]"
_SYNTAX = rf"\\N\{{.*?\}}|\\.|{_SET}|\(\?#.*?\)|\{{(?:\d+|\d*,\d*)\}}|\{{"
_ATOM = rf"(?:\\.|{_SET}|[^\\()|[])"
_NESTED_REPEAT = regex.compile(rf"\((?:\?:)?(?:{_ATOM}[?*])*{_ATOM}[+*](?:{_ATOM}[?*])*\)[+*]")
# In `regex`, \w and \b take in combining marks, which would change the matches in Hindi or Thai.
_WORD = r"[\p{L}\p{N}_]"
_CLASSES = {r"\w": _WORD, r"\W": r"[^\p{L}\p{N}_]", r"\s": r"[\s\x1c-\x1f]", r"\S": r"[^\s\x1c-\x1f]"}
_BOUNDARY = f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))"

logger = logging.getLogger(__name__)


class Patterns:
    def __init__(self, groups: Mapping[str, Sequence[str]]) -> None:
        self._patterns = [(n, name, p, like_re(p)) for n, name in enumerate(groups) for p in groups[name]]
        self._slow: set[str] = set()
        for _, name, pattern, _ in self._patterns:
            if _NESTED_REPEAT.search(pattern):
                logger.warning(
                    "The regex %s has a pattern that can be very slow, %s. Do not nest repeats, as in (a+)+.",
                    name,
                    pattern,
                )

    def matches(self, text: str) -> Iterator[tuple[int, int, int]]:
        """The start, end and group number of each match."""
        deadline = time.process_time() + MESSAGE_SECONDS
        for number, name, pattern, compiled in self._patterns:
            seconds = (deadline - time.process_time()) / 2  # Half is left for the patterns after this one.
            if seconds <= 0:
                return
            try:
                limit = min(seconds, SLOW_PATTERN_SECONDS) if pattern in self._slow else seconds
                yield from [(m.start(), m.end(), number) for m in compiled.finditer(text, timeout=limit)]
            except TimeoutError:
                if pattern not in self._slow:
                    logger.warning("The regex %s is skipped wherever it takes too long. Simplify %s", name, pattern)
                self._slow.add(pattern)


def like_re(pattern: str) -> regex.Pattern:
    """Finds what `re` finds. Unchanged, `regex` would read `x{e}` as fuzzy matching and `[[:alpha:]]` as a class."""
    flags = re.compile(pattern).flags
    classes = {} if flags & re.ASCII else _CLASSES
    outside = {**classes, r"\b": _BOUNDARY, r"\B": f"(?:(?!{_BOUNDARY}))"} if classes else {}

    def rewrite(match: regex.Match) -> str:
        if not match[0].startswith("["):
            return {**outside, "{": r"\{"}.get(match[0], match[0])
        start = 2 if match[0].startswith("[^") else 1
        items = regex.findall(
            r"(?s)(\\N\{.*?\}|\\x..|\\u.{4}|\\U.{8}|\\[0-7]{1,3}|\\.|.)(?:-((?1)))?", match[0][start:-1]
        )
        escaped = [[classes.get(c, regex.escape(c) if len(c) == 1 else c) for c in item if c] for item in items]
        return f"{match[0][:start]}{''.join(map('-'.join, escaped))}]"

    syntax = _SYNTAX + r"|#[^\n]*" if flags & re.VERBOSE else _SYNTAX
    # Version 1 allows sets inside sets, and -f turns off its full case folding.
    return regex.compile("(?V1-f)" + regex.sub(syntax, rewrite, pattern, flags=regex.DOTALL))
