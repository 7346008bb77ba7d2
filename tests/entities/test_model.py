"""One tagger on the real encoder, asked about sentences like its examples."""

from dataclasses import replace

import numpy as np
import pytest

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.examples import Span
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.models.entities.model import EntityModel
from rasa_nluxfer.models.entities.tokens import tokenize

pytestmark = pytest.mark.slow

TRIP = '[{}]{{"entity": "city", "role": "from"}}{} [{}]{{"entity": "city", "role": "to"}}{} aldatu nahi dut'
PARTY = '[{}]{{"entity": "count", "group": "a"}} adultos y [{}]{{"entity": "count", "group": "b"}} {}'
EXAMPLES = [
    "[Donostia](city)ko igerilekua irekita dago?",
    "[Eibar](city)ren igeri egin nahi dut",
    "[Bilbo](city)ko kiroldegia non dago?",
    "[Getxo](city)n [yoga](sport) egin nahi dut",
    "[Bermeo](city)n ikastarorik badago?",
    "[Durango](city)ko frontoia erreserbatu",
    "[Zarautz](city)en bizi naiz",
    "[Gasteiz](city) nahiago dut",
    "[tenis](sport) pista bat nahi dut",
    TRIP.format("Bilbo", "tik", "Getxo", "ra"),
    TRIP.format("Durango", "tik", "Tolosa", "ra"),
    TRIP.format("Donostia", "tik", "Bermeo", "ra"),
    "piscina de [Bilbao](city)",
    "horario de la piscina de [Getxo](city)",
    "[pádel](sport) en [Irún](city)",
    "[tenis](sport) en [Madrid](city)",
    "¿Hay [natación](sport) en [Tolosa](city)?",
    "clases en [Donostia-San Sebastián](city).",
    "quiero nadar en [Eibar](city)",
    "vivo en [Vitoria](city) desde enero",
    "quiero ir a [Santa Cruz](city) o a [Soria](city)",
    "[judo](sport) en [Bilbao](city) o en [Zamora](city)",
    "[yoga](sport) [tenis](sport) [judo](sport)",
    "[pádel](sport) [remo](sport)",
    "me gusta el [remo](sport)",
    "nadar… en [Soria](city)",
    "🏊 nadar en [Madrid](city)",
    "me gusta el [tenis](sport)",
    "me gusta el sitio",
    "me gusta el precio",
    *("hola " * count + f"en [{town}](city)" for count, town in [(600, "Bilbao"), (120, "Soria"), (40, "Eibar")]),
    PARTY.format(3, 2, "niños"),
    PARTY.format(1, 4, "niños"),
    PARTY.format(4, 1, "niño"),
    "mi código es [AB123](code)",
    "mi código es [ZX907](code)",
    "mi código es secreto",
    "einen [Tennis](sport)[platz](facility) buchen",
    "אני גר ב[חיפה](city)",
    "我想在[北京](city)游泳",
    "hola, buenos días",
    "eskerrik asko",
    "igerilekuaren ordutegia",
]
SYNONYMS = {"San Sebastián": "Donostia", "Bilbao": "Bilbo", "Irun": "Irún"}


@pytest.fixture(scope="module")
def model(labse, example, tmp_path_factory):
    examples = [example(markup) for markup in EXAMPLES]
    lookups, regexes = {"sport": ["remo", "tenis", "korfbal"]}, {"code": [r"\b[A-Z]{2}\d{3}\b"]}
    fitted = EntityModel.fit(examples, encode_cached(labse, [e.text for e in examples]), SYNONYMS, lookups, regexes)
    path = tmp_path_factory.mktemp("slots") / "model"
    storage.save(path, fitted.to_fields())
    return EntityModel.from_fields(storage.load(path))


