import ast
import io
import sys
from functools import cache
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from fluent.syntax import ast as ftl
from fluent.syntax import parse
from fluent.syntax.visitor import Visitor
from in_english import plain

import rulelang.cli
from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.catalogues import entry, parts
from rulelang.cli.languages.choosing import best_language, own_language
from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Inline, Speaker
from rulelang.cli.options import is_language_given, language_option
from rulelang.cli.table.log import JOINED
from rulelang.cli.web.showing.words import page_words
from rulelang.interpreter.runtime.reasons import CATALOGUE
from rulelang.model.words import Noun

CLI = Path(rulelang.cli.__file__).parent


def keys_of(node):
    if isinstance(node, ast.IfExp):
        return keys_of(node.body) + keys_of(node.orelse)
    assert isinstance(node, ast.Constant), f"line {node.lineno}: a key is not written out"
    return [node.value]


def calls_of_say():
    for path in (*CLI.rglob("*.py"), *CATALOGUE.parent.glob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("say", "because"):
                for key in keys_of(node.args[0]):
                    yield key, {keyword.arg for keyword in node.keywords}


CALLS = list(calls_of_say())


def named(key, language, of):
    found = set()

    class Finder(Visitor):
        def visit(self, node):
            if isinstance(node, of):
                found.add(node.id.name)
            super().visit(node)

    Finder().visit(entry(language, key)[1])
    return found


def refers(key, language):
    return named(key, language, ftl.MessageReference)


@cache
def needs(key, language="en"):
    """With those of the messages that it refers to. `$form` comes from a message, not from code."""
    own = named(key, language, ftl.VariableReference) - {"form"}
    return own.union(*(needs(other, language) for other in refers(key, language)))


def keys_in(language):
    return {key for part in parts(language).values() for key in part if key[0] != "-"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_has_a_text_with_its_arguments_and_every_text_is_used(language):
    pairs = [(first, second) for first, seconds in JOINED.items() for second in seconds]
    calls = [*CALLS, *((f"{a}-and-{b}", {"first", *needs(b)}) for a, b in pairs)]
    said, keys = {key for key, _ in calls} | set(page_words("en")), keys_in(language)
    assert sorted(said - keys) == []
    assert sorted(keys - said - {to for key in keys for to in refers(key, language)}) == []
    # `None` stands for `**arguments`.
    assert [k for k, given in calls if None not in given and needs(k, language) - given] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_says_all_that_the_english_does(language):
    """Languages differ in which words depend on a number."""
    shared = keys_in("en") & keys_in(language)
    assert [key for key in shared if (needs(key) ^ needs(key, language)) - {"count"}] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_message_is_found_once_and_as_fluent_reads_its_file(language):
    files = [*(CLI / "languages" / language).glob("*.ftl"), *[CATALOGUE] * (language == "en")]
    read = [one for path in files for one in parse(path.read_text("utf-8"), with_spans=False).body]
    assert [one.content for one in read if isinstance(one, ftl.Junk)] == []
    entries = [one for one in read if not isinstance(one, ftl.BaseComment)]
    keys = ["-" * isinstance(one, ftl.Term) + one.id.name for one in entries]
    assert [key for key in set(keys) if keys.count(key) > 1] == []
    for key, one in zip(keys, entries, strict=True):
        assert entry(language, key)[1].equals(one, ignored_fields=["span", "comment"]), key


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [1, 2, 5])
def test_every_text_can_be_put_into_words(language, count):
    for key in keys_in(language):
        text = Speaker(language).plain(say(key, **dict.fromkeys(needs(key, language), count)))
        assert text and "{" not in text, key


def test_names_stay_text_and_players_are_marked():
    phrase = say("collects", player="red", item="{odd}_star", count=1200)
    first = Speaker("en", {"red": "{Ann}_B"}).inlines(phrase)[0]
    assert first == Inline("{Ann}_B", "player", "red")
    assert plain(phrase) == "red collects 1,200 {odd} stars."
    assert plain(say("tiles", tiles=list("abcdefgh"), count=8)).endswith("e, f and 2 more")


def noun(text, **forms):
    return Noun(text, forms)


STAR = noun("звезда", accusative="звезду", genitive="звезды", plural="звёзды", count="звёзд")
MOLE = noun("крот", accusative="крота", genitive="крота", plural="кроты", count="кротов")
KEY = noun("синий ключ", accusative="синий ключ", genitive="синего ключа", count="синих ключей")
STONE = noun("син камък", definite="синият камък", plural="сини камъни", count="сини камъка")
NAMES = {"red": "Аня", "blue": noun("Синий", genitive="Синего"), "green": "Лев"}


@pytest.mark.parametrize(
    ("language", "item", "said"),
    [
        ("en", "star", "a star|2 stars|5 stars|11 stars|21 stars|22 stars"),
        ("ru", STAR, "звезду|2 звезды|5 звёзд|11 звёзд|21 звезду|22 звезды"),
        ("ru", MOLE, "крота|2 кротов|5 кротов|11 кротов|21 крота|22 крота"),
        ("ru", KEY, "синий ключ|2 синих ключа|5 синих ключей"),
        ("ru", noun("мяч", count="мячей"), "мяч|мяч ×2|5 мячей"),
        ("ru", "star", "star|2 stars|5 stars"),
        ("bg", STONE, "син камък|2 сини камъка|5 сини камъка|11 сини камъка|21 сини камъка"),
        ("bg", noun("звезда", plural="звезди"), "звезда|2 звезди|5 звезди"),
        ("bg", "звезда", "звезда|звезда ×2"),
    ],
)
def test_a_name_agrees_with_its_number(language, item, said):
    for count, expected in zip((1, 2, 5, 11, 21, 22), said.split("|"), strict=False):
        text = Speaker(language).plain(say("collects", player="red", item=item, count=count))
        assert text.split(" ", 2)[2] == f"{expected}."


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "minute minutes minutes minutes minutes minutes"),
        ("bg", "минута минути минути минути минути минути"),
        ("ru", "минута минуты минут минут минута минуты"),
    ],
)
def test_our_own_words_agree_with_their_number(language, said):
    counts = 1, 2, 5, 11, 21, 22
    told = [Speaker(language).plain(say("minutes", count=count)) for count in counts]
    assert told == [f"{count} {word}" for count, word in zip(counts, said.split(), strict=True)]


