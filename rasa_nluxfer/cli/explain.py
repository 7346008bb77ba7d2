"""`rasa-nluxfer explain`: show why a message gets its parse."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from rasa_nluxfer.cli.console import printable, progress


@click.command("explain")
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@click.option("--model", type=click.Path(path_type=Path), default="models", help="A trained model, or their folder.")
@click.option("--data", type=click.Path(path_type=Path), help="Its training data.  [default: data, beside models]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each text.")
def command(texts: tuple[str, ...], model: Path, data: Path | None, as_json: bool) -> None:
    """Show a message's top intents with their nearest examples, and the reasons for its values and language."""
    from rasa_nluxfer.nlu import NLU

    with progress(f"Loading {model}"):
        nlu = NLU.load(model)
        explanations = [nlu.explain(text, data) for text in texts]
    for explanation in explanations:
        nearest = {intent.name: list(map(asdict, found)) for intent, found in explanation.nearest.items()}
        fields = vars(explanation) | {"parse": explanation.parse.to_dict(), "nearest": nearest}
        fields["origins"] = [entity.origin for entity in explanation.parse.entities]
        click.echo(json.dumps(fields) if as_json else printable(f"{explanation.parse.text!r}\n{explanation}\n"))
