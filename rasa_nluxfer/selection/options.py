"""The choices that shape a selection."""

import shlex
from dataclasses import asdict, dataclass
from pathlib import Path

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import DEFAULT_MODEL

DEFAULT_BUDGET = 48
METHODS = ("coverage", "random", "class", "kmeans", "hybrid")
REPRESENTATIONS = ("sbert", "tfidf", "fasttext")
CLASSES = ("intents", "slots", "both")


@dataclass(frozen=True)
class SelectionOptions:
    model: str = DEFAULT_MODEL  # the encoder of `coverage`, and the sentence-transformers model of `sbert`
    method: str = "coverage"
    representation: str = "sbert"
    classes: str = "intents"
    vectors: str | Path | None = None  # fastText's word vectors; None trains them on the examples
    seed: int = 0

    def __post_init__(self) -> None:
        for name, known in (("method", METHODS), ("representation", REPRESENTATIONS), ("classes", CLASSES)):
            if getattr(self, name) not in known:
                raise UserError(f"`{name}` cannot be {getattr(self, name)!r}. Set it to one of: {', '.join(known)}.")
        self._refuse_unused("representation", by=("kmeans", "hybrid"))
        self._refuse_unused("classes", by=("class", "hybrid"))
        if self.vectors is not None and self.representation != "fasttext":
            raise UserError("Only the representation `fasttext` reads `vectors`. Choose it, or leave `vectors` out.")
        if self.vectors is not None and not Path(str(self.vectors)).is_file():
            raise UserError(f"`vectors` names {self.vectors}, which is not a file. Name a fastText .vec or .bin file.")

    def _refuse_unused(self, name: str, by: tuple[str, ...]) -> None:
        if self.method not in by and getattr(self, name) != getattr(SelectionOptions, name):
            raise UserError(
                f"The method `{self.method}` does not use `{name}`. Set `method` to {' or '.join(by)}, "
                f"or leave `{name}` out."
            )


def export_command(language: str, budget: int, settings: SelectionOptions) -> str:
    """The command line that hands such a selection to a translator."""
    changed = [
        f"--{name}={value}" for name, value in asdict(settings).items() if value != getattr(SelectionOptions, name)
    ]
    return shlex.join(["rasa-nluxfer", "export", "--to", language, "--budget", str(budget), *changed])
