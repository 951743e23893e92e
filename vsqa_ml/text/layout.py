"""Text as people lay it out: list markers, a sentence a line, wrapped lines, and labels before a question."""

import re
from collections.abc import Sequence

from vsqa_ml.text.normalise import clean

_CLOSING = "\"'”’»*_)]` "
_BULLET = r"[^\w\s\"'“‘«(\[{<]+(?=\s)|[-+•·–—▪●○◦‣>]+|\[[ xX]?\]"
_LABEL = r"(?i:c[âa]u(?: h[ỏo]i)?|h[ỏo]i|b[àa]i|d[òo]ng|ý|question|q)(?i: s[ốo])?"
_NUMBER = rf"(?:{_LABEL} ?)?[(\[#]?\d{{1,4}}(?:\.\d+|[a-z])? ?[.):\]/–—-]+(?!\d)|{_LABEL} ?(?::|\d+ )|#\d+|[①-⑳]"
_HEADING = r"(?i:[đd][ềe](?: b[àa]i)?|c[âa]u chuy[ệe]n|[đd]o[ạa]n v[ăa]n|m[ôo] t[ảa]|story|context)(?: \d+)?\**:"
_LETTER = r"\(?(?:[a-z]|[ivx]{2,5})[.)/] "
_MARKER = re.compile(rf"^(?:(?:{_BULLET}|\**(?:{_NUMBER}|{_HEADING})\**|{_LETTER})\s*)+")
_CAPITAL_MARKER = re.compile(r"\(?(?:[A-Z]|[IVX]{2,5})[.)/] ")
_INNER_MARKER = re.compile(rf"(?<=[.!?;] )(?:{_BULLET}|{_NUMBER}|\(?[a-z]\) )\s*(?=[^\W\d])")
_NAME = re.compile(r"[A-Z]\b")
_ANSWER_HINT = re.compile(r"(?<=\?) ?[(\[][^()\[\]]*/[^()\[\]]*[)\]]$")  # "(Có/Không)"


def running_text(parts: Sequence[str]) -> str:
    """One line of sentences. Each part is a sentence, a paragraph, or lines of either."""
    text = ""
    for part in parts:
        lines = [line for line in map(clean, part.splitlines()) if line]
        is_wrapped = any(line.rstrip(_CLOSING).endswith(".") or ". " in _MARKER.sub("", line)[3:] for line in lines)
        unmarked = [_MARKER.sub("", line) for line in lines]
        letters = [_CAPITAL_MARKER.match(line) for line in unmarked]
        is_lettered = sum(map(bool, letters)) > 1 and all(letters[1:])  # else "A." may be a block; a title has none
        for at, (line, said, letter) in enumerate(zip(lines, unmarked, letters, strict=True)):
            said = _MARKER.sub("", said[letter.end() :]) if is_lettered and letter else said
            is_item = said != line
            if at and is_wrapped and not is_item:
                goes_on = not _is_capitalised(line) or bool(_NAME.match(line))
            else:
                goes_on = not at and not is_item and line[0].islower() and "." in text
            if (
                text.endswith(":") and "." not in text and (_is_capitalised(said) or not _NAME.search(text))
            ):  # an instruction above the story
                text = text[:-1]
            if text and not goes_on and (text.rstrip(_CLOSING)[-1:].isalnum()):
                text += "."
            text += " " * bool(text and said) + _INNER_MARKER.sub("", said)
    return text


def _is_capitalised(line: str) -> bool:
    return line.lstrip("\"'“‘«*_")[:1].isupper() and not line.isupper()


def without_label(question: str) -> str:
    """ "Câu 3: ...? (Có/Không)" -> "...?"."""
    said = _MARKER.sub("", question[2:].lstrip() if _CAPITAL_MARKER.match(question) else question)
    return _ANSWER_HINT.sub("", said) or question
