"""Reads a line that is typed in the words that the table showed, such as `full house` or `8h`."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.choices import Asked, elements
from rulelang.cli.table.naming import is_card_game
from rulelang.interpreter.runtime.patterns import fold
from rulelang.model import types

_QUIT = "q"


def meant(asked: Asked, line: str, speaker: Speaker) -> str:
    """The line in the ruleset's own names, if it is no action as it stands."""
    has_cards = is_card_game(asked.ruleset)
    if has_cards and (text := _numbers_in_order(asked, line)):
        return text
    if not asked.state.explain(line):
        return line
    if line in asked.ruleset.grid.numbers and (text := asked.naming(line)) != line:
        return text
    text, meanings = fold(" ".join(line.split())), _meanings(asked, speaker)
    if has_cards:
        text = _with_initials(asked, text)
    if meanings:
        shown = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
        text = re.sub(rf"(?<!\w)({shown})(?:'s| on)?(?!\w)", lambda m: meanings[m[1]], text)
    actions = asked.state.actions()
    listed = [one for a in actions for name in a.lists for one in elements(a.choices[name])]
    if listed and all(len(one) == 1 for one in listed):
        text = re.sub(r"(?<![\w@-])\d+(?![\w-])", lambda run: ",".join(run[0]), text)
    return line if text == fold(line) else text


def is_word(line: str, word: Phrase, speaker: Speaker) -> bool:
    """In the speaker's language, or in English."""
    return fold(line.strip()) in _spellings(word, speaker)


def _spellings(word: Phrase, speaker: Speaker) -> tuple[str, ...]:
    return speaker.plain(word), Speaker().plain(word)


def _answers(speaker: Speaker) -> dict[str, tuple[str, ...]]:
    yes, no = (_spellings(word, speaker) for word in (say("yes"), say("no")))
    yes, no = ((*words, *(word[0] for word in words)) for words in (yes, no))
    return {"yes": yes, "true": yes, "no": no, "false": no, "none": (speaker.plain(say("none")),)}


def _meanings(asked: Asked, speaker: Speaker) -> dict[str, str]:
    """What each name of the legal actions is shown as, where that can mean only one."""
    ruleset, answers, found = asked.ruleset, _answers(speaker), defaultdict(set)
    texts = {text for a in asked.state.actions() for text in (a.move, *a.choices.values())}
    for name in {part for text in texts for part in re.split("[,/]", text)}:
        called = ruleset.called(name), ruleset.original.called(name), speaker.names.get(name, "")
        for shown in filter(
            None, (name, *called, ruleset.look(name).glyph, *answers.get(name, ()))
        ):
            found[fold(shown)].add(name)
    return {shown: min(alike) for shown, alike in found.items() if len(alike) == 1}


def _numbers_in_order(asked: Asked, line: str) -> str:
    """`3 4` is `bid many=3 face=4`, even where only four threes could be bid."""
    words = re.sub(r"(?<=\d)\s*[x×,]\s*(?=\d)", " ", fold(line)).split()
    numbers = words[1:] if words and not words[0].isdecimal() else words
    found = [
        move
        for move in map(asked.ruleset.moves.__getitem__, asked.wait.moves)
        if words == numbers or words[0] in map(fold, (move.name, asked.ruleset.called(move.name)))
        if not move.has_piece
        if [move.choice_type(name) for name, _ in move.choices] == [types.NUMBER] * len(numbers)
    ]
    if len(found) != 1 or len(numbers) < 2 or not all(map(str.isdecimal, numbers)):
        return ""
    named = (f"{name}={n}" for (name, _), n in zip(found[0].choices, numbers, strict=True))
    return " ".join([found[0].name, *named])


def _with_initials(asked: Asked, text: str) -> str:
    """`8h` and `8 of hearts` are `hearts/8`. A letter alone is the choice that begins with it."""
    ruleset, actions = asked.ruleset, asked.state.actions()
    values = {name for of in ruleset.faces.values() for name in ruleset.enums.get(of.name, ())}
    ranks = {fold(glyph) for name in values if (glyph := ruleset.look(name).glyph).isalnum()}
    suits = _by_initial(name for name in values if not ruleset.look(name).glyph.isalnum())
    choices = _by_initial(v for action in actions for v in action.choices.values() if v.isalpha())
    taken = {*map(fold, (*ruleset.grid.names, *ruleset.moves, *ruleset.piles, *values)), _QUIT}

    def spelt(word: str) -> str:
        for letter, rank in ((word[-1], word[:-1]), (word[0], word[1:])):
            if letter in suits and (rank in ranks or rank.isdecimal()):
                return f"{suits[letter]}/{rank}"
        return choices.get(word, word)

    if values and "of" not in taken:
        text = text.replace(" of ", " ")
    return " ".join(word if word in taken else spelt(word) for word in text.split())


def _by_initial(names: Iterable[str]) -> dict[str, str]:
    """Those that no other begins like."""
    found = defaultdict(set)
    for name in map(fold, names):
        found[name[0]].add(name)
    return {letter: min(alike) for letter, alike in found.items() if len(alike) == 1}
