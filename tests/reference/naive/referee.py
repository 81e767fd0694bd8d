"""Plays a game: takes the turns in order, and looks ahead."""

from contextlib import contextmanager

from attrs import evolve
from reference.naive.effects import Offer, Runner, perform
from reference.naive.moves import Candidate
from reference.naive.position import OverBudget, PlayError
from reference.naive.scopes import BLIND, HALF_MADE, error

from rulelang import limits
from rulelang.model.events import EventKind, Trigger
from rulelang.model.expressions import ME
from rulelang.model.parts import Per


class FailsAhead(Exception):
    """A way that `require` tries has an error, which is the cause. An engine may never go there."""


class Referee(Runner):
    """One game, which `apply` changes. Once it has ended, `offer` is None."""

    def __init__(self, ruleset, players, options=(), given=(), budget=limits.STEPS):
        super().__init__(ruleset, players, dict(options), budget)
        self.idle = []
        """The position as each turn since the last action began."""
        self.last = None
        """What was awaited before the last action, its text, its answer and the position then."""
        self.unpack(given)
        self._given, self._player_at_end, self.in_setup = given, 1, True
        self._go_on([(self.fire, Trigger.SETUP, {ME: 1})])

    @property
    def player(self):
        return self.wait.player if self.wait else self._player_at_end

    @property
    def invariants(self):
        """Those that must hold now."""
        return (
            () if self.wait and HALF_MADE in self.wait.scope else self.ruleset.invariants.values()
        )

    def apply(self, text):
        self.rounds, self.idle, self.position.said = 0, [], ()
        self.position.happened, answer = (), self.offer.actions[text]
        self.last = self.is_recording and (self.wait, text, answer, self.position.copy())
        self._go_on([*self._agenda, (*self.wait.then, answer)])

    def ask(self, node, me=None):
        """A hint, an invariant or an expectation."""
        self.rounds = 0
        return self.need(node, {ME: me or self.player})

    def _go_on(self, agenda):
        while not (wait := self.proceed(agenda)) and not self.position.result:
            agenda = self._begin_turn()
        self.wait, self._agenda = wait, agenda
        self.offer = wait and self._narrowed(perform(wait.offer), wait, agenda)

    def _begin_turn(self):
        """Gives its agenda. It is a stall if the turns come round with no action in between."""
        position, ruleset = self.position, self.ruleset
        is_again = position.again in position.players
        position.turn = self.still_in(position.again if is_again else position.turn + 1)
        while position.skips[position.turn]:
            position.skips[position.turn] -= 1
            self.note(EventKind.MISSED, player=position.turn)
            position.turn = self.still_in(position.turn + 1)
        position.again, position.dice, self._player_at_end = None, {}, position.turn
        position.shown = {k: v for k, v in position.shown.items() if k not in ruleset.dice}
        scope = {ME: position.turn}
        self.begin([var for var in ruleset.vars.values() if var.per is Per.TURN], scope)
        if (now := position.copy()) in self.idle:
            del self.idle[: self.idle.index(now)]
            position.result = "stalled"
            return []
        self.idle.append(now)
        if len(self.idle) > limits.IDLE_TURNS:
            rules = ruleset.handlers(Trigger.TURN) + ruleset.handlers(Trigger.TURN_END)
            raise error("endless-loop", rules[0].span)
        self.note(EventKind.TURN, player=position.turn)
        given, self._given, self.in_setup = self._given, (), False
        return [(self.end_turn, scope), (self.fire, Trigger.TURN, scope), (self.run, given, scope)]

    @contextmanager
    def _on_a_copy(self):
        real, self.position = self.position, self.position.copy()
        records, self.is_recording = self.is_recording, False
        try:
            self.tick()
            yield
        finally:
            self.position, self.is_recording = real, records

    def afterwards(self, found):
        found = evolve(found, names=found.names | {BLIND: True})
        with self._on_a_copy():
            self.proceed([(self.carry_out, found)])
            clauses = self.ruleset.blocks(Trigger.AFTERWARDS, found.move.name)
            return self.refuser(clauses, self.scope_of(found))

    def _narrowed(self, offer, wait, agenda):
        """What is left of an offer once every `require` has had its say."""
        if wait.is_roll or wait.is_together or len(offer.actions) == 1:
            return offer
        scope = {ME: wait.player}
        if not (aims := [c for c in self.ruleset.requirements if self.holds(c.condition, scope)]):
            return offer
        try:
            scores = {t: self._best(aims, wait, a, agenda) for t, a in offer.actions.items()}
        except (PlayError, OverBudget) as cause:
            raise FailsAhead from cause
        foreseen = dict(offer.foreseen)
        for n, aim in enumerate(aims):
            best = max(score[n] for score in scores.values())
            foreseen |= {text: aim.rule for text, score in scores.items() if score[n] < best}
            scores = {text: score for text, score in scores.items() if score[n] == best}
        dropped = [(a, foreseen[t]) for t, a in offer.actions.items() if t not in scores]
        refused = [evolve(a, refused_by=rule) for a, rule in dropped if isinstance(a, Candidate)]
        actions = {text: offer.actions[text] for text in scores}
        return Offer(actions, refused=(*offer.refused, *refused), foreseen=foreseen)

    def _best(self, aims, wait, answer, agenda, depth=1):
        """The best numbers that an answer can lead to, with those of `least` made negative."""
        if depth > limits.AHEAD:
            raise error("too-large", aims[0].span)
        with self._on_a_copy():
            agenda = [*agenda, (*wait.then, answer)]
            later = self.proceed(agenda)
            if later and later.player == wait.player and not (later.is_roll or later.is_together):
                answers = perform(later.offer).actions.values()
                return self._highest(
                    aims, (self._best(aims, later, a, agenda, depth + 1) for a in answers)
                )
            scope = {ME: wait.player, BLIND: True}
            return [self.need(aim.value, scope) * (1 if aim.most else -1) for aim in aims]

    def _highest(self, aims, scores):
        return max(scores)
