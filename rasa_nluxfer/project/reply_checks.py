"""What a response lacks in each language."""

from collections import defaultdict
from collections.abc import Iterator

from rasa_nluxfer.project.findings import Finding
from rasa_nluxfer.project.phrases import payload_of, placeholder_fault
from rasa_nluxfer.project.replies import Pair, Variation, pair_up


def check_response(variations: list[Variation], main: str, others: list[str]) -> Iterator[Finding]:
    if variations and all(variation.language not in (None, main) for variation in variations):
        first = variations[0]
        yield Finding(main, "missing reply", first.place, f"{first.response} has no variation for `{main}`.")
    for language in others:
        yield from _translations(variations, main, language)


def _translations(variations: list[Variation], main: str, language: str) -> Iterator[Finding]:
    pairs, orphans = pair_up(variations, main, language)
    by_situation = defaultdict(list)
    for pair in pairs:
        by_situation[pair.source.situation].append(pair)
    for situation, alike in by_situation.items():
        if not any(pair.translated for pair in alike):
            source, when = alike[0].source, situation and f" when {situation}"
            message = f"{source.response} has no variation for `{language}`{when}."
            yield Finding(language, "missing reply", source.place, message)
    for pair in pairs:
        if pair.translated:
            for kind, message, is_fault in _differences(pair, pair.translated, pairs):
                yield Finding(language, kind, pair.translated.place, f"{pair.source.response}: {message}", is_fault)
    for orphan in orphans:
        message = f"{orphan.response}: its source is gone. Delete it too, or remove `imported` from its metadata."
        yield Finding(language, "out of date", orphan.place, message)


def _differences(pair: Pair, translated: Variation, pairs: list[Pair]) -> Iterator[tuple[str, str, bool]]:
    for phrase in pair.phrases:
        if pair.is_missing(phrase):
            yield (
                "missing button" if phrase.target else "missing reply",
                f"“{phrase.source}” is not translated.",
                True,
            )
        elif pair.is_outdated(phrase):
            yield "out of date", f"the source of “{phrase.translation}” is now “{phrase.source}”. Export again.", True
        elif fault := placeholder_fault(phrase.source, phrase.translation or ""):
            # A translation with no record may belong to any variation.
            sources = (other.source for each in pairs for other in each.phrases if other.target == phrase.target)
            if pair.imported or all(placeholder_fault(source, phrase.translation or "") for source in sources):
                yield "placeholder", fault, True
    wanted, found = ([payload_of(b) for b in v.content.get("buttons") or []] for v in (pair.source, translated))
    for payload in found:
        if payload not in wanted:
            yield "other payload", f"a button sends {payload}, which no button of the source does.", bool(pair.imported)
