"""Codes of languages as a bot writes them, such as `eu` or `pt-br`."""

import re

CODE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8})*")


def base_code(language: str) -> str:
    return re.split("[-_]", language)[0]
