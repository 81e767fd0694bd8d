"""From a file as somebody saved it to clean text."""

import codecs
import re
import unicodedata

from rulelang import limits
from rulelang.diagnostics import Source, Span, error

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
"""Text that is pasted from a web page brings these along."""
_NEWLINE = re.compile("\r{1,2}\n|[\r\u2028\u2029]")
# Besides the control codes, these are the marks that reorder text on the screen.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(name: str, data: bytes) -> Source:
    if len(data) > limits.FILE_BYTES:
        message = f"This file is larger than the limit of {limits.FILE_BYTES:,} bytes."
        raise error("too-large", message, Span(Source(name, ""), 0, 0))
    encoding = _encoding(data)
    try:
        return clean(name, data.decode(encoding))
    except UnicodeDecodeError as problem:
        before = tidy(data[: problem.start].decode(encoding, "replace"))
        text = _CONTROL.sub("\ufffd", tidy(data.decode(encoding, "replace")))
        raise error(
            "bad-encoding",
            "This file is not saved as UTF-8, so this character cannot be read.",
            Span(Source(name, text), len(before), len(before) + 1),
            "Save it again, and choose UTF-8 as the encoding.",
        ) from None


def clean(name: str, text: str) -> Source:
    """Text with one kind of newline and of space, and no control characters."""
    text = tidy(text)
    if found := _CONTROL.search(text):
        raise error(
            "control-character",
            f"There is a control character (U+{ord(found[0]):04X}) here.",
            Span(Source(name, _CONTROL.sub("\ufffd", text)), *found.span()),
            "Delete it. A ruleset is plain text.",
        )
    return Source(name, text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark gives itself away by a zero beside every ASCII letter.
    if data[1::2].count(0) > len(data) // 8:
        return "utf-16-le"
    return "utf-16-be" if data[::2].count(0) > len(data) // 8 else "utf-8"


def tidy(text: str) -> str:
    text = _INVISIBLE.sub("", text).removesuffix("\x1a")
    return unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _NEWLINE.sub("\n", text)))
