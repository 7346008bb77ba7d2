import pytest

from rasa_nluxfer.models.entities.linking import Linker

pytestmark = pytest.mark.slow

WORDINGS = {
    "time": {
        "morning": ["por la mañana", "temprano", "matinal", "a primera hora"],
        "night": ["por la noche", "nocturno", "después de cenar", "de noche"],
    },
    "person": {
        "child": ["niño", "hija", "crío", "peque"],
        "senior": ["jubilado", "pensionista", "anciano", "abuela"],
    },
    "city": {
        "Irun": ["Irun", "Irún", "Hirun"],
        "Donostia": ["Donostia", "San Sebastián", "Sanse", "Easo", "donosti"],
        "Berga": ["Berga", "Verga", "Villa de Berga"],
    },
    "day": {
        "monday": ["monday", "mon", "lunes", "Montag"],
        "tuesday": ["tuesday", "tue", "martes", "Dienstag"],
        "saturday": ["saturday", "sat", "sábado", "Samstag"],
    },
    "state": {"on": ["on", "enabled", "active", "encendido"], "off": ["off", "disabled", "apagado"]},
    "payee": {"daniel": ["daniel", "dan", "my boss"], "robert": ["robert", "bob", "bert"], "ann": ["ann", "nan", "ma"]},
    "way": {
        "credit": ["tarjeta de crédito", "credit card", "cc"],
        "cash": ["efectivo", "cash", "en metálico"],
        "send": ["bidaltzen", "mandar", "transferencia"],
        "ask": ["kontsultatzen", "kontsultatzeko", "preguntar", "ask"],
    },
    "sport": {"tenis": ["tenis", "tenisa"], "baloncesto": ["baloncesto", "saskibaloia"], "yoga": ["yoga"]},
}


@pytest.fixture(scope="module")
def linker(labse):
    wordings = {
        entity: {spelling: value for value, spellings in values.items() for spelling in spellings}
        for entity, values in WORDINGS.items()
    }
    return Linker.fit(wordings, labse)


@pytest.mark.parametrize(
    ("entity", "text", "value"),
    [
        ("time", "gauean", "night"),
        ("time", "goizean", "morning"),
        ("person", "haurra", "child"),
        ("day", "lundi", "monday"),
        ("way", "bidaltzeko", "send"),
        # Siblings and opposites
        ("way", "tarjeta de débito", None),
        ("day", "wednesday", None),
        ("day", "sunday", None),
        ("day", "miércoles", None),
        ("state", "not enabled", None),
        ("state", "inactive", None),
        # Not like any value
        ("time", "los martes", None),
        ("person", "árbitro", None),
        ("time", "a las 7 de la mañana", None),
        # Names, and a set that nothing shows to be closed
        ("payee", "daniela", None),
        ("payee", "roberto", None),
        ("city", "Iruña", None),
        ("city", "Bergara", None),
        ("sport", "balonmano", None),
        ("sport", "tenis de mesa", None),
    ],
)
def test_only_a_closed_set_is_linked_by_meaning(linker, labse, entity, text, value):
    link = linker.link(entity, text, labse)
    assert (link and link.value) == value
