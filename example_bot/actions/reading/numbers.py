"""The numbers that days and times need, as digits or words."""

SPANISH = (
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete "
    "dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro veinticinco veintiseis veintisiete "
    "veintiocho veintinueve treinta"
)
BASQUE = (
    "bat bi hiru lau bost sei zazpi zortzi bederatzi hamar hamaika hamabi hamahiru hamalau hamabost hamasei "
    "hamazazpi hemezortzi hemeretzi hogei"
)
VALUES = {word: value for words in (SPANISH, BASQUE) for value, word in enumerate(words.split(), 1)}
VALUES |= {"un": 1, "una": 1, "hamaik": 11, "cuarto": 15, "laurden": 15, "media": 30, "erdi": 30}

NUMBER = rf"(?:\d\d?|{'|'.join(sorted(VALUES, key=len, reverse=True))})"


def value_of(number: str) -> int:
    return VALUES.get(number) or int(number)
