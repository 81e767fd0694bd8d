"""Finds, for each sentence of the rules, the moment of play that shows it best.

The moments come from the examples. What no example shows is looked for in a sample game.
"""

import contextlib
import re
from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from rulelang.cli.rulebook.moments import ShownMoment, moments_of
from rulelang.cli.rulebook.relevance import relevance
from rulelang.cli.rulebook.sampling import sampled
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.studies.examples import Trial
from rulelang.model.ruleset import Ruleset

Topic = tuple[str, str]
"""The name of a rule or move, and one of its sentences."""


def illustrate(
    start: ShownMoment, trials: Sequence[Trial], topics: Sequence[Topic]
) -> dict[Topic, ShownMoment]:
    ruleset = start.after.game.ruleset
    # An example builds up to its point, so its later steps are preferred.
    told = (list(moments_of(t.steps, t.example.sentence)) for t in trials if not t.problem)
    moments = [moment for example in told for moment in reversed(example)]
    moments.append(start)
    unshown = {name for name, _ in topics if not any(relevance(ruleset, m, name) for m in moments)}
    # A fault in play is for `validate` to report. Here it only ends the search.
    with contextlib.suppress(RulesetError):
        moments.extend(sampled(start.after, unshown))
    similarity = _Similarity(
        [sentence for _, sentence in topics] + [t.example.sentence for t in trials]
    )
    chosen: dict[Topic, ShownMoment] = {}
    for topic in sorted(topics, key=lambda topic: topic[0] in ruleset.moves):
        taken = set(chosen.values())
        ranks = {
            m: (
                shows,
                not m.after.is_over,
                similarity(topic, m.title),
                _suits(ruleset, m, topic),
                m not in taken,
            )
            for m in moments
            if (shows := relevance(ruleset, m, topic[0]))
        }
        if _line_of(ruleset, topic):
            # Nothing reports which line of a move was at work, so only an example's words can tell.
            ranks = {m: rank for m, rank in ranks.items() if rank[2] and m not in taken}
        if ranks:
            chosen[topic] = max(ranks, key=ranks.__getitem__)
    # An example that shows several rules lends its sentence to the one that it is about.
    best = {
        chosen[t].title: t for t in sorted(chosen, key=lambda t: similarity(t, chosen[t].title))
    }
    return {t: m if best[m.title] == t else evolve(m, title="") for t, m in chosen.items()}


class _Similarity:
    """How much two sentences are about the same thing: their common stems, the rare ones most."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._uses = Counter(stem for sentence in sentences for stem in _stems(sentence))

    def __call__(self, topic: Topic, title: str) -> float:
        common = sorted(_stems(" ".join(topic)) & _stems(title))
        # Short words are mostly mere grammar.
        return sum((1 if len(stem) > 3 else 0.2) / self._uses[stem] for stem in common)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W_]{3,}", text.casefold())}


def _line_of(ruleset: Ruleset, topic: Topic) -> str:
    """Which line of a move says this sentence, if one does."""
    name, sentence = topic
    lines = ruleset.original.moves[name].sentences if name in ruleset.moves else {}
    return next((line for line, said in lines.items() if said.startswith(sentence)), "")


def _suits(ruleset: Ruleset, moment: ShownMoment, topic: Topic) -> bool:
    """A move's `path` and `overshoot` say what cannot be done, and its other lines what can."""
    return (_line_of(ruleset, topic) in ("path", "overshoot")) == bool(moment.refused_by)
