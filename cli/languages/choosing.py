"""Which of our languages a user wants."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from rulelang.cli.languages import LANGUAGES


def best_language(wanted: Iterable[str]) -> str:
    """By tags such as `bg_BG.UTF-8` or `ru-RU;q=0.8`. Among equals, the first wins."""
    tags = sorted((tag for tag in wanted if _weight(tag) > 0), key=_weight, reverse=True)
    codes = (re.split(r"[^a-z]", tag.strip().lower())[0] for tag in tags)
    return next((code for code in codes if code in LANGUAGES), "en")


def own_language() -> str:
    """The user's, if the output is a terminal that can show it. Scripts read English."""
    if not sys.stdout or not sys.stdout.isatty():
        return "en"
    is_shown = "я".encode(sys.stdout.encoding or "ascii", "ignore")
    return best_language(_locales()) if is_shown else "en"


def _weight(tag: str) -> float:
    found = re.search(r";\s*q=(\d(\.\d*)?)", tag)
    return float(found[1]) if found else 1


def _locales() -> list[str]:
    """In gettext's order, where the locale `C` asks for no translation at all."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if named in ("C", "POSIX"):
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), *([named] if named else _of_system())]


def _of_system() -> list[str]:
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        try:
            settings = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(plistlib.loads(settings).get("AppleLanguages", []))
        except (OSError, ValueError):
            return []
    return []
