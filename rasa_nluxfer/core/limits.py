"""Input past these is refused before any slow work. docs/limits.md explains them."""

MAX_CHARACTERS = 5_000  # of a message or an example
MAX_ANNOTATED_CHARACTERS = 2 * MAX_CHARACTERS  # with its markup, which Rasa's pattern reads in quadratic time
MAX_EXAMPLES = 100_000
MAX_YAML_BYTES = 50_000_000
