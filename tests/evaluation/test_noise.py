from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.evaluation.noise import noisy_versions

WORDS = st.lists(
    st.sampled_from(["Quiero", "pa\u0301del", "natación", "İzmir", "плавать", "北京", "¿", "7"]), min_size=1
)


@given(WORDS, WORDS, st.sampled_from(["es", "pt-br", "sw"]))
def test_a_span_follows_its_words(before, after, language):
    start = len(opening := " ".join(before) + " ")
    example = Example(f"{opening}A42ko {' '.join(after)}", "any", (Span(start, start + 3, "code"),))
    versions = noisy_versions(example, language)
    assert [version.spans[0].text_in(version.text).upper() for version in versions.values()] == ["A42"] * len(versions)
    assert ("small_talk" in versions) == (len(before + after) > 2)
