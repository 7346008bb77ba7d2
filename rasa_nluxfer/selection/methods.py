"""One way in to every selection method."""

from collections.abc import Callable, Iterable
from pathlib import Path

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.loading import encoder_key
from rasa_nluxfer.selection import paper
from rasa_nluxfer.selection.coverage import coverage
from rasa_nluxfer.selection.options import SelectionOptions
from rasa_nluxfer.selection.pool import Pool

# A method gives `count` positions in `pool.examples`, best first.
STRATEGIES: dict[str, Callable[[Pool, int, SelectionOptions], list[int]]] = {
    "coverage": coverage,
    "random": paper.at_random,
    "class": paper.by_class,
    "kmeans": paper.kmeans,
    "hybrid": paper.hybrid,
}


def select(
    pool: Iterable[Example],
    budget: int,
    *,
    method: str = SelectionOptions.method,
    seed: int = SelectionOptions.seed,
    existing: Iterable[Example] = (),
    model: str = SelectionOptions.model,
    representation: str = SelectionOptions.representation,
    classes: str = SelectionOptions.classes,
    vectors: str | Path | None = None,
) -> list[Example]:
    """Up to `budget` distinct examples to translate next, best first.

    `existing` are the examples that the target language has already. They steer the choice but use none of the
    budget, and a pool example that one of them names as its `source` is not picked again.
    """
    settings = SelectionOptions(model, method, representation, classes, vectors, seed)
    if budget < 0:
        raise UserError(f"`budget` cannot be {budget}. Set it to the number of examples to pick.")
    choice = Pool.of(pool, existing, seed)
    count = min(budget, len(choice.examples))
    return [choice.examples[position] for position in STRATEGIES[method](choice, count, settings)] if count else []


def outside_inputs(settings: SelectionOptions) -> str:
    """Changes when a model or a file that the method reads does."""
    if settings.vectors is not None:
        stat = Path(settings.vectors).stat()  # The file may be gigabytes.
        return f"{stat.st_size} {stat.st_mtime_ns}"
    uses_model = settings.method not in ("random", "class") and settings.representation == "sbert"
    return encoder_key(EncoderOptions(settings.model)) if uses_model and settings.model else ""
