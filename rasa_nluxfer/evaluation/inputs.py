"""The files, folders and code that a config reads, beside the training data."""

# ruff: noqa: PTH100, PTH111, PTH112, PTH113 (an option may hold any text, and pathlib raises on some)

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock

from rasa_nluxfer.core.config import DEFAULT_FILES, EXAMPLE_SOURCES, Step, is_step
from rasa_nluxfer.core.files import cache_folder, replace_file
from rasa_nluxfer.core.options import is_name
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.translation.options import TranslatorOptions
from rasa_nluxfer.translation.store import with_additions

# Any option may name a file, but only these a folder: `intent_split_symbol: /` names none.
MODEL_OPTIONS = ("model", "model_weights", "translator", "paraphraser", "dictionary_path")
MOST_BYTES_READ = 2**25


def with_texts(config: Config, change: Callable[[str, str], str]) -> Config:
    """The config with `change(option, text)` for each text in its options, default files included."""

    def changed(option: str, value: Any) -> Any:
        if isinstance(value, list):
            return [changed(option, item) for item in value]
        if isinstance(value, dict):
            return {key: changed(option, item) for key, item in value.items()}
        return change(option, value) if isinstance(value, str) and option != "name" else value

    def changed_step(step: Step) -> Step:
        defaults = next((files for name, files in DEFAULT_FILES.items() if is_step(step, name)), {})
        return {option: changed(option, value) for option, value in (defaults | step).items()}

    return config.with_pipeline(map(changed_step, config.pipeline))


def texts_of(config: Config) -> set[tuple[str, str]]:
    """Each option with each text in it."""
    found: set[tuple[str, str]] = set()

    def note(option: str, text: str) -> str:
        found.add((option, text))
        return text

    with_texts(config, note)
    return found


def named_paths(config: Config) -> dict[tuple[str, str], Path]:
    """The files and folders that exist, by option and text."""
    paths = {(option, text): os.path.expanduser(text) for option, text in sorted(texts_of(config))}
    return {
        (option, text): Path(os.path.abspath(path))
        for (option, text), path in paths.items()
        if os.path.isfile(path) or (option in MODEL_OPTIONS and os.path.isdir(path))
    }


def own_code(config: Config) -> list[Path]:
    """If the pipeline has components from the bot's folder: their packages' files, and the modules beside them."""
    names = {step["name"].partition(".")[0] for step in config.pipeline if "." in step["name"]}
    packages = [Path(name) for name in sorted(names - {"rasa", "rasa_nluxfer", ""}) if Path(name).is_dir()]
    modules = sorted(Path().glob("*.py"))
    if not packages and not names & {module.stem for module in modules}:
        return []
    return modules + [file for package in packages for file in files_in(package)]


def files_in(path: Path) -> list[Path]:
    """The file itself, or a folder's files without hidden ones and Python's caches."""
    found = (file for file in path.rglob("*") if file.is_file())
    kept = (f for f in found if not any(part.startswith((".", "__pycache__")) for part in f.relative_to(path).parts))
    return [path] if path.is_file() else sorted(kept)


def stamp(path: Path) -> str:
    """Changes when the file or folder does. Weights are too large to read, so their size and time stand in."""
    state = hashlib.sha256()
    for file in files_in(path):
        stat = file.stat()
        state.update(f"{file.relative_to(path.parent)} {stat.st_size} ".encode(errors="replace"))
        state.update(file.read_bytes() if stat.st_size <= MOST_BYTES_READ else str(stat.st_mtime_ns).encode())
    return state.hexdigest()[:24]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def with_translation_copies(config: Config, scratch: Path) -> Config:
    """The selector picks first what the file holds, so its copy is new each time: no fold may steer the next.

    The augmenter's copy is kept in the cache, so that the folds translate each sentence once between them.
    """

    def redirected(step: Step) -> Step:
        name = step.get("translation_file", TranslatorOptions.translation_file)
        if not is_step(step, *EXAMPLE_SOURCES) or not is_name(name):
            return step
        content = with_additions(Path(name), [])
        models = [stamp(path) for path in named_paths(config.with_pipeline([step])).values()]
        key = digest(step, models, content)
        is_kept = is_step(step, "BackTranslationAugmenter")
        copy = (cache_folder() / "fold-translations" if is_kept else scratch) / f"{key}.jsonl"
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(copy.with_suffix(".lock")):
            if not copy.exists():
                replace_file(copy, content)
        return {**step, "translation_file": str(copy)}

    return config.with_pipeline(map(redirected, config.pipeline))
