import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rasa_nluxfer.augmentation.grammar import move_basque_ending
from rasa_nluxfer.augmentation.report import AugmentationReport
from rasa_nluxfer.augmentation.swaps import Swapper
from rasa_nluxfer.augmentation.values import EntityValues
from rasa_nluxfer.core.markup import annotate
from tests.augmentation.helpers import example


def swaps(*examples, synonyms=None, lookups=None, count=10):
    """The versions of the first example."""
    report = AugmentationReport()
    Swapper(EntityValues(examples, synonyms, lookups)).add_swaps(examples[:1], count, 0, report)
    return report.kept


def texts(*examples, **more):
    return {annotate(version) for version in swaps(*examples, **more)}


@pytest.mark.parametrize(
    "forms",
    [
        "Getxo-n Irun-en Eibar-ren Donostia-n Zarautz-en igerileku-an tenis-ean piscina-n",
        "Getxo-ko Irun-go Eibar-ko Usurbil-go tenis-eko frontoi-ko",
        "Getxo-tik Irun-dik Eibar-tik futbol-etik",
        "Getxo-ra Irun-era Eibar-rera gimnasio-ra",
        "Ane-rekin Mikel-ekin Aitor-rekin yoga-rekin tenis-arekin",
    ],
)
def test_basque_endings_follow_the_word(forms):
    pairs = [form.split("-") for form in forms.split()]
    for old, ending in pairs:
        assert [[new, move_basque_ending(old, ending, new)] for new, _ in pairs] == pairs


def test_values_come_from_examples_synonyms_and_lookups():
    source = example("[Getxo](city)ko igerilekua", language="eu")
    found = texts(
        source, example("en [Irun](city)"), synonyms={"Getxo": "Getxo", "Algorta": "Getxo"}, lookups={"city": ["Eibar"]}
    )
    places = ["[Irun](city)go", "[Eibar](city)ko", '[Algorta]{"entity": "city", "value": "Getxo"}ko']
    assert found == {f"{place} igerilekua" for place in places}


def test_an_unknown_ending_stays_only_on_a_word_that_ends_alike():
    source = example("[Ankara](city)'da hava", language="tr")
    assert texts(source, lookups={"city": ["İzmir", "Marmara"]}) == {"[Marmara](city)'da hava"}


def test_an_article_keeps_its_agreement():
    others = map(example, ["el [frontón](place)", "la [cancha](place)", "en la [nave](place)"])
    assert texts(example("abre la [piscina](place)"), *others) == {"abre la [cancha](place)", "abre la [nave](place)"}


def test_common_words_stay_in_their_language():
    assert not swaps(example("quiero [nadar](sport)"), example("[igeri](sport) egin", language="eu"))


def test_synonyms_go_to_their_own_language():
    others = [example("quiero ir a nadar"), example("igeri egin nahi dut", language="eu")]
    synonyms = {"piscinas cubiertas": "piscina", "igerilekua": "piscina"}
    found = swaps(example("horario de [piscina](place)"), *others, synonyms=synonyms)
    assert [version.text for version in found] == ["horario de piscinas cubiertas"]


def test_a_word_only_seen_with_an_ending_does_not_stand_bare():
    others = [example(text, language="eu") for text in ("[astelehen](day)ean", "[etzi](day)")]
    assert texts(example("[bihar](day) noa", language="eu"), *others) == {"[etzi](day) noa"}


def test_roles_stay_and_one_value_is_not_used_twice():
    source = example('de [Getxo]{"entity": "city", "role": "from"} a [Irun]{"entity": "city", "role": "to"}')
    versions = swaps(source, lookups={"city": ["Eibar", "Tolosa"]})
    assert versions
    for version in versions:
        assert [span.role for span in version.spans] == ["from", "to"]
        assert len({span.value_in(version.text) for span in version.spans}) == 2
        assert (version.source, version.made_by) == (source.id, "value-swap")


def test_text_without_spaces():
    assert texts(example("[北京](city)天气", language="zh"), lookups={"city": ["上海"]}) == {"[上海](city)天气"}


def test_the_order_of_examples_does_not_matter():
    others = [example(f"a [Ciudad{number}](city)") for number in range(30)]
    source = example("en [Getxo](city)")
    assert swaps(source, *others) == swaps(source, *random.Random(0).sample(others, 30))


@settings(derandomize=True)
@given(
    st.lists(
        st.tuples(st.text("arnÑ1", min_size=1, max_size=4), st.sampled_from(["", " ", "ko ", "-n, "])), min_size=1
    ),
    st.sampled_from(["eu", "es", None]),
)
def test_every_span_covers_a_known_value(parts, language):
    source = example("".join(f"[{word}](e){gap}" for word, gap in parts), language=language)
    known = {"irun", "pádel"} | {word.lower() for word, _ in parts}
    for version in swaps(source, lookups={"e": ["Irun", "pádel"]}, count=2):
        assert len(version.spans) == len(parts)
        assert {version.text[span.start : span.end].lower() for span in version.spans} <= known
