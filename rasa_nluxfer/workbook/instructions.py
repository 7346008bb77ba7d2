"""What the translator and the reviewer are told."""

from babel import Locale, UnknownLocaleError

from rasa_nluxfer.workbook.masks import DIGIT, LETTER


def translation_instructions(source_code: str, target_code: str) -> list[tuple[str, str]]:
    """Each topic and its text."""
    source, target = language_name(source_code), language_name(target_code)
    return [
        (
            "The job",
            f"Help a chatbot that speaks {source} learn {target}. Write only in the column "
            f'"translation ({target_code})". You may leave rows empty, sort them and add columns of your own.',
        ),
        (
            "Examples",
            f"Things that users say. Write each as a user would in {target}, informally if it is informal. "
            "The most useful come first, so work from the top and stop when time runs out.",
        ),
        (
            "Marks",
            "In “to [Getxo](city)”, the bot picks out Getxo. Translate the words in [square brackets], without "
            "swapping them for others, and copy the (label) unchanged. Leave endings outside: [Getxo](city)ko.",
        ),
        (
            "Replies",
            "What the bot says, and its buttons. Please do all of them. Copy each {placeholder} unchanged: "
            "the bot puts a name or a number there.",
        ),
        (
            "Glossary",
            "Single terms, in their dictionary form. If people say one in several ways, separate them with a "
            "semicolon, the usual one first.",
        ),
        (
            "Tests",
            "Do not translate these. Write a new message of your own with the same purpose, and mark it like the "
            "examples. The bot never learns from them; they show how well it understands.",
        ),
    ]


def review_instructions() -> list[tuple[str, str]]:
    return [
        (
            "The job",
            "Users wrote these messages, and the chatbot was unsure of them. The intent and the marks are its guesses. "
            'Correct them, then write x under "checked". The bot learns only from rows with an x. Work from the top, '
            'and write "no" beside a message that it should not learn.',
        ),
        (
            "Marks",
            "In “to [Getxo](city)”, the bot picks out Getxo. Add, move or remove marks, and leave endings outside: "
            "[Getxo](city)ko. Keep the user's spelling. If the language is wrong, correct its code.",
        ),
        (
            "Personal data",
            f"{DIGIT} hides a digit and {LETTER} a letter. Leave them: made-up values take their place. Names, "
            "addresses and passwords are not hidden, so replace those with invented ones.",
        ),
        ("Labels", "Below are the (labels) for marks, then the intents, each with an example."),
    ]


def language_name(code: str) -> str:
    locale = _locale(code)
    return locale.english_name or code if locale else code


def is_right_to_left(code: str) -> bool:
    locale = _locale(code)
    return locale is not None and locale.text_direction == "rtl"


def _locale(code: str) -> Locale | None:
    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return None