@pytest.fixture
def spans(model, labse):
    return lambda text: [found.span for found in model.predict(labse.encode([text])[0])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\u200bpiscina\u00a0de Getxo", "city 12-17"),
        ("pa\u0301del en Iru\u0301n", "sport 0-6, city 10-15"),
        ("  🏊  nadar…\nen Getxo", "city 15-20"),
        pytest.param("hola " * 600 + "en Getxo", "city 3003-3008", id="long"),
        ("Donostiako igerilekua irekita dago?", "city 0-8"),
        ("Eibarren igeri egin nahi dut", "city 0-5"),
        ("¿Hay yoga en Getxo?", "sport 5-9, city 13-18"),
        ("clases en Vitoria-Gasteiz.", "city 10-25"),
        ("tenis pádel yoga", "sport 0-5, sport 6-11, sport 12-16"),
        ("Tolosatik Donostiara aldatu nahi dut", "city 0-6 from, city 10-18 to"),
        ("2 adultos y 1 niño", "count 0-1 a, count 12-13 b"),
        ("yoga en Getxo o en Getxo", "sport 0-4, city 8-13, city 19-24"),
        ("me gusta el korfbal", "sport 12-19"),
        ("mi código es QT555", "code 13-18"),
        ("einen Tennisplatz buchen", "sport 6-12, facility 12-17"),
        ("אני גר בחיפה", "city 8-12"),
        ("我想在北京游泳", "city 3-5"),
        ("", ""),
        ("🏊", ""),
        ("me gusta el 😀😀", ""),
        ("vivo en !!!", ""),
        ("🏊 en Getxo 👍", "city 5-10"),
    ],
)
def test_spans(spans, text, expected):
    found = [" ".join(filter(None, [s.entity, f"{s.start}-{s.end}", s.role, s.group])) for s in spans(text)]
    assert ", ".join(found) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Donostiako kiroldegia non dago?", "Donostia"),
        ("Donostian ikastarorik badago?", "Donostia"),
        ("quiero nadar en San Sebastián", "Donostia"),
        ("quiero nadar en san sebastian", "Donostia"),
        ("Bilbaoko frontoia erreserbatu", "Bilbo"),
        # Towns that the bot has never heard of
        ("Lekeitioko kiroldegia non dago?", "Lekeitio"),
        ("Ondarroan ikastarorik badago?", "Ondarroa"),
        ("quiero nadar en Getaria", "Getaria"),
        ("quiero nadar en Iruña", "Iruña"),
        ("quiero nadar en Alcorcón", "Alcorcón"),
        ("quiero nadar en Bergara", "Bergara"),
        ("quiero nadar en Tolosaldea", "Tolosaldea"),
        ("quiero nadar en salamanca", "salamanca"),
    ],
)
def test_values(spans, text, value):
    assert [span.value_in(text) for span in spans(text)] == [value]


def test_whole_word_annotations_stay_whole_and_still_get_their_value(labse, example):
    examples = [example(f"[{town}ko](city:{town}) igerilekua") for town in ("Getxo", "Bilbo", "Tolosa")]
    encodings = labse.encode([*(e.text for e in examples), "Donostiako igerilekua"])
    [found] = EntityModel.fit(examples, encodings[:-1], SYNONYMS, epochs=60).predict(encodings[-1])
    assert (found.span.start, found.span.end, found.span.value) == (0, 10, "Donostia")
    assert found.origin == "the known name 'Donostia' plus the ending 'ko'"
    assert 0.5 < found.confidence <= 1


def test_sentences_with_unknown_entities_teach_nothing(labse, example):
    known = [example("en [Getxo](city)"), example("hola")]
    lost = [example("en Bilbo", spans_known=False)]
    with_lost, without = (
        EntityModel.fit(e, labse.encode([x.text for x in e]), epochs=5) for e in (lost + known, known)
    )
    assert (with_lost.tagger.output == without.tagger.output).all()


