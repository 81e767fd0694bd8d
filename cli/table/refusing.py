"""Puts a refusal into the table's words: as the engine has it for what was typed, or for a tap."""

from collections.abc import Iterator

from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.interpreter.runtime.actions import Refusal
from rulelang.interpreter.runtime.reasons import Particular, Reason
from rulelang.model.ruleset import Ruleset
from rulelang.model.words import bare


def as_typed(ruleset: Ruleset, refusal: Refusal) -> Phrase:
    """`ruleset` is in the language of whoever is told."""
    return say("refusal", sentences=[_phrase(ruleset, ground) for ground in refusal.grounds])


def as_tapped(ruleset: Ruleset, refusal: Refusal, otherwise: Phrase) -> Phrase:
    """It names no move, tile or choice. `otherwise` stands in for the sentences that would."""
    told = [next(_for_a_tap(ruleset, ground), otherwise) for ground in refusal.grounds]
    return say("refusal", sentences=[*dict.fromkeys(told)])


def _for_a_tap(ruleset: Ruleset, ground: Reason) -> Iterator[Phrase]:
    phrase = _phrase(ruleset, ground)
    given = dict(phrase.arguments)
    match ground.key:
        case "why-said":
            yield say("why-said", text=bare(str(given["text"])))
        case "why-overshoots":
            yield phrase
        case "why-no-way-exactly":
            yield say("closed-exactly", steps=given["steps"])
        case "why-no-way-between":
            yield say("closed-between", fewest=given["fewest"], steps=given["steps"])
        case "why-no-way-among":
            yield say("closed-among", lengths=given["lengths"])


def _phrase(ruleset: Ruleset, ground: Reason) -> Phrase:
    def argument(value: Particular) -> Argument:
        if isinstance(value, Reason):
            return _phrase(ruleset, value)
        return tuple(map(argument, value)) if isinstance(value, list) else value

    if ground.key == "why-said":
        return say("why-said", text=ruleset.words.text(str(ground.arguments["text"])))
    return Phrase(ground.key, tuple((n, argument(v)) for n, v in ground.arguments.items()))
