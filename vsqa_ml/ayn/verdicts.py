"""True, false or neither, read from free text by the organisers' rules."""

import re

_QUOTED = re.compile(r'```.*?```|"[^"]*"|“[^”]*”', re.DOTALL)
_TRUE = "true|yes|صح|صحيح|صحيحة|الصحيح|الخطأ"  # the last means "the error", yet their scorer has it here
_FALSE = "false|falsy|no|خطأ|غلط|خاطئ|خاطئة|غير صحيح|غير صحيحة"
_ABSTAINS = (
    "(?:cannot|can't) (?:determine|tell)|not enough information|cannot be sure|unclear"
    "|لا يمكن الجزم|لا يمكننا الجزم|لا يمكن الحكم|لا نستطيع التأكد"
    "|لا يمكن تحديد(?=.*(?:صحة|خطأ|صحيح|خاطئ|العبارة))"
)
# The leftmost match wins, so "غير صحيح" (not true) is met before the "صحيح" in it.
_VERDICT = re.compile(rf"\b(?:(?P<true>{_TRUE})|(?P<false>{_FALSE})|{_ABSTAINS})\b".replace(" ", r"\s+"), re.IGNORECASE)


def read_verdict(text: str) -> bool | None:
    """The earliest whole word that is a verdict, outside quotes and code, unless an abstention comes before it."""
    match = _VERDICT.search(_QUOTED.sub(" ", text))
    return match.lastgroup == "true" if match and match.lastgroup else None