def moves(kind):
    return say("moves", player="red", piece=say("the-piece", kind=kind), origin="a1", tile="b2")


def leaves(kind, count, owner="red"):
    pieces = say("own-pieces", owner=owner, kind=kind, count=count)
    return say("leaves", pieces=pieces, count=count)


def takes(kind, pile):
    cards, origin = say("a-piece", kind=kind), say("the-pile", pile=pile)
    return say("takes-card", player="red", cards=cards, origin=origin)


@pytest.mark.parametrize(
    ("language", "phrase", "said"),
    [
        ("ru", moves(MOLE), "Аня передвигает крота с a1 на b2."),
        ("ru", moves("ладья"), "Аня делает ход: ладья с a1 на b2."),
        ("ru", moves("pawn"), "Аня передвигает pawn с a1 на b2."),
        ("ru", moves(say("any-kind")), "Аня передвигает фишку с a1 на b2."),
        ("ru", takes(STAR, noun("рука", genitive="руки")), "Аня берёт из руки звезду"),
        ("ru", takes("карта", "колода"), "Аня берёт из стопки «колода»: карта"),
        ("ru", say("spends", player="red", item="звезда", count=5), "Аня тратит: звезда ×5."),
        ("ru", leaves(MOLE, 1), "Крот Ани выбывает из игры."),
        ("ru", leaves(MOLE, 1, "green"), "Крот игрока Лев выбывает из игры."),
        ("ru", say("carried", piece="гном", tiles=["my_den"]), "Гном переносится на my_den."),
        ("ru", leaves(MOLE, 21, "blue"), "Кроты Синего выбывают из игры."),
        ("ru", leaves("ладья", 2, "blue"), "Фишки «ладья» Синего выбывают из игры."),
        ("bg", moves(STONE), "Аня мести синия камък от a1 на b2."),
        ("bg", leaves(STONE, 1), "Синият камък на Аня излиза от играта."),
        ("bg", leaves(STONE, 2), "Сините камъни на Аня излизат от играта."),
        ("bg", leaves(say("any-kind"), 2), "Фигурите на Аня излизат от играта."),
        ("bg", leaves("топ", 2), "Фигурите „топ“ на Аня излизат от играта."),
    ],
)
def test_a_name_is_declined_or_else_the_sentence_does_without(language, phrase, said):
    assert Speaker(language, NAMES).plain(phrase) == said


def test_a_russian_name_is_declined_only_where_its_ending_tells_how():
    def whose(name):
        return Speaker("ru", {"red": name}).plain(say("own-keys", player="red", keys=["ключ"]))[7:]

    sure = "Маша Оля Никита папа Бабушка Мария Илья Майя Зоя Ёлка"
    declined = "Маши Оли Никиты папы Бабушки Марии Ильи Майи Зои Ёлки"
    assert [*map(whose, sure.split())] == declined.split()
    for name in ("Иван", "Любовь", "Франсуа", "Синяя", "баба Валя", "Anna", "Я", "Аня2"):
        assert whose(name) == f"игрока {name}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_text_stays_text(language):
    text = '{ $player } { -and } "} \\u0041 [one] \x1b[31m\n\x00' * 100
    speaker = Speaker(language, {"red": text})
    assert speaker.plain(say("asked", player="red", text=text)) == f"{text}: {text}"


@pytest.mark.parametrize(
    ("wanted", "best"),
    [
        ("de-DE,ru;q=0.5,bg-BG;q=0.8,en;q=0.1", "bg"),
        ("en-GB, ru", "en"),
        ("ru;q=0,bgc,;q=x,*", "en"),
        ("RU_ru.UTF-8", "ru"),
        ("", "en"),
    ],
)
def test_the_best_language(wanted, best):
    assert best_language(wanted.split(",")) == best


@pytest.mark.parametrize(
    ("settings", "encoding", "is_terminal", "language"),
    [
        ({"LANG": "bg_BG.UTF-8"}, "utf-8", True, "bg"),
        ({"LANG": "bg_BG.UTF-8"}, "utf-8", False, "en"),
        ({"LANG": "bg_BG.UTF-8"}, "latin-1", True, "en"),
        ({"LANG": "bg_BG", "LC_MESSAGES": "ru_RU"}, "cp1251", True, "ru"),
        ({"LANG": "bg_BG", "LC_ALL": "de_DE"}, "utf-8", True, "en"),
        ({"LANG": "en_US", "LANGUAGE": "uk:ru"}, "utf-8", True, "ru"),
        ({"LC_ALL": "C", "LANGUAGE": "ru"}, "utf-8", True, "en"),
    ],
)
def test_the_users_own_language(monkeypatch, settings, encoding, is_terminal, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    output.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stdout", output)
    assert own_language() == language


def test_a_command_can_tell_whether_its_language_was_named():
    @click.command()
    @language_option
    def command(language):
        print(language, is_language_given())

    assert CliRunner().invoke(command, ["--lang", "BG"]).output == "bg True\n"
    assert CliRunner().invoke(command, env={"LANG": "ru_RU.UTF-8"}).output == "en False\n"
