import pytest

from rasa_nluxfer.models.entities.model import Run, joined
from rasa_nluxfer.models.entities.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "runs", "known", "expected"),
    [
        ("今天热吗", [(0, 0, 0), (1, 1, 0)], [], ["今天"]),
        ("斯里兰卡", [(0, 0, 0), (1, 1, 0), (2, 3, 0)], [], ["斯里兰卡"]),
        ("6个人", [(0, 0, 0), (1, 1, 0)], [], ["6个"]),
        ("今天热吗", [(0, 1, 0), (2, 2, 1)], [], ["今天", "热"]),
        ("北京和上海", [(0, 1, 0), (3, 4, 0)], [], ["北京", "上海"]),
        ("北京 上海", [(0, 1, 0), (2, 3, 0)], [], ["北京", "上海"]),
        ("北京上海", [(0, 1, 0), (2, 3, 0)], ["北京", "上海"], ["北京", "上海"]),
        ("雨雪", [(0, 0, 0), (1, 1, 0)], ["雨", "雪", "雨雪"], ["雨雪"]),
        ("A1", [(0, 0, 0), (1, 1, 0)], [], ["A", "1"]),
        ("San Diego", [(0, 0, 0), (1, 1, 0)], [], ["San Diego"]),
        ("Paris Diego", [(0, 0, 0), (1, 1, 0)], ["Paris"], ["Paris", "Diego"]),
        ("ham cheese", [(0, 0, 0), (1, 1, 0)], [], ["ham", "cheese"]),
    ],
)
def test_the_pieces_of_a_new_name_are_one_entity(text, runs, known, expected):
    units = tokenize(text, {})
    found = joined([Run(*run, 1.0) for run in runs], text, units, lambda _, name: name in known, lambda _: True)
    assert [text[units[first, 0] : units[last, 1]] for first, last, *_ in found] == expected


def test_a_joined_entity_is_as_sure_as_its_least_sure_part():
    runs = [Run(0, 0, 0, 0.9), Run(1, 1, 0, 0.6)]
    assert joined(runs, "今天", tokenize("今天", {}), lambda *_: False, lambda _: True) == [(0, 1, 0, 0.6)]
