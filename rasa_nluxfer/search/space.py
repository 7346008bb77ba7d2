"""What is searched."""

from typing import Any

# The space of López de Lacalle et al., "Strategies for bilingual intent classification for small datasets scenarios".
RATES = (1e-5, 5e-5)  # of a whole model. A few top layers get rates higher by as much as their default is.
BATCH_SIZES = [4, 8, 16, 32]
WEIGHT_DECAYS = (0.0, 0.3)
EPOCHS = (10, 35)
SEEDS = [1, 2, 3, 4, 5]

STAGES = 5  # of a training. After each, the worst members take over the best ones' checkpoints.

# By component and option, with the default first. A seed is not among them: the best one is only the luckiest.
FROZEN: dict[str, dict[str, list[Any]]] = {
    "IntentClassifier": {"spelling_weight": [0.4, 0, 0.2, 0.7, 1.0], "shrinkage": [0.001, 0.0003, 0.003, 0.01]},
    "SlotExtractor": {"epochs": [0, 10, 20, 40, 80]},
}
