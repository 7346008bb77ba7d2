"""`select`: one way in to every selection method."""

from collections.abc import Callable, Iterable
from pathlib import Path

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions
from rasa_nluxfer.selection import paper
from rasa_nluxfer.selection.coverage import coverage
from rasa_nluxfer.selection.options import Classes, Method, Representation, SelectionOptions
from rasa_nluxfer.selection.pool import Pool
from rasa_nluxfer.translation.options import chosen_encoder

# A method gives `count` positions in `pool.examples`, best first.
STRATEGIES: dict[str, Callable[[Pool, int, SelectionOptions, EncoderOptions], list[int]]] = {
    "coverage": coverage,
    "random": paper.at_random,
    "class": paper.by_class,
    "kmeans": paper.kmeans,
    "hybrid": paper.hybrid,
}


def select(
    examples: Iterable[Example],
    budget: int,
    *,
    existing: Iterable[Example] = (),
    method: Method = SelectionOptions.method,
    representation: Representation = SelectionOptions.representation,
    classes: Classes = SelectionOptions.classes,
    vectors: str | Path | None = None,
    seed: int = SelectionOptions.seed,
    encoder: EncoderOptions = DEFAULT_ENCODER,
    model: str | None = None,
) -> list[Example]:
    """The `budget` examples most worth translating, best first; fewer when there are not so many distinct ones.

    Args:
        examples: The examples to choose from. Their order does not matter.
        budget: How many to pick.
        existing: The examples that the new language has already. They steer the choice and use no budget.
            An example whose `id` is the `source` of one of them is not picked again.
        method: With `coverage`, a smaller budget gives a prefix of a larger one. The others are the paper's.
        representation: What `kmeans` and `hybrid` cluster.
        classes: What `class` and `hybrid` share the budget between.
        vectors: A fastText file for the representation `fasttext`, which otherwise trains on the examples.
        seed: The same seed gives the same picks.
        encoder: The bot's encoder, which `coverage` and `sbert` read with.
        model: The name or folder of a model to use whole, in place of `encoder`.
    """
    options = SelectionOptions(model, method, representation, classes, str(vectors) if vectors else None, seed)
    options.vectors_path()
    if budget < 0:
        raise UserError(f"`budget` cannot be {budget}. Set it to the number of examples to pick.")
    pool = Pool.of(examples, existing, seed)
    count = min(budget, len(pool.examples))
    positions = STRATEGIES[method](pool, count, options, chosen_encoder(model, encoder)) if count else []
    return [pool.examples[position] for position in positions]
