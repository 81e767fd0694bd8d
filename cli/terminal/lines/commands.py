"""The words that line mode itself understands. The English ones work in every language."""

from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker

_COMMANDS = {
    "hint": say("typed-hint"),
    "undo": say("typed-undo"),
    "all": say("typed-all"),
    "board": say("typed-board"),
    "piles": say("typed-piles"),
    "rules": say("typed-rules"),
    "help": say("typed-help"),
    "quit": say("typed-quit"),
    "yes": say("typed-yes"),
    "no": say("typed-no"),
}


def command(line: str, language: str) -> str:
    """Its English name, or else the line itself in small letters."""
    word = line.strip().lower()
    for one in dict.fromkeys((language, "en")):
        for name, words in _COMMANDS.items():
            if word in Speaker(one).plain(words).split(", "):
                return name
    return word
