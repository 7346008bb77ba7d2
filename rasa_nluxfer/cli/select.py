"""`rasa-nluxfer select`: show which examples are most worth translating."""

import json
from pathlib import Path
from typing import Any

import click

from rasa_nluxfer.cli.console import next_step, print_table, progress, say
from rasa_nluxfer.cli.options import PATH, language_code, path_arguments, read_config, selection_options
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.selection.options import DEFAULT_BUDGET, SelectionOptions


@click.command("select")
@click.option("--data", type=PATH, default="data", help="The NLU file or folder.")
@click.option("--config", type=PATH, help="Where the encoder is named.  [default: config.yml, if it exists]")
@click.option("--to", "target", type=language_code, metavar="CODE", help="The new language, whose examples count.")
@click.option("--from", "source", type=language_code, metavar="CODE", help="The only language to pick from.")
@click.option("--budget", type=click.IntRange(min=0), default=DEFAULT_BUDGET, help="How many more to pick.")
@selection_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line in place of a table.")
def command(
    data: Path, config: Path | None, target: str | None, source: str | None, as_json: bool, budget: int, **options: Any
) -> None:
    """List the examples most worth translating, best first."""
    from rasa_nluxfer.core.config import encoder_of
    from rasa_nluxfer.core.examples import to_entity
    from rasa_nluxfer.core.markup import annotate
    from rasa_nluxfer.core.training_data import read_nlu
    from rasa_nluxfer.selection.methods import select
    from rasa_nluxfer.selection.pool import split_by_language

    selection, encoder = SelectionOptions(**options), encoder_of(read_config(config))
    if target is not None and target == source:
        raise UserError(f"--from and --to are both {target}. Set --to to the language that you are adding.")
    with progress(f"Reading {data}"):
        pool, existing = split_by_language(read_nlu(data).examples, target, source)
    if not pool:
        raise UserError(f"{data} has no example to translate. Check --from and --to against its `language` labels.")
    with progress(f"Choosing from {len(pool)} examples"):
        picks = select(pool, budget, existing=existing, encoder=encoder, **options)

    if as_json:
        for pick in picks:
            entities = [to_entity(span, pick.text) for span in pick.spans]
            row = {"text": pick.text, "intent": pick.intent, "entities": entities, "id": pick.id}
            click.echo(json.dumps(row, ensure_ascii=False).encode())
    else:
        print_table(["#", "Intent", "Example"], [(n, p.intent, annotate(p)) for n, p in enumerate(picks, 1)])

    if len(picks) < budget:
        say(f"Only {len(picks)} distinct examples are left to pick, fewer than the budget of {budget}.")
    if missed := {example.intent for example in pool} - {example.intent for example in picks + existing}:
        say(f"Intents without a pick: {len(missed)}. A larger --budget reaches them.")
    if picks:
        next_step(selection.export_command(target or "CODE", budget) + path_arguments({"config": config, "data": data}))
