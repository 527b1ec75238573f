"""Which code page a table is in. A few names from many languages mislead a detector that was made for prose."""

import re

from cardtable.handin.reading import decode

CODE_PAGES = ("cp1252", "cp1250", "mac-roman", "cp1251")  # the likeliest first
ALPHABETS = (
    *("àâæçéèêëîïôœùûüÿ", "áéíóúñüïàèòç", "áâãàçéêíóôõú", "àèéìòù", "äöüßé", "æøåäöé", "áéíóúýþæöð", "äöõüšž"),
    *("áäčďéěíĺľňóôŕřšťúůýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ", "çöüşâî"),
)
WORD = re.compile(r"(?:[A-Za-z]|[^\x00-\x7f\s\u2013-\u201e])+")  # with any odd sign, but no dash or quote
CYRILLIC = re.compile("[\u0400-\u04ff]+")
MOST_WORDS = 2000


def decode_table(data: bytes) -> tuple[str, str]:
    """The text, and its encoding."""
    text, encoding = decode(data)
    if encoding in CODE_PAGES:
        readings = {page: data.decode(page, errors="replace") for page in CODE_PAGES}
        encoding = min(CODE_PAGES, key=lambda page: ("\ufffd" in readings[page], _oddities(readings[page])))
        text = readings[encoding]
    return text, encoding


def _oddities(text: str) -> int:
    words = dict.fromkeys(WORD.findall(text))
    accented = [word for word in words if not word.isascii()]
    return sum(not _may_be_a_name(word) for word in accented[:MOST_WORDS])


def _may_be_a_name(word: str) -> bool:
    """Not if it is spelt as in no language, like `Wa³êsa`, `Dvoøák`, `LefŹvre` or `Èâàíîâ`."""
    if not word.isupper() and any(letter.isupper() and not letter.isascii() for letter in word[1:]):
        return False
    accents = [letter for letter in word.lower() if not letter.isascii()]
    if len(accents) == len(word) > 2:
        return bool(CYRILLIC.fullmatch(word))
    return any(set(accents) <= set(alphabet) for alphabet in ALPHABETS)
