"""How a page wants a game set up, and what that is before anything has been touched."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import asdict, evolve, field, frozen

from rulelang import limits
from rulelang.cli.table import lobby
from rulelang.cli.table.autosave import folder
from rulelang.cli.table.opening import OPPONENT, Wishes
from rulelang.cli.web.channel import BadMessage, Incoming
from rulelang.cli.web.menu.shelf import Carton
from rulelang.interpreter.runtime.files import replace_whole
from rulelang.variants.sources import SUFFIX

STRENGTHS = {
    "young": ("young_child", "normal"),
    "older": ("older_child", "normal"),
    "normal": (OPPONENT, "normal"),
    "hard": (OPPONENT, "hard"),
}
"""The bot and the level of each."""
ASKED = "asked"
"""The strength of the command's own bots, if it is none of those."""
_SITTERS = ("here", "there", "bot")
_MOST_REMEMBERED = 40


@frozen
class Chair:
    who: str
    name: str = ""


@frozen
class GameOrder:
    game: str
    rules: tuple[str, ...] = ()
    options: Mapping[str, str] = field(factory=dict)
    seats: tuple[Chair, ...] = ()
    strength: str = "older"
    real: bool = False
    """Whether the dice and cards are real ones."""


def order_of(fields: object) -> GameOrder:
    """Raises `BadMessage`. Its names are not yet held against the shelf."""
    message = _object(fields)
    rules, options = message.get("rules", list), message.get("options", dict)
    seats = [
        Chair(seat.get("who", str), seat.get("name", str).strip())
        for seat in map(_object, message.get("seats", list))
    ]
    strength = message.get("strength", str)
    is_known = strength in (*STRENGTHS, ASKED) and all(seat.who in _SITTERS for seat in seats)
    is_text = all(isinstance(text, str) for text in (*rules, *options.values()))
    if not (is_known and is_text and 0 < len(seats) <= limits.PLAYERS):
        raise BadMessage("That is no way to set a game up.")
    game, real = message.get("game", str), message.get("real", bool)
    return GameOrder(game, tuple(dict.fromkeys(rules)), options, tuple(seats), strength, real)


def on_offer(order: GameOrder, carton: Carton) -> GameOrder:
    """Without the house rules that this game does not have."""
    offered = {name for _, name in carton.game.variants}
    return evolve(order, rules=tuple(name for name in order.rules if name in offered))


def ruleset_of(order: GameOrder, carton: Carton) -> str:
    """It is made of the shelf's own names, whatever the order says."""
    ticked = (name for _, name in carton.game.variants if name in order.rules)
    return lobby.stacked(carton.game, ticked)


def wishes_for(order: GameOrder, carton: Carton, asked: Wishes) -> Wishes:
    ruleset = ruleset_of(order, carton)
    bot, level = STRENGTHS.get(order.strength, (None, asked.level))
    named = enumerate(zip(asked.seats, asked.names, strict=False))
    bots_names = {n: name for n, (taker, name) in named if taker != lobby.PERSON}
    each = zip(order.seats, _bots(asked), strict=False)
    return evolve(
        asked,
        ruleset=ruleset,
        seats=tuple((bot or own) if seat.who == "bot" else lobby.PERSON for seat, own in each),
        names=tuple(
            bots_names.get(n, "") if seat.who == "bot" else seat.name
            for n, seat in enumerate(order.seats)
        ),
        players=None,
        options=order.options,
        level=level,
        dice="table" if order.real else "seed",
        save=None,
        watch=asked.watch and SUFFIX in ruleset,
    )


def strength_of(asked: Wishes) -> str | None:
    """None if the command has named no bot and no level."""
    if not asked.level and set(asked.seats) <= {lobby.PERSON}:
        return None
    bots, level = set(_bots(asked)), asked.level or "normal"
    return next((n for n, (bot, at) in STRENGTHS.items() if ({bot}, at) == (bots, level)), ASKED)


def usual(carton: Carton, earlier: Sequence[GameOrder], names: Sequence[str]) -> GameOrder:
    """This game's last house rules, with the players of the latest game that had as many."""
    fewest, most = carton.players or (1, limits.PLAYERS)
    first = GameOrder(carton.name, seats=(Chair("here", *names[:1]), Chair("bot")))
    same = next((order for order in earlier if order.game == carton.name), first)
    enough = (order for order in earlier if len(order.seats) >= min(fewest, 2))
    fitting = (order for order in earlier if min(most, 2) <= len(order.seats) <= most)
    latest = same if same in earlier[:1] else next(fitting, None) or next(enough, first)
    return evolve(same, seats=latest.seats, strength=latest.strength)


def as_asked(order: GameOrder, asked: Wishes, *, is_lan: bool) -> GameOrder:
    """With whatever the command has said."""
    seats = list(order.seats)
    if asked.seats or asked.names:
        takers = asked.seats or (lobby.PERSON,) * len(asked.names)
        people = [n for n, taker in enumerate(takers) if taker == lobby.PERSON]
        places = {n: "there" if is_lan and n != people[0] else "here" for n in people}
        names = dict(enumerate(asked.names))
        seats = [Chair(places.get(n, "bot"), names.get(n, "")) for n in range(len(takers))]
    count = asked.players or len(seats)
    return evolve(
        order,
        seats=seated(seats, count),
        options={**order.options, **asked.options},
        strength=strength_of(asked) or order.strength,
        real=asked.dice == "table" if asked.dice else order.real,
    )


def seated(seats: Sequence[Chair], count: int) -> tuple[Chair, ...]:
    """The computer makes up the numbers."""
    return (*seats, *[Chair("bot")] * limits.PLAYERS)[: min(count, limits.PLAYERS)]


def remembered() -> list[GameOrder]:
    """The last order for each game, the latest first. A damaged file holds none."""
    with suppress(OSError, ValueError, TypeError, RecursionError, BadMessage):
        return [order_of(fields) for fields in json.loads(_file().read_bytes())]
    return []


def remember(order: GameOrder) -> None:
    orders = [order, *(other for other in remembered() if other.game != order.game)]
    with suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        replace_whole(_file(), json.dumps([asdict(one) for one in orders[:_MOST_REMEMBERED]]))


def _object(fields: object) -> Incoming:
    return Incoming(fields if isinstance(fields, dict) else {})


def _bots(asked: Wishes) -> list[str]:
    """For each seat, the bot that the command has put there, or else its first."""
    named = {n: taker for n, taker in enumerate(asked.seats) if taker != lobby.PERSON}
    first = next(iter(named.values()), OPPONENT)
    return [named.get(n, first) for n in range(limits.PLAYERS)]


def _file() -> Path:
    return folder().with_name("menu.json")
