"""The one way between a table and a seat: what it sees now, and what it picks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from attrs import evolve, frozen

from rulelang.cli.drawing.faces import BoardFace, TileFace, tile_face, tile_figures
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.backdrop import backdrop
from rulelang.cli.table.buttons import Labeller
from rulelang.cli.table.cards import awaits_deal
from rulelang.cli.table.hands import HeldCard, why_not
from rulelang.cli.table.holdings import counters, decks, facts, lying_dice, place, standing, throw
from rulelang.cli.table.legend import description, legend
from rulelang.cli.table.log import Log, by_turns, missed
from rulelang.cli.table.narrator import ending
from rulelang.cli.table.picking import Picker
from rulelang.cli.table.piles import glimpses, piles
from rulelang.cli.table.questions import how_to_roll, question
from rulelang.cli.table.refusing import as_typed
from rulelang.cli.table.scene import Advice, Outcome, Passage, Reply, Scene, UndoRequest
from rulelang.cli.table.sheets import sheets
from rulelang.cli.table.signs import Signs
from rulelang.cli.table.stand_ins import StandIns
from rulelang.cli.table.table import Table
from rulelang.cli.table.trays import kept, trays
from rulelang.cli.table.typed import is_word, meant
from rulelang.interpreter.runtime.actions import Action, IllegalAction
from rulelang.interpreter.runtime.components import Figure, figures, layout_in, ranks
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import Tile
from rulelang.model.parts import Per


@frozen
class _SeenTile:
    tile: Tile
    figures: list[Figure]
    face: TileFace
    description: Phrase


class SeatView:
    """Only plain data goes in and out. A pick raises `RulesetError` if it makes a rule fail.

    All that it shows is made from the history as the seat was told it, until the game is over.
    """

    def __init__(
        self,
        table: Table,
        seat: str | None,
        encoding: str = "utf-8",
        language: str = "en",
        *,
        sees_all: bool = False,
    ) -> None:
        """`seat` is a player, or None for an onlooker. Glyphs are chosen to fit `encoding`.

        `sees_all` is for the host, who looks back at a game with every secret open.
        """
        self._table = table
        self._seat = seat
        game = table.match.game.in_language(language)
        self._ruleset = game.ruleset
        self._seen: dict[str, _SeenTile] = {}
        self._latest: tuple[int, Scene] | None = None
        self._picking: tuple[int, Labeller] | None = None
        """Both are kept with the table's revision."""
        self.backdrop = backdrop(game, table.setting.seats, encoding, language)
        self.speaker = self.backdrop.speaker
        self._signs = Signs(self._ruleset, self.backdrop.board.symbols)
        self._log = Log(table.match, self._signs, seat, sees_all=sees_all, game=game)
        self._stand_ins = StandIns(self._ruleset, self.backdrop.board.symbols)

    def scene(self, moment: int = -1) -> Scene:
        """As things stand, or as they stood after so many actions."""
        moment = range(self.last_moment + 1)[moment]
        if moment != self.last_moment:
            return self._stand_ins.within(self._scene_at(moment))
        if not self._latest or self._latest[0] != self._table.revision:
            self._latest = self._table.revision, self._stand_ins.within(self._scene_at(moment))
        labeller = self._labeller()
        asked = self._stand_ins.within(question(labeller)) if labeller else None
        return evolve(self._latest[1], question=asked)

    @property
    def last_moment(self) -> int:
        return len(self._table.match.history) - 1

    def passages(self, since: int) -> list[Passage]:
        """The log from that moment on, for a front end that prints it as it grows."""
        return self._stand_ins.within(self._log.passages(since))

    def warnings(self) -> list[tuple[Phrase, ...]]:
        """The failures to save that have not been told yet."""
        saver = self._table.saver
        return saver.warnings() if saver and self._table.may_touch(self._seat) else []

    def pick_tile(self, tile: str) -> Reply | None:
        """A step towards an action, which is played as soon as it is complete."""
        if not (picker := self._picker()):
            return self._not_asked()
        if tile not in self.backdrop.board.placement.spots:
            return Reply(say("cannot-be-picked"), is_refusal=True)
        with self._table.discreetly():
            return self._picked(picker.pick(tile))

    def drag(self, origin: str, tile: str) -> Reply | None:
        """Picks the piece on `origin`, whatever was picked before, and then the tile.

        An empty `origin` is off the board.
        """
        picker, spots = self._picker(), self.backdrop.board.placement.spots
        if picker and not origin and tile in spots:
            with self._table.discreetly():
                return self._picked(picker.bring(tile))
        if picker and origin in spots:
            with self._table.discreetly():
                if not picker.lift(origin):
                    return Reply(picker.why_closed(origin), is_refusal=True)
        return self.pick_tile(tile) if tile != origin else None

    def press(self, button: int) -> Reply | None:
        """The same, by the number of one of the question's buttons, from 0."""
        picker = self._picker()
        with self._table.discreetly():
            return self._picked(picker.press(button)) if picker else self._not_asked()

    def why_held(self, pile: str, number: int) -> Reply:
        """For a card that is no button, since none of its hand can be played."""
        if not (picker := self._picker()):
            return self._not_asked()
        lying = picker.state.position.piles.get(pile, ())
        if not 0 <= number < len(lying) or lying[number].is_hidden:
            return Reply(say("cannot-be-picked"), is_refusal=True)
        with self._table.discreetly():
            why = why_not(picker.asked, HeldCard(pile, number, lying[number], ()))
        return Reply(why, is_refusal=True)

    def go_back(self) -> None:
        if picker := self._picker():
            picker.back()

    def enter(self, text: str) -> Reply | None:
        """Plays an action by its text, by a short form, or by the words that it is shown in."""
        if not (picker := self._picker()):
            return self._not_asked()
        asked = picker.asked
        with self._table.discreetly():
            refusal = self._play(meant(asked, text, self.speaker))
        if refusal and asked.die and asked.die.at_once:
            return Reply(
                say("no-such-roll", typed=text[:40], how=how_to_roll(asked)), is_refusal=True
            )
        return refusal

    def answer(self, line: str) -> Reply | None:
        """`enter`, for a seat that was given the numbered list. It also takes `roll`."""
        if not (picker := self._picker()):
            return self._not_asked()
        state = picker.state
        if state.is_chance:
            is_roll = is_word(line, say("typed-roll"), self.speaker)
            return self._play(self._table.match.roll()) if is_roll else self.enter(line)
        if line.isascii() and line.isdigit():
            count = len(state.actions())
            if 1 <= int(line) <= count:
                return self._play(state.actions()[int(line) - 1])
            if line not in self.backdrop.board.placement.spots:
                unknown = Reply(
                    say("no-such-number", typed=line[:20], count=count), is_refusal=True
                )
                return unknown if self.enter(line) else None
        return self.enter(line)

    def roll(self) -> Reply | None:
        """Lets the program make a roll that this seat was asked to enter."""
        if not ((picker := self._picker()) and picker.state.is_chance):
            return self._not_asked()
        return self._play(self._table.match.roll())

    @property
    def can_be_advised(self) -> bool:
        return self._table.asks(self._seat) and not self._table.state.is_chance

    def hint(self, text: str = "") -> Advice | Reply:
        """Picks all but the last step of what a bot would play.

        That may take seconds, unless the `text` of its action has been found elsewhere.
        """
        if not (labeller := self._labeller()):
            return self._not_asked()
        if (picker := labeller.picker).state.is_chance:
            return Reply(say("no-hint-for-roll"))
        action = picker.state.resolve(text) if text else self._table.hint()
        with self._table.discreetly():
            picker.aim(action)
        number = picker.state.actions().index(action) + 1
        return Advice(self._stand_ins.within(labeller.actions[action]), number)

    def undo(self) -> Reply:
        """In a game with secrets, it may only raise a `request`."""
        self._picking = None
        return (
            self._undone() if self._table.ask_to_undo(self._seat) else Reply(say("nothing-to-undo"))
        )

    def request(self) -> UndoRequest | None:
        if not self._table.undo_request:
            return None
        player, missing = self._table.undo_request
        asked = self._seat if self._seat and self._seat in missing else missing[0]
        return UndoRequest(player, missing, say("may-undo", player=player, other=asked))

    def consent(self, agrees: bool) -> Reply:
        """This seat's answer to the `request`."""
        if not self._table.consent(self._seat, agrees):
            return Reply(say("no-request"), is_refusal=True)
        return self._undone() if agrees else Reply(say("undo-refused", player=str(self._seat)))

    def _undone(self) -> Reply:
        request = self.request()
        return Reply(say("undo-asked", players=request.waits_for) if request else say("taken-back"))

    def _picked(self, picked: Action | Phrase | None) -> Reply | None:
        if isinstance(picked, Phrase):
            return Reply(picked, is_refusal=True)
        return self._play(picked) if picked else None

    def _play(self, action: Action | str) -> Reply | None:
        try:
            # A refusal too is worked out from the seat's side.
            self._table.play(
                self._log.history()[-1].state.resolve(action) if isinstance(action, str) else action
            )
        except IllegalAction as illegal:
            return Reply(as_typed(self._ruleset, illegal.refusal), is_refusal=True)
        return None

    def _not_asked(self) -> Reply:
        return Reply(say("has-ended" if self._table.is_finished else "not-asked"), is_refusal=True)

    def _picker(self) -> Picker | None:
        return labeller.picker if (labeller := self._labeller()) else None

    def _labeller(self) -> Labeller | None:
        if not self._table.asks(self._seat):
            return None
        if not self._picking or self._picking[0] != self._table.revision:
            history = self._log.history()
            with self._table.discreetly():
                picker = Picker(history[-1].state, kept(history, self.last_moment))
            self._picking = self._table.revision, Labeller(picker, self._signs)
        return self._picking[1]

    def _scene_at(self, moment: int) -> Scene:
        history, signs = self._log.history(), self._signs
        if history[moment].state.is_over:
            history = self._log.whole()  # All cards on the table.
        state, seat = history[moment].state, self._seat if self._ruleset.secrets else None
        shown, glimpsed = figures(state), glimpses(state, history[moment].report.events)
        seen = self._see(state, shown, glimpsed)
        faces = {name: tile.face for name, tile in seen.items()}
        passages = self._log.latest(moment)
        return Scene(
            self.backdrop,
            moment,
            self.last_moment,
            state.player,
            state.is_chance,
            BoardFace(layout_in(state), faces),
            {name: tile.description for name, tile in seen.items()},
            legend(self._ruleset, self.backdrop.board, state.position, faces),
            tuple(standing(state, one, signs, shown) for one in self._table.setting.seats),
            counters(state, signs, shown),
            tuple(trays(history, moment, signs)),
            sheets(state, signs, shown),
            passages[-1],
            by_turns(passages),
            question=None,
            outcome=_outcome(self._table) if moment == self.last_moment else None,
            seat=seat,
            piles=tuple(piles(state, signs)),
            is_deal=awaits_deal(state),
            glimpsed=tuple(glimpsed),
            missed=missed(passages, seat) if seat else 0,
            dice=tuple(lying_dice(state, signs)),
            facts=facts(state, signs, shown),
            decks=tuple(decks(state, signs)),
            throw=throw(state, signs),
        )

    def _see(
        self, state: State, shown: Sequence[Figure], glimpsed: Mapping[str, Tile]
    ) -> Mapping[str, _SeenTile]:
        """An action changes few tiles, so the rest keep their faces."""
        symbols, on_tiles = self._signs.symbols, defaultdict(list)
        for figure in shown:
            if figure.per is Per.TILE:
                on_tiles[figure.subject].append(figure)
        texts = tile_figures(state, symbols) if on_tiles else {}
        for name, tile in {**state.position.tiles, **glimpsed}.items():
            seen, own = self._seen.get(name), on_tiles.get(name, [])
            if not seen or (seen.tile is not tile and seen.tile != tile) or seen.figures != own:
                face = tile_face(self._ruleset, symbols, tile, texts.get(name, ()))
                words = description(self._signs, name, tile, self._areas.get(name, ()), own)
                self._seen[name] = _SeenTile(tile, own, face, words)
        return self._seen

    @cached_property
    def _areas(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for area, tiles in self.backdrop.board.areas.items():
            for tile in tiles:
                found[tile].append(area)
        return found


def _outcome(table: Table) -> Outcome | None:
    state, limit = table.state, table.max_turns
    if table.halt == "stuck":
        return Outcome(False, say("result-stuck"), say("end-stuck"))
    if table.halt == "limit":
        return Outcome(False, say("result-limit", count=limit), say("end-limit", count=limit))
    if not state.is_over:
        return None
    # As a text, since JSON's numbers are too short for it.
    seed = say("seed", seed=str(table.match.seed)) if state.game.ruleset.secrets else None
    if winners := state.winners:
        line = say("result-won", winners=winners, count=len(winners))
        return Outcome(
            True, line, say("victory", winners=winners, count=len(winners)), _places(state), seed
        )
    players = len(table.setting.seats)
    return Outcome(
        False,
        say("result-tie" if state.is_tie else "result-all-lose", count=players),
        ending(state),
        seed=seed,
    )


def _places(state: State) -> Phrase | None:
    seats = defaultdict(list)
    for player in state.places:
        seats[ranks(state)[player]].append(player)
    each = [say("placed", place=place(rank), players=players) for rank, players in seats.items()]
    return say("places", places=each) if each else None
