"""Leaks to plant, one at a time, in guess_my_card.rules. Each is a slip that could be made."""

from collections.abc import Callable

from attrs import evolve, frozen
from twins import paths

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.log import Log
from rulelang.cli.table.scene import Reply
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.lines.playing import LineGame
from rulelang.cli.terminal.screen.playing import PlayScreen
from rulelang.interpreter.adapters import observation
from rulelang.interpreter.adapters.episode import Episode
from rulelang.interpreter.bots import factory
from rulelang.interpreter.bots.policies import GreedyBot
from rulelang.interpreter.bots.search import SearchBot
from rulelang.interpreter.runtime.game import SeenState, State
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.stepper import Stepper


@frozen
class Planted:
    plant: Callable
    path: Callable
    where: str
    """A pattern for the part of what the path gives that must differ."""
    seat: str
    """Red is asked, and blue waits."""


PLANTED = []


def _in(path, where="", seat="red"):
    def add(plant):
        if path in paths.PATHS:  # An adapter may not be installed.
            PLANTED.append(Planted(plant, path, where, seat))
        return plant

    return add


def _after(patch, owner, name, change):
    """`change` takes the object and what its method gave."""
    real = getattr(owner, name)
    patch.setattr(owner, name, lambda self, *args, **kw: change(self, real(self, *args, **kw)))


def _blues_card(state):
    (card,) = State(state.game, state.cells).position.piles["blue.hand"]
    return card.face["rank"]


@_in(paths.view)
def a_view_that_reads_the_truth(patch):
    patch.setattr(SeenState, "reader", State.reader)


@_in(paths.view, r"\.0\.pieces")
def a_view_that_lists_pieces_by_their_numbers(patch):
    def unsorted(_, reader):
        reader._in_order = sorted
        return reader

    _after(patch, Stepper, "reader", unsorted)


@_in(paths.log, r"\.0\.steps\.\d\.marks")
def a_log_that_leaks_where_equality_does_not_look(patch):
    def marked(match, log):
        last = evolve(log.steps[-1], marks=(_blues_card(match.state),))
        return evolve(log, steps=(*log.steps[:-1], last))

    _after(patch, Match, "log", marked)


@_in(paths.legal_actions, seat="blue")
def the_actions_of_whoever_is_to_act(patch):
    patch.setattr(SeenState, "numbers", State.numbers)


@_in(paths.legal_actions)
def actions_that_leave_out_a_right_guess(patch):
    def fewer(state, actions):
        right = "" if state.is_chance else f"guess n={_blues_card(state)}"
        return tuple(action for action in actions if str(action) != right)

    _after(patch, State, "actions", fewer)


@_in(paths.refusals)
def a_refusal_that_says_who_has_the_card(patch):
    real = State._refusal

    def helpful(state, text, *rest):
        refusal = real(state, text, *rest)
        is_blues = text == f"lay {_blues_card(state)}"
        return evolve(refusal, sentence="Blue has that.") if is_blues else refusal

    patch.setattr(State, "_refusal", helpful)


@_in(paths.scene)
def a_scene_from_the_true_history(patch):
    patch.setattr(Log, "history", lambda log: log._match.history)


@_in(paths.scene, r"\.0\.counters")
def a_scene_with_the_seed(patch):
    def seeded(view, scene):
        return evolve(scene, counters=(say("seed", seed=view._table.match.seed),))

    _after(patch, SeatView, "scene", seeded)


@_in(paths.narration)
def a_narrator_who_tells_every_deal(patch):
    def passages(view, since):
        return Log(view._table.match, view._signs, "red", sees_all=True).passages(since)

    patch.setattr(SeatView, "passages", passages)


@_in(paths.narration, r"\.\d\.motions")
def a_dealt_card_that_flies_face_up(patch):
    def passages(view, since):
        whole = Log(view._table.match, view._signs, "red", sees_all=True).passages(since)
        told = view._log.passages(since)
        return [evolve(one, motions=true.motions) for one, true in zip(told, whole, strict=True)]

    patch.setattr(SeatView, "passages", passages)


@_in(paths.replies)
def a_reason_that_names_a_rivals_card(patch):
    def why_held(view, pile, number):
        card = view._table.state.position.piles[pile][number]
        return Reply(say("label", text=str(card.face)), is_refusal=True)

    patch.setattr(SeatView, "why_held", why_held)


@_in(paths.replies)
def a_table_that_refuses_in_its_own_words(patch):
    real = SeatView.enter

    def enter(view, text):
        if text == f"lay {_blues_card(view._table.state)}":
            return Reply(say("cannot-be-picked"), is_refusal=True)
        return real(view, text)

    patch.setattr(SeatView, "enter", enter)


@_in(paths.hint)
def a_hint_from_a_bot_that_sees_all(patch):
    patch.setattr(Table, "hint", lambda table: GreedyBot().choose(table.state, 0))


@_in(paths.lines)
def a_prompt_that_asks_the_table(patch):
    _after(patch, LineGame, "_prompt", lambda game, text: text + f"{_blues_card(game.table.state)}")


@_in(paths.screen)
def a_screen_that_asks_the_table(patch):
    real = PlayScreen.show_prompt

    def show_prompt(screen, *args):
        real(screen, *args)
        screen.prompt.update(str(_blues_card(screen._table.state)))

    patch.setattr(PlayScreen, "show_prompt", show_prompt)


@_in(paths.openspiel, r"\.observation")
@_in(paths.pettingzoo, r"\.0\.observation")
def an_observation_of_the_truth(patch):
    patch.setattr(observation, "_seen", lambda state, _: state)


@_in(paths.openspiel, r"\.information state")
def an_information_state_with_the_rivals_log(patch):
    real = Episode.log
    patch.setattr(Episode, "log", lambda episode, _: real(episode, "blue"))


@_in(paths.pettingzoo, r"\.0\.action_mask", seat="blue")
def a_mask_of_whoever_is_to_act(patch):
    from rulelang.interpreter.adapters.pettingzoo import _Environment

    real = _Environment.observe

    def observe(env, agent):
        return real(env, agent) | {"action_mask": real(env, "red")["action_mask"]}

    patch.setattr(_Environment, "observe", observe)


@_in(paths.easy)
@_in(paths.greedy)
def a_greedy_bot_that_sees_all(patch):
    patch.setattr(factory, "_greedy", lambda *_, **__: GreedyBot())


@_in(paths.search)
def a_search_of_the_true_state(patch):
    patch.setattr(factory, "searching", lambda game, **_: SearchBot(game, rounds=30))
