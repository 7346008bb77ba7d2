"""The names of scores and regimes. The commands' options need these before anything heavy loads."""

OVERALL = "overall"  # stands beside the languages

TITLES = {
    "intent_accuracy": "Intent accuracy",
    "intent_macro_f1": "Intent macro-F1",
    "response_accuracy": "Response accuracy",
    "slot_f1": "Slot F1, exact spans",
    "slot_precision": "Slot precision",
    "slot_recall": "Slot recall",
    "seen_recall": "Recall on seen values",
    "unseen_recall": "Recall on unseen values",
    "value_f1": "Value F1",
    "message_accuracy": "Whole-message accuracy",
    "calibration_error": "Calibration error",
    "training_overlap": "Overlap with training",
    "fallback_threshold": "Recommended threshold",
    "fallback_answered": "Answered at the threshold",
    "fallback_right": "Right among those answered",
}
# More is not better for the others, so they have no floor.
GATED = [name for name in TITLES if name not in ("calibration_error", "training_overlap", "fallback_threshold")]
# A comparison has no one training set or threshold for the others to refer to.
COMPARED = [name for name in GATED if not name.startswith(("seen", "unseen", "fallback"))]

REGIMES = ZERO_SHOT, MONOLINGUAL, BILINGUAL = "zero-shot", "monolingual", "bilingual"
