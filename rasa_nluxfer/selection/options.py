"""The options of a selection, and those that `ExampleSelector` adds."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import Count, Name, Options
from rasa_nluxfer.translation.options import Language, TranslatorOptions

DEFAULT_BUDGET = 48
MIN_EXAMPLES = 3  # of each intent in each language, for `check` not to warn
Method = Literal["coverage", "random", "class", "kmeans", "hybrid"]
Representation = Literal["sbert", "tfidf", "fasttext"]
Classes = Literal["intents", "slots", "both"]
METHODS, REPRESENTATIONS, CLASSES = get_args(Method), get_args(Representation), get_args(Classes)


@dataclass(frozen=True)
class SelectionOptions(Options):
    COMPONENT = "Selection"

    model: Annotated[Name | None, "an encoder's name or folder"] = None  # None means the bot's encoder
    method: Annotated[Method, f"one of: {', '.join(METHODS)}"] = "coverage"
    representation: Annotated[Representation, f"one of: {', '.join(REPRESENTATIONS)}"] = "sbert"
    classes: Annotated[Classes, f"one of: {', '.join(CLASSES)}"] = "intents"
    vectors: Annotated[Name | None, "a fastText .vec or .bin file"] = None  # None trains them on the examples
    seed: Annotated[int, "a whole number"] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, methods in (("representation", ("kmeans", "hybrid")), ("classes", ("class", "hybrid"))):
            if self.method not in methods and self.changed(name):
                raise UserError(
                    f"The method `{self.method}` does not use `{name}`. Set `method` to {' or '.join(methods)}, "
                    f"or leave `{name}` out."
                )
        if self.vectors is not None and self.representation != "fasttext":
            raise UserError("Only the representation `fasttext` reads `vectors`. Choose it, or leave `vectors` out.")

    def vectors_path(self) -> Path | None:
        if self.vectors is not None and not Path(self.vectors).is_file():
            raise UserError(f"`vectors` names {self.vectors}, which is not a file. Name a fastText .vec or .bin file.")
        return Path(self.vectors) if self.vectors else None

    def keywords(self) -> dict[str, Any]:
        """The keywords of `select` that differ from their defaults."""
        return {name: getattr(self, name) for name in self.changed(*SelectionOptions.defaults())}

    def export_command(self, language: str, budget: int) -> str:
        """The command line that hands such a selection to a translator."""
        flags = [f"--{name}={value}" for name, value in self.keywords().items()]
        return shlex.join(["rasa-nluxfer", "export", "--to", language, "--budget", str(budget), *flags])


@dataclass(frozen=True)
class SelectorOptions(SelectionOptions, TranslatorOptions):
    COMPONENT = "ExampleSelector"

    target_language: Language = None
    budget: Annotated[Count, "the number of examples to translate"] = DEFAULT_BUDGET
    source_limit: Annotated[Annotated[int, Meta(ge=1)] | None, "the number of source examples to train on"] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target_language is None and self.source_limit is None:
            raise UserError("ExampleSelector needs the language to add. Set `target_language: eu`, say.")
        if self.target_language is not None and self.target_language == self.source_language:
            raise self.bad_option("target_language", "a language other than `source_language`")
