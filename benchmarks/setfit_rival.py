"""SetFit (Tunstall et al. 2022) on LaBSE, as a rival for intents. It needs `pip install setfit`.

The settings are that package's defaults, but for a CPU: the steps are limited, and the word table stays frozen.
"""

import tempfile

from benchmarks.corpora import Corpora, Results, arguments
from rasa_nluxfer.core.options import DEFAULT_MODEL


def measure(corpora: Corpora, task: str, steps: int, dev: bool) -> dict[str, list[float]]:
    """For each test set, the accuracy of SetFit's own head, and of one that is held back less (C = 100)."""
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments
    from sklearn.linear_model import LogisticRegression

    train, tests = corpora.task(task, 1, dev)
    texts, intents = [example.text for example in train], [example.intent for example in train]
    model = SetFitModel.from_pretrained(DEFAULT_MODEL)
    model.model_body[0].auto_model.get_input_embeddings().requires_grad_(False)
    with tempfile.TemporaryDirectory() as folder:
        settings = TrainingArguments(output_dir=folder, max_steps=steps, save_strategy="no", report_to="none")
        Trainer(model, settings, train_dataset=Dataset.from_dict({"text": texts, "label": intents})).train()
    heads = model.model_head, LogisticRegression(C=100, max_iter=1000).fit(model.encode(texts), intents)
    scores = {}
    for name, rows in tests.items():
        rows = [row for row in rows if row.intent != corpora.yardstick["OUT_OF_SCOPE"]]
        vectors = model.encode([row.text for row in rows])
        scores[name] = [round(100 * head.score(vectors, [row.intent for row in rows]), 1) for head in heads]
    return scores


def main() -> None:
    parser = arguments(__doc__, "setfit")
    parser.add_argument("--steps", type=int, default=100, help="of 16 pairs each")
    args = parser.parse_args()
    corpora, results = Corpora(args.shared), Results(args.results)
    for task in ("small", "basco", "hint3"):
        scores = results.get(f"{task} {args.steps} {args.dev}", measure, corpora, task, args.steps, args.dev)
        print(task, scores, flush=True)


if __name__ == "__main__":
    main()
