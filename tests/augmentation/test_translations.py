"""A scripted translator, judged with the real encoder."""

from pathlib import Path

import pytest

from rasa_nluxfer.augmentation.augment import augment, augmentation_report, translate_examples
from rasa_nluxfer.augmentation.options import AugmentationOptions
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.markup import annotate
from rasa_nluxfer.core.options import DEFAULT_ENCODER
from rasa_nluxfer.core.training_data import LocatedExample, NluData
from rasa_nluxfer.core.yaml_file import Place
from rasa_nluxfer.translation.markers import mark_spans
from rasa_nluxfer.translation.options import TranslatorOptions
from tests.augmentation.helpers import example

pytestmark = pytest.mark.slow

OTHERS = [
    example("anular pista", "cancel"),
    example("quiero darme de baja del curso", "leave"),
    example('me gusta el [baloncesto]{"entity": "sport", "value": "basketball"}'),
    example("ikastaroan baja eman nahi dut", "leave", "eu"),
]


def translate(source, target, known=()):
    data = NluData([LocatedExample(known, Place(Path("nlu.yml"))) for known in known])
    return translate_examples([source], target, data, TranslatorOptions("stub"), DEFAULT_ENCODER)


@pytest.fixture
def one_way(stub):
    def run(annotated, output, target="eu"):
        source = example(annotated)
        stub.script = {mark_spans(source): [output]}
        [candidate] = translate(source, target, OTHERS).candidates
        return candidate

    return run


@pytest.fixture
def round_trip(stub):
    def run(annotated, *outputs, **options):
        source = example(annotated)
        stub.script = {mark_spans(source): ["halfway"], "halfway": list(outputs)}
        report = augmentation_report(
            [source, *OTHERS], AugmentationOptions(pivots={"es": ["en"]}, n=len(outputs), swaps=0, **options)
        )
        return [candidate for candidate in report.candidates if candidate.source == source]

    return run


@pytest.mark.parametrize("output", ["Getxoko", "[Getxo](1)ko", "[Getxoko](1)", "[Getxo]ko", "[Getxoko", "[Getxo](7)ko"])
def test_an_annotation_is_carried_however_its_marker_fares(one_way, output):
    label = '{"entity": "city", "role": "to", "group": "a", "value": "48044"}'
    candidate = one_way(f"piscina de [Getxo]{label}", f"{output} igerilekua")
    assert (candidate.cause, annotate(candidate.example)) == (None, f"[Getxo]{label}ko igerilekua")


def test_a_translation_remembers_its_origin(one_way):
    candidate = one_way("piscina de [Getxo](city)", "Getxoko igerilekua")
    made = candidate.example
    assert (made.language, made.intent, made.source, made.made_by) == ("eu", "ask", candidate.source.id, "translation")


@pytest.mark.parametrize("output", ["[bihar] [igerilekura] joan nahi dut", "bihar igerilekura joan nahi dut"])
def test_reordered_spans_are_told_apart_by_alignment(one_way, output):
    candidate = one_way("quiero ir [a la piscina](place) [mañana](day)", output)
    assert annotate(candidate.example) == "[bihar](day) [igerilekura](place) joan nahi dut"


def test_an_article_that_translation_adds_stays_outside(one_way):
    candidate = one_way("se espera [lluvia](weather)", "[the rain](1) is expected", "en")
    assert annotate(candidate.example) == "the [rain](weather) is expected"


def test_an_untranslated_word_keeps_its_ending_outside(stub):
    source = example("[Yoga](sport)n izena eman nahi dut", language="eu")
    stub.script = {mark_spans(source): ["quiero apuntarme [*Yogan](1)"]}
    [made] = translate(source, "es").kept
    assert annotate(made) == "quiero apuntarme [Yoga](sport)n"


def test_a_name_keeps_its_value_under_an_ending_that_we_cannot_cut(one_way):
    candidate = one_way("qué tiempo hace en [Ankara](city)", "Ankara'da hava nasıl", "tr")
    assert annotate(candidate.example) == """[Ankara'da]{"entity": "city", "value": "Ankara"} hava nasıl"""


@pytest.mark.parametrize("output", ["igerilekua", "igerilekua non dago", "[.](1) herriko igerilekua"])
def test_a_lost_entity_drops_the_sentence(one_way, output):
    candidate = one_way("piscina de [Getxo](city)", output)
    assert (candidate.cause, candidate.detail) == ("entity lost", "city")


def test_a_value_follows_a_good_word_only(round_trip):
    outputs = "deseo hacer [tennis](1)", "quiero jugar a [baloncesto](1)", "deseo jugar al [ajedrez](1)"
    kept, *changed = round_trip('quiero jugar al [tenis]{"entity": "sport", "value": "T"}', *outputs, min_lead=0)
    assert (kept.cause, kept.example.spans[0].value) == (None, "T")
    assert [candidate.cause for candidate in changed] == ["entity changed"] * 2


