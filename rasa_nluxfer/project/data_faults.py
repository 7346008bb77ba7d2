"""What makes NLU data unfit to train on. Training stops at these, and `check` lists them with their lines."""

import re
from collections.abc import Iterable, Iterator

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.examples import Example, refuse_overlapping_spans
from rasa_nluxfer.limits import MAX_CHARACTERS, MAX_EXAMPLES


def refuse_too_many(count: int) -> None:
    if count > MAX_EXAMPLES:
        raise UserError(
            f"The NLU data has over {MAX_EXAMPLES:,} examples, which is the limit. Keep a sample of any that were "
            "generated, and list entity values in a lookup table."
        )


def example_faults(example: Example) -> Iterator[str]:
    if len(example.text) > MAX_CHARACTERS:
        yield (
            f"The example {example.text[:40]!r}… of intent {example.intent} has {len(example.text):,} "
            f"characters, and the limit is {MAX_CHARACTERS:,}. Shorten it or remove it."
        )
    try:
        refuse_overlapping_spans([example])
    except UserError as error:
        yield str(error).replace("\n", " ")


def regex_faults(name: str, patterns: Iterable[str]) -> Iterator[str]:
    for pattern in patterns:
        try:
            re.compile(pattern)
        except (re.error, OverflowError) as error:
            yield (
                f"The regex {name} has a pattern that Python cannot read, {pattern!r}: {error}. "
                "Correct it in the NLU data."
            )
