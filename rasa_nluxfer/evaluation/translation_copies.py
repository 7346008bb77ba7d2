"""Trainings that are only scored get copies of the bot's translation file, and leave the file alone."""

from pathlib import Path

from filelock import FileLock

from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.inputs import digest, named_paths, stamp
from rasa_nluxfer.files import cache_folder, replace_file
from rasa_nluxfer.project.config import EXAMPLE_SOURCES, Step, is_step
from rasa_nluxfer.translation.settings import TranslatorSettings, is_name
from rasa_nluxfer.translation.store import with_additions


def with_translation_copies(config: Config, scratch: Path) -> Config:
    """The selector picks first what the file holds, so its copy is new each time: no fold may steer the next.

    The augmenter's copy is kept in the cache, so that the folds translate each sentence once between them.
    """

    def redirected(step: Step) -> Step:
        name = step.get("translation_file", TranslatorSettings.translation_file)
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