@pytest.mark.parametrize(
    ("source", "output", "cause", "detail"),
    [
        ("abono anual", "de de de de de de", "repetition", ""),
        ("abono anual", " ".join(f"palabra{i}" for i in range(40)), "too long", ""),
        ("abono anual", "...", "empty", ""),
        ("abono anual", "abono del a\ufffdo", "unreadable", ""),
        ("quisiera saber cuánto cuesta el abono anual", "el", "too short", ""),
        ("cuánto cuesta el abono anual", "how much is the yearly pass", "wrong language", "en"),
        ("quiero el abono anual", "no quiero el abono anual", "negation flipped", ""),
        ("no puedo pagar el abono", "puedo pagar el abono", "negation flipped", ""),
        ("reservar pista", "anular pista", "moved to another intent", "cancel"),
        ("quiero apuntarme al curso", "quiero darme de baja en el curso", "moved to another intent", "leave"),
        ("abono anual", "precio del estiércol", "meaning changed", ""),
    ],
)
def test_bad_output_is_dropped_with_its_cause(round_trip, source, output, cause, detail):
    [candidate] = round_trip(source, output)
    assert (candidate.cause, candidate.detail) == (cause, detail)


def test_a_correction_is_trusted_where_the_machine_was_not(one_way):
    assert one_way("abono anual", "simaurraren prezioa").cause
    stored = Path("translations.jsonl")
    stored.write_text(stored.read_text().replace("prezioa", "salneurria"))
    corrected = one_way("abono anual", "")
    assert (corrected.example.text, corrected.cause) == ("simaurraren salneurria", None)


def test_a_rewording_that_blurs_the_deciding_word_is_dropped(stub):
    frames = ["{} la alarma 5 minutos", "{} mi alarma 10 minutos", "puedes {} la alarma", "{} la alarma de mañana"]
    examples = [example(frame.format(verb), verb) for verb in ("posponer", "poner") for frame in frames]
    stub.script = {examples[0].text: ["posponer esa alarma 5 minutos", "la alarma 5 minutos"]}
    report = augmentation_report(examples, AugmentationOptions(paraphraser="stub"))
    clear, blurred = (candidate for candidate in report.candidates if candidate.source == examples[0])
    assert (clear.cause, blurred.detail) == (None, "poner")


def test_a_lower_min_lead_keeps_freer_rewordings(stub):
    stub.script = {"abono anual": ["abono de un año"]}
    examples = [example("abono anual"), *OTHERS]
    kept = [augment(examples, paraphraser="stub", min_lead=lead) for lead in (1, 0)]
    assert [[made.text for made in found] for found in kept] == [[], ["abono de un año"]]


def test_a_translation_left_in_the_source_language_is_dropped(one_way):
    assert one_way("cuánto cuesta el abono anual", "cuánto vale el abono de un año").cause == "wrong language"


def test_a_low_yield_is_reported_and_not_retried(stub):
    versions = ["Quiero nadar.", "deseo *nadar", "deseo nadar", "quiero nadar"]
    stub.script = {("quiero nadar", "en"): ["I want to swim"], "I want to swim": versions}
    report = augmentation_report([example("quiero nadar")], AugmentationOptions(pivots=["en"], n=4))
    assert [made.text for made in report.kept] == ["deseo nadar"]
    assert report.summary().startswith("4 asked, 1 kept (1 back-translation); dropped: 3 duplicate")
    assert (report.flags_removed, len(stub.calls)) == (1, 2)


def test_paraphrases_stay_in_the_language(stub):
    stub.script = {("quiero nadar", "es"): ["me gustaría nadar"]}
    [made] = augment([example("quiero nadar")], paraphraser="stub")
    assert (made.text, made.language, made.made_by) == ("me gustaría nadar", "es", "paraphrase")


def test_a_persons_translation_replaces_the_machines(stub):
    source = example("quiero nadar")
    people = [source, example("igeri egin nahi dut", language="eu", source=source.id), example("kaixo", "hi", "eu")]
    augment(people, translate_to=["es", "eu"])
    assert stub.calls == ["kaixo"]


def test_no_options_reach_no_translator(stub):
    report = augmentation_report(
        [example("nadar en [Getxo](city)"), example("correr por [Eibar](city)")], AugmentationOptions()
    )
    assert {made.text for made in report.kept} == {"nadar en Eibar", "correr por Getxo"}
    assert not stub.calls and not Path("translations.jsonl").exists()


def test_unlabelled_examples_need_a_language(stub):
    unlabelled = [example("quiero nadar", language=None)]
    with pytest.raises(UserError, match="source_language"):
        augment(unlabelled, pivots=["en"])
    augment(unlabelled, pivots=["en"], source_language="es")
    assert stub.calls


def test_a_very_long_example_is_not_sent(stub):
    report = augmentation_report([example("hola " * 600)], AugmentationOptions(pivots=["en"]))
    assert report.dropped == {"source too long to translate": 1} and not stub.calls


def test_an_unknown_keyword_is_refused():
    with pytest.raises(UserError, match="Did you mean `translate_to`"):
        augment([example("hola")], translate=["eu"])
