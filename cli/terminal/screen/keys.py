"""Names the keys in the user's language, and finds them on a Cyrillic keyboard."""

from dataclasses import replace
from typing import TypeVar

from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Footer

from rulelang.cli.languages.phrases import Phrase
from rulelang.cli.languages.speaker import Speaker

T = TypeVar("T")

_RUSSIAN = dict(zip("ргзктйнь", "huprnqym", strict=True))
_RUSSIAN |= {"full_stop": "slash", "comma": "question_mark"}
_PHONETIC = dict(zip("хупрнячъм", "huprnqqym", strict=True))
_BULGARIAN = dict(zip("гкзищ", "hupry", strict=True)) | {"б": "slash"}
_ANSWERS = {"д": "y", "н": "n"}
_LAYOUTS = {
    "en": _ANSWERS | _PHONETIC | _RUSSIAN,
    "bg": _BULGARIAN | _PHONETIC | _ANSWERS,
    "ru": _RUSSIAN | _ANSWERS,
}
"""A terminal tells the letter and not the key, so where layouts differ, the language decides."""


def latin_key(key: str, language: str) -> str:
    return _LAYOUTS[language].get(key.lower(), key)


def shown(keys: str, action: str, label: Phrase, letter: Phrase | None = None) -> Binding:
    """A key that the footer of a `WordedScreen` shows. `letter` stands for its name there."""
    return Binding(keys, action, label.key, key_display=letter.key if letter else None, id="worded")


class WordedScreen(Screen[T]):
    def __init__(self, speaker: Speaker) -> None:
        super().__init__()
        self.speaker = speaker

    def footer(self) -> Footer:
        footer = Footer()
        footer.compact = self.speaker.language != "en"  # Their words are longer.
        return footer

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        return {
            key: active._replace(binding=self._worded(active.binding))
            for key, active in super().active_bindings.items()
        }

    def _worded(self, binding: Binding) -> Binding:
        if binding.id != "worded":
            return binding
        letter = binding.key_display and self.speaker.plain(Phrase(binding.key_display))
        label = self.speaker.plain(Phrase(binding.description))
        return replace(binding, description=label, key_display=letter)
