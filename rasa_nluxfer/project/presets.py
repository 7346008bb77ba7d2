"""The configs that come with the package."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "presets"
PRESETS = {path.stem: path for path in sorted(FOLDER.glob("*.yml"))}
