from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.markup import parse_annotated


def example(annotated, intent="ask", language="es", **more):
    text, spans = parse_annotated(annotated)
    return Example(text, intent, spans, language, **more)
