from pathlib import Path

import pytest

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.models.language import LanguageIdentifier


@pytest.fixture(scope="module", params=["labelled", "unlabelled", "no examples"])
def model(request):
    examples = list(read_nlu(Path(__file__).parents[2] / "example_bot" / "data").examples)
    chosen = {"labelled": examples, "unlabelled": [Example(e.text, e.intent, e.spans) for e in examples]}
    return LanguageIdentifier.fit(chosen.get(request.param, []), ["es", "eu"])


@pytest.mark.parametrize(
    "text",
    [
        *("", "ok", "OK!", "18:00", "👍", "AB123", "ane@adibidea.eus", "WWW.ADIBIDEA.EUS"),
        *("/affirm", '/inform{"sport": "quiero natación por la tarde"}'),
    ],
)
def test_says_nothing_when_the_text_does_not_tell(model, text):
    assert model.detect(text) is None
    assert sum(model.probabilities(text).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Igerilekuaren ordutegia jakin nahi dut", "eu"),
        ("Quiero saber el precio del abono anual", "es"),
        ("Zertan lagun diezadakezu zuk?", "eu"),
        ("¿A QUÉ HORA ABRE LA PISCINA?", "es"),
        ("Quiero reservar el frontón de Aretxabaleta Etxebarria", "es"),
        ("María de los Ríos naiz eta txartela galdu dut", "eu"),
    ],
)
def test_follows_a_real_sentence(model, text, language):
    assert model.detect(text) == language


@pytest.mark.parametrize(
    ("text", "language"), [("kaixo", "eu"), ("Hola", "es"), ("Eskerrik Asko", "eu"), ("¿cuánto cuesta?", "es")]
)
@pytest.mark.parametrize("model", ["labelled"], indirect=True)
def test_the_bots_own_words_are_enough(model, text, language):
    assert model.detect(text) == language


def test_learns_a_language_that_lingua_lacks():
    spanish = (
        "quiero reservar una pista hoy, cuánto cuesta el abono de los niños, dónde está la piscina, muchas gracias, "
        "he perdido mi tarjeta, mañana por la noche, puedo pagar ahora, no tengo dinero, ayer fui con mi hijo"
    )
    galician = (
        "quero reservar unha pista hoxe, canto custa o abono dos nenos, onde está a piscina, moitas grazas, "
        "perdín a miña tarxeta, mañá pola noite, podo pagar agora, non teño diñeiro, onte fun co meu fillo"
    )
    texts = {"es": spanish, "gl": galician}
    model = LanguageIdentifier.fit(
        [Example(t, "any", language=code) for code in texts for t in texts[code].split(", ")]
    )
    assert [model.detect(text) for text in ("quero pagar a tarxeta", "quiero pagar la tarjeta")] == ["gl", "es"]
    assert not model.unknown and LanguageIdentifier.fit([], ["es", "gl"]).unknown == ["es", "gl"]
