"""Finished trainings' predictions on disk, named by all that decides them."""

import json
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from filelock import FileLock
from huggingface_hub import try_to_load_from_cache

from rasa_nluxfer.core.config import is_ours, is_step
from rasa_nluxfer.core.examples import Span
from rasa_nluxfer.core.files import replace_file
from rasa_nluxfer.core.options import DEFAULT_MODEL, is_name
from rasa_nluxfer.encoder.loading import model_version
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.inputs import MODEL_OPTIONS, digest, named_paths, own_code, stamp, texts_of
from rasa_nluxfer.evaluation.results import Prediction
from rasa_nluxfer.experiments.jobs import Job, Split

FORMAT = 1
DEFAULT_FOLDER = Path(".rasa/compare")


class Ledger:
    """It looks at each config's files once, so make a new one for each comparison."""

    def __init__(self, folder: Path = DEFAULT_FOLDER) -> None:
        self.folder = folder
        self._configs: dict[str, str] = {}
        self._splits: dict[Split, str] = {}

    def key(self, job: Job) -> str:
        """Equal for jobs that train and test alike, such as Spanish alone for monolingual Spanish and zero-shot."""
        config, split, variant = repr((job.config.settings, job.config.responses)), job.split, job.variant
        if config not in self._configs:
            self._configs[config] = digest(config, _outside(job.config), _software())
        if split not in self._splits:
            data = split.training
            tables = data.synonyms, data.lookups, data.regexes
            rest = split.seed, split.tests, split.unlabelled, split.annotated
            self._splits[split] = digest(data.examples, data.listed_synonyms, *tables, *rest)
        picks = None if variant.budget is None else (job.target, variant.budget, variant.method)
        return digest(self._configs[config], self._splits[split], sorted(job.languages), picks)

    def read(self, key: str) -> list[Prediction] | None:
        """None also for a damaged file or another format: training again mends both."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads((self.folder / f"{key}.json").read_bytes())
            if stored["format"] == FORMAT:
                rows = stored["predictions"]
                return [Prediction(**row | {"spans": tuple(Span(**span) for span in row["spans"])}) for row in rows]
        return None

    def write(self, key: str, job: Job, predictions: list[Prediction]) -> None:
        if Ledger().key(job) != key:
            return  # A file has changed since the key was made, and the training may have read either version.
        stored = {"format": FORMAT, "predictions": [asdict(prediction) for prediction in predictions]}
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "writing.lock"):
            replace_file(self.folder / f"{key}.json", json.dumps(stored).encode())


def _outside(config: Config) -> list[object]:
    """The config's files and code, and the revisions of the Hugging Face models that have been downloaded."""
    stamps: list[object] = [stamp(path) for path in (*named_paths(config).values(), *own_code(config))]
    for step in config.pipeline:
        name = step.get("model", DEFAULT_MODEL if is_step(step, "MultilingualEncoder") else None)
        if is_ours(step) and is_name(name):
            model_version(str(name))  # It fetches the description now, lest the first training change the keys.
    for name in sorted({DEFAULT_MODEL, *(text for option, text in texts_of(config) if option in MODEL_OPTIONS)}):
        with suppress(ValueError):  # a path, and no model's name
            found = try_to_load_from_cache(name, "config.json")
            stamps.append(isinstance(found, str) and found)
    return stamps


@cache
def _software() -> str:
    """A pipeline may use any installed package, and a checkout may be edited with no change of version."""
    return digest(sorted(f"{d.name} {d.version}" for d in distributions()), stamp(Path(__file__).parents[1]))
