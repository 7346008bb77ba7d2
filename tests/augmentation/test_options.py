import pytest

from rasa_nluxfer.augmentation.options import AugmentationOptions
from rasa_nluxfer.core.errors import UserError


@pytest.mark.parametrize(
    ("options", "languages", "pivots", "targets"),
    [
        ({}, ["es", "eu"], [], []),
        ({"translator": "auto"}, ["es", "eu"], ["eu"], ["eu"]),
        ({"translator": "auto"}, ["es"], ["en"], []),
        ({"translator": "auto", "translate_to": ["es", "ca"]}, ["es", "eu"], [], ["ca"]),
        ({"pivots": ["es", "en", "ca"]}, ["es", "eu"], ["en", "ca"], []),
        ({"pivots": {"eu": ["en"]}}, ["es", "eu"], [], []),
    ],
)
def test_where_spanish_examples_go(options, languages, pivots, targets):
    chosen = AugmentationOptions(**options)
    assert (chosen.pivots_for("es", languages), chosen.targets_for("es", languages)) == (pivots, targets)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("n", 0),
        ("n", 11),
        ("swaps", True),
        ("min_lead", 60),
        ("pivots", "en"),
        ("pivots", {"es": "en"}),
        ("translate_to", ["Basque"]),
        ("source_language", False),
        ("paraphraser", "apertium"),
        ("glossary", "absent.yml"),
    ],
)
def test_a_bad_value_names_its_option(option, value):
    with pytest.raises(UserError, match=f"`{option}: .*Set it to"):
        AugmentationOptions(**{option: value}).glossary_path()
