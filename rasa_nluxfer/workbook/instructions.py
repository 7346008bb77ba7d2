"""What the translator is told."""

from babel import Locale, UnknownLocaleError

from rasa_nluxfer.workbook.rows import Workbook


def instructions(workbook: Workbook) -> list[tuple[str, str]]:
    """Each topic and its text."""
    source, target = (language_name(code) for code in (workbook.source_language, workbook.language))
    return [
        (
            "The job",
            f"Help a chatbot that speaks {source} learn {target}. Write only in the column "
            f'"{workbook.header[-1]}". You may leave rows empty, sort them and add columns of your own.',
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