@pytest.mark.parametrize(
    ("annotated", "text", "expected"),
    [
        ([], "Ankara'da hava", (9, "Ankara")),
        (["[Bob](city)'s"], "Ankara'da hava", (9, "Ankara")),
        (["[Bob](city)'s"], "Ankara’s weather", (6, "Ankara")),
        (["[Bursa](city)'ya", "[Konya](city)'dan"], "Ankara'da hava", (6, "Ankara")),
    ],
)
def test_an_ending_after_an_apostrophe_follows_the_bots_habit(labse, example, annotated, text, expected):
    span = settled(labse, [example(markup) for markup in annotated], text, "city", 6)
    assert (span.end, span.value_in(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("«Zumaia»?!", "Zumaia"), ("Wham!", "Wham!"), ("5 p.m.", "5 p.m."), ("-5 €", "-5 €"), ('at "Noma"', 'at "Noma"')],
)
def test_punctuation_stays_outside_unless_the_bot_includes_it(labse, example, text, expected):
    assert settled(labse, [example("[3 a.m.](x)")], text, "x", len(text), {"x": ["Wham!"]}).text_in(text) == expected


def test_a_run_far_longer_than_any_annotation_is_no_entity(model, labse):
    def found(count):
        encoding = labse.encode(["blorf " * count])[0]
        tokens, begin = tokenize(encoding.text, {}), 2 * model.labels.index(("sport", None, None)) + 1
        logits = 99 * np.eye(2 * len(model.labels) + 1)[[begin] + [begin + 1] * (count - 1)]
        return model.spans(encoding, tokens, encoding.pool(tokens), logits, model.decoder)

    assert (len(found(5)), len(found(40))) == (1, 0)


PLURALS = ["my payment", "my payments", "my card", "my cards", "un amig amiga amigo", "una herman hermana hermano"]


@pytest.mark.parametrize(
    ("known", "text", "value"),
    [
        ("Carlo", "Carlos", "Carlos"),
        ("carlo", "carlos", "carlos"),
        ("Daniel", "daniela", "daniela"),
        ("bogdan", "bogdana", "bogdana"),
        ("Paul", "Paulo", "Paulo"),
        ("Александр", "Александра", "Александра"),
        ("Daniel", "Danielek", "Daniel"),
        ("muffin", "muffins", "muffin"),
        ("camiseta", "camisetas", "camiseta"),
    ],
)
@pytest.mark.parametrize("ending", ["[Mikelek](x:Mikel)", "[Mikel](x)ek"])
def test_a_name_takes_only_the_endings_of_its_own_type(labse, example, ending, known, text, value):
    markups = [*PLURALS, ending, "[Roberto](x:Robert)", "two [pizza](food)s", "[книга](thing:книг)"]
    examples = [example(markup) for markup in markups]
    span = settled(labse, examples, text, "x", len(text), {"x": [known, "Mikel", "Robert"]}, logit=1)
    assert span.value_in(text) == value


def settled(encoder, examples, text, entity, end, lookups=(), logit=0):
    """What becomes of `text[:end]` once it is tagged, when the gate gives that logit."""
    model = EntityModel.without_tagger(examples, {}, dict(lookups), {})
    edges = model.with_edges(list(zip(examples, encode_cached(encoder, [e.text for e in examples])))).edges
    edges = replace(edges, gate=np.array([logit]))
    return edges.settle(Span(0, end, entity), text, np.zeros(0), model.lexicon, encoder)[0]


def test_a_listed_name_of_several_words_is_one_entity(labse, example):
    markups = ["send it to [Oslo](town)", "a parcel for [Lyon](town) please", "mándalo a [Vigo](town)", "hello"]
    examples = [example(markup) for markup in markups]
    names = ["Frankfurt am Main", "Cape Town", "Santiago de Compostela", "Aix-en-Provence"]
    encodings = encode_cached(labse, [e.text for e in examples])
    model = EntityModel.fit(examples, encodings, {"The Hague": "DHG"}, {"town": ["Oslo", *names]})
    for name, value in [*zip(names, names), ("cape town", "Cape Town"), ("The Hague", "DHG")]:
        [found] = model.predict(labse.encode([f"send it to {name}"])[0])
        assert (found.span.start, found.span.end, found.span.value) == (11, 11 + len(name), value)
