"""Translation files: at the table, in `validate`, and as `translate` writes them."""

import json
import random
import re
import shutil
import tomllib
from pathlib import Path

import attrs
import platformdirs
import pytest
from click.testing import CliRunner
from playing import game_of, ruleset_of

from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.main import cli
from rulelang.cli.rulebook.wording import speaker_for
from rulelang.cli.table import lobby
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.watching import WatchedDisk
from rulelang.cli.web.menu import shelf
from rulelang.describing.rulebook import rulebook
from rulelang.diagnostics import Source
from rulelang.interpreter import Game
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.match import Match
from rulelang.loading import load
from rulelang.model.words import FORMS
from rulelang.translating import places
from rulelang.translating.applying import translated
from rulelang.translating.originals import originals
from rulelang.translating.reading import read
from rulelang.translating.reviewing import faults, review
from rulelang.translating.writing import updated
from rulelang.variants.sources import bundled

TESTS = Path(__file__).parents[1]
FOUNDING = [name for name in bundled() if name.startswith(("cave/", "moles/"))]
RULES, WORDS = Path("pond.rules"), Path("pond.ru.toml")
CATCH = ("pips=1", "hop a1-b1 dive=0")
CATCHING = "На каждой кувшинке сидит муха."


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    shutil.copytree(TESTS / "samples" / "translation1", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name: tmp_path / "data" / name)


def run(command, status=0):
    result = CliRunner().invoke(cli, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def table_of(game, *actions):
    match = Match(game, 1)
    for action in actions:
        match.play(action)
    seats = tuple(saves.Seat(player, "human") for player in game.players)
    return Table(match, saves.Setting(seats, dice="table"))


def pond(*actions):
    return table_of(Game.load(RULES, backend="python"), *actions)


def in_russian():
    return translated(load(str(RULES)), "ru")


def warnings():
    """Each as its code and the text that it marks."""
    return [(found.code, found.span.text) for found in review(load(str(RULES)))]


def said(view, shown):
    """Every phrase in some plain data."""
    if isinstance(shown, Phrase):
        return [view.speaker.plain(shown)]
    if attrs.has(type(shown)):
        shown = attrs.astuple(shown, recurse=False)
    parts = shown.values() if isinstance(shown, dict) else shown
    is_group = isinstance(shown, dict | tuple | list)
    return [text for part in parts for text in said(view, part)] if is_group else []


def log(view):
    return " ".join(said(view, view.passages(0)))


def test_the_first_format_translates_every_kind_of_words():
    ruleset = in_russian()
    book = rulebook(ruleset)
    assert not warnings()
    assert (book.title, book.about, book.kit) == ("Пруд", "Поймай двух мух.", ("Вырежьте мух.",))
    names = ("pad", "rainy", "hop dive", "gamble", "red", "guest", "east")
    called = ["кувшинка", "дождь", "нырок", "риск", "Красный", "Чёрный", "восток"]
    assert list(map(ruleset.called, names)) == called
    assert ruleset.called("frog").forms["count"] == "лягушек"
    assert (ruleset.shows[0].label, ruleset.labels.ranks) == ("осталось поймать", ("берег",))
    assert ruleset.dice["luck"].cards[0].text == "Возьми ещё одну муху."
    assert ruleset.moves["hop"].sentences["steps"] == "Она прыгает на столько, сколько выпало."
    assert ruleset.examples[0].sentence == "Муха поймана"
    swimming = next(entry for entry in book.entries if entry.name == "no_swimming")
    assert (swimming.called, swimming.sentences[0].is_ruling) == ("не плавать", True)
    assert ruleset.rules["no_swimming"].sentence == "В воду прыгать нельзя."
    assert not re.search("[a-z]", "".join(s.text for e in book.entries for s in e.all_sentences))
    assert translated(ruleset, "en") is ruleset.original


def test_views_of_one_game_each_speak_their_own_language():
    table = pond(*CATCH)
    english, russian = (SeatView(table, "red", language=language) for language in ("en", "ru"))
    assert "red catches a fly on b1." in log(english).lower()
    assert "На b1 Красный ловит муху." in log(russian)
    assert any("Тянуть карту?" in text for text in said(russian, russian.scene().question))
    assert any("осталось поймать" in text for text in said(russian, russian.scene().standings))
    assert russian.enter("gamble=yes") is None
    assert english.enter("luck=feast") is None
    assert "Возьми ещё одну муху." in log(russian) and "Take one more fly." in log(english)
    assert table.match.texts() == (*CATCH, "gamble=yes", "luck=feast")
    assert table.state.winners == ("red",)
    ours, theirs = (view.backdrop.board.symbols.owners for view in (russian, english))
    assert [owner.letter for owner in ours.values()] == ["К", "Ч"]
    assert ours["guest"].colour == theirs["guest"].colour


def test_a_refusal_quotes_the_translated_rule():
    view = SeatView(table_of(game_of("cave"), "pips=4"), "red", language="ru")
    refusal = view.speaker.plain(view.enter("walk f7-f7").sentence)
    assert refusal == "Гном не может остановиться там, откуда вышел."


def test_a_translated_view_follows_an_undo():
    view = SeatView(pond("pips=1"), "red", language="ru")
    assert view.enter(CATCH[1]) is None and "ловит" in log(view)
    view.undo()
    assert "ловит" not in log(view)


def test_a_translated_view_keeps_secrets():
    table = table_of(game_of("crazy_eights"))
    while table.state.is_chance:
        table.match.play(table.match.roll())
    english, russian = (SeatView(table, "red", language=language) for language in ("en", "ru"))
    cards = [re.findall(r"[♣♦♥♠]\w+", log(view)) for view in (english, russian)]
    assert cards[0] and cards[0] == cards[1] and "Синий" in log(russian)


@pytest.mark.parametrize("language", ["bg", "ru"])
def test_the_founding_games_are_translated_whole_and_fresh(language):
    for name in FOUNDING:
        source = places.shipped(name, language)
        assert "Model-translated" in source.text
        assert not list(map(str, faults(ruleset_of(name), name, source, language)))
        assert tomllib.loads(source.text)["format"] == 1
    games = [game for game in lobby.games(language) if game.ruleset in FOUNDING]
    titles = [title for game in games for title in (game.title, *dict(game.variants))]
    assert len(titles) == len(FOUNDING) and not re.search("[a-z:]", "".join(titles))


@pytest.mark.parametrize("language", ["bg", "ru"])
def test_the_other_games_have_their_titles_and_are_not_featured(language):
    games = [game for game in lobby.games(language) if game.ruleset in bundled()]
    titles = [title for game in games for title in (game.title, *dict(game.variants))]
    cartons = shelf.bundled_cartons(language)
    assert len(titles) == len(bundled())
    assert not re.findall("[a-z]+", " ".join([*titles, *(one.about for one in cartons)]))
    assert {one.name for one in cartons if shelf.is_featured(one.name)} == {
        "cave/base",
        "moles/base",
    }


@pytest.mark.thorough
def test_the_names_of_the_other_games_are_fresh():
    for name in set(bundled()) - set(FOUNDING):
        for language in ("bg", "ru"):
            found = faults(ruleset_of(name), name, places.shipped(name, language), language)
            assert [str(one) for one in found if one.code != "missing-translation"] == []


def test_a_bulgarian_colour_has_the_full_article_only_as_a_subject():
    view = SeatView(pond(), "red", language="bg")
    gives = say("gives", player="red", other="guest", item="муха", count=1)
    assert view.speaker.plain(gives) == "Червеният дава муха на Черния."
    track = say("book-track", owner="red", track="път")
    assert speaker_for(translated(load("pond.rules"), "bg"), "bg").plain(track) == "Път на Червения"


@pytest.mark.parametrize(
    ("name", "language"), [("cave/pin+cave/event_cards+cave/small", "bg"), ("moles/advanced", "ru")]
)
def test_no_english_is_left_at_the_table(name, language):
    table, chance = table_of(game_of(name)), random.Random(1)
    for _ in range(90):
        table.match.play(chance.choice(table.state.actions()))
    view = SeatView(table, table.state.player, language=language)
    scene = view.scene()
    texts = [*said(view, scene), log(view), scene.backdrop.title, *sum(scene.backdrop.rules, ())]
    assert not re.findall("[A-Za-z]{3,}", " ".join(texts))
    letters = [owner.letter for owner in scene.backdrop.board.symbols.owners.values()]
    assert len(set(letters)) == 4 and not "".join(letters).isascii()


def test_a_translation_holds_in_variants_and_stacks():
    Path("a.rules").write_text('game "A"\nextends "pond.rules"\nset goal = 1\n', encoding="utf-8")
    Path("b.rules").write_text(
        'extends "pond.rules"\namend rule take_turn "Hop!"\n', encoding="utf-8"
    )
    ruleset = translated(load("a.rules+b.rules"), "ru")
    assert ruleset.title == "A + Пруд"
    assert ruleset.rules["catching"].sentence == CATCHING
    assert ruleset.rules["take_turn"].sentence == "Hop!"
    assert "Fill in 1 text." in run("translate b.rules --lang ru")
    assert "words from pond.rules" in run("translate b.rules --lang bg")
    assert "one at a time" in run("translate a.rules+b.rules --lang ru", status=2)


def test_a_resumed_game_is_translated_where_its_originals_match():
    table, path = pond(*CATCH), Path("game.json")
    path.write_text(saves.as_text(saves.Save.of(table.match, table.setting)), encoding="utf-8")
    edit(RULES, "The pond", "The lake")
    edit(WORDS, 'original = "The pond"', 'original = "The lake"')
    ruleset = saves.restore(path, saves.read(path), "python").game.in_language("ru").ruleset
    assert (ruleset.title, ruleset.rules["catching"].sentence) == ("The pond", CATCHING)


def test_a_game_that_is_resumed_elsewhere_finds_its_files(tmp_path, monkeypatch):
    run("play pond.rules --plain --seed 1 --save game.json")
    Path("away").mkdir()
    monkeypatch.chdir("away")
    for _ in range(2):  # It is saved again from here.
        shown = run("play --plain --resume ../game.json --lang ru")
        assert shown.startswith("Пруд")
        assert "pond.rules" not in shown
    edit(tmp_path / RULES, "The pond", "The lake")
    assert "The new rules are in force" in run("play --plain --resume ../game.json --watch")
    assert "The lake" in (tmp_path / "game.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("folder", ["/gone", "\0", 7, None])
def test_a_save_whose_folder_is_of_no_use_is_translated_from_the_present_one(folder):
    table, path = pond(), Path("game.json")
    saved = json.loads(saves.as_text(saves.Save.of(table.match, table.setting)))
    path.write_text(json.dumps(saved | {"folder": folder}), encoding="utf-8")
    game = saves.restore(path, saves.read(path), "python").game
    assert game.in_language("ru").ruleset.title == "Пруд"


def test_another_programs_file_of_that_name_is_left_alone():
    path, text = Path("pond.en.toml"), 'format = "A4"\n[menu]\nopen = "Open"\n'
    path.write_text(text, encoding="utf-8")
    assert not warnings()
    assert "is no translation" in run("translate pond.rules --lang en", 1)
    assert path.read_text(encoding="utf-8") == text


def test_a_folder_in_the_place_of_a_translation_is_named():
    WORDS.unlink()
    WORDS.mkdir()
    assert [found.message for found in review(load(str(RULES)))] == ["This is not a plain file."]
    assert in_russian().title == "The pond"
    assert "not a plain file" in run("translate pond.rules --lang ru", 1)


def test_a_russian_ruleset_is_translated_into_english():
    Path("нож.rules").write_text(
        'extends cave/base\nitem нож: 9\nrule дар "Дар.":\n    on roll pips: collect 2 of нож\n',
        encoding="utf-8",
    )
    assert "Fill in 3 texts." in run("translate нож.rules --lang en")
    edit(Path("нож.en.toml"), 'text = ""\nplural = ""', 'text = "knife"\nplural = "knives"')
    view = SeatView(table_of(Game.load("нож.rules", backend="python"), "pips=1"), "red")
    assert "2 knives" in log(view)


def test_a_user_can_mend_a_bundled_translation():
    path = places.path_of("cave/base", "bg")
    assert run("translate cave --lang bg") == f"Wrote {path}.\n"
    edit(path, 'text = "джудже"', 'text = "гномче"')
    assert translated(load("cave/pin"), "bg").called("dwarf") == "гномче"


@pytest.mark.parametrize(
    ("old", "new", "code", "marked"),
    [
        ('"Пруд"', '""', "missing", "[title]"),
        ('"The pond"', '"A pond"', "stale", 'original = "A pond"'),
        ('original = "The pond"\n', "", "stale", "[title]"),
        ('"Пруд"', '"Пруд', "bad", 'text = "Пруд'),
        ('"Пруд"', "Пруд", "bad", "text = Пруд"),
        ('"Пруд"', "5", "bad", "[title]"),
        ('"Пруд"', r'"\u001b[2J"', "bad", "[title]"),
        ('"Пруд"', "[" * 5_000, "bad", "[title]"),
        ("[title]", "[title", "bad", "[title"),
        ("[title]", "[" + "a." * 50_000 + "a]", "bad", "[" + "a." * 50_000 + "a]"),
        ('text = "Пруд"', 'txet = "Пруд"', "bad", 'txet = "Пруд"'),
    ],
    ids=lambda value: value[:12],
)
def test_a_slip_spoils_only_its_own_entry(old, new, code, marked):
    edit(WORDS, old, new)
    assert warnings()[0] == (f"{code}-translation", marked)
    assert (in_russian().title, in_russian().rules["catching"].sentence) == ("The pond", CATCHING)


@pytest.mark.parametrize("text", ["{rival} тут", "{fly:dativ}", "{fly", "{}", "{fly.__class__}"])
def test_a_say_cannot_ask_for_what_its_original_lacks(text):
    edit(WORDS, "На {tile} {me} ловит {fly:accusative}.", text)
    assert warnings() == [("bad-translation", f'text = "{text}"')]
    assert "Красный catches a муха on b1." in log(SeatView(pond(*CATCH), "red", language="ru"))


def test_a_say_may_repeat_or_drop_values_and_hold_braces():
    edit(WORDS, "На {tile} {me} ловит {fly:accusative}.", "{ fly }, {{{fly:plural}}} [b]{{$x}}")
    assert "Муха, {мухи} [b]{$x}" in log(SeatView(pond(*CATCH), "red", language="ru"))


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda text: text.encode("cp1251"), "bad-encoding"),
        (lambda text: text.replace("format = 1", "format = 2").encode(), "bad-translation"),
        (lambda text: text.encode() + b"#" * 2_000_000, "too-large"),
    ],
)
def test_a_file_that_cannot_be_used_is_a_warning_and_is_never_overwritten(spoil, code):
    WORDS.write_bytes(data := spoil(WORDS.read_text(encoding="utf-8")))
    assert [found for found, _ in warnings()] == [code] and in_russian().title == "The pond"
    assert f"error[{code}]" in run("translate pond.rules --lang ru", status=1)
    assert WORDS.read_bytes() == data


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_as_notepad_and_word_save_it(encoding):
    text = WORDS.read_text(encoding="utf-8").replace('"Пруд"', '"Пруд "Тихий" 1\\2"')
    text = text.replace('"лягушка"', "“лягушка” ").replace("\n", "\r\n")
    WORDS.write_bytes(text.encode(encoding))
    assert not warnings()
    assert (in_russian().title, in_russian().called("frog")) == ('Пруд "Тихий" 1\\2', "лягушка")


def test_validate_warns_once_of_all_that_is_missing():
    run("translate pond.rules --lang bg")
    edit(WORDS, "[title]", '[rule.gone]\noriginal = "Gone."\ntext = "Нет."\n[title]')
    Path("pond.en.toml.txt").touch()
    result = json.loads(run("validate pond.rules --static --json --backend python"))
    assert result["ok"]
    assert [(d["code"], d["severity"], d["file"]) for d in result["diagnostics"]] == [
        ("bad-translation", "warning", "pond.en.toml.txt"),
        ("missing-translation", "warning", "pond.bg.toml"),
        ("unknown-translation", "warning", "pond.ru.toml"),
    ]


def test_an_update_follows_the_rules_and_loses_nothing():
    assert run("translate pond.rules --lang ru") == "pond.ru.toml is up to date.\n"
    edit(WORDS, "[rule.catching]", "# Ask Gran.\n[rule.catching]  # Really.")
    before = WORDS.read_text(encoding="utf-8")
    edit(RULES, "Each lily pad gives a fly.", "A pad gives a fly.")
    edit(RULES, 'kit "Cut', 'kit "Find a die."\nkit "Cut')
    edit(RULES, "rule take_turn", "rule hopping")
    edit(RULES, 'show "to catch" goal - held(me, fly)\n', "")
    report = run("translate pond.rules --lang ru")
    assert "Fill in 2 texts." in report and "Check 1 text" in report
    after = WORDS.read_text(encoding="utf-8")
    kept = re.findall(r'"[^"a-z]+"|# Ask Gran.|# Really.', before.partition("format")[2])
    assert len(kept) > 40 and [words for words in kept if words not in after] == []
    entries = tomllib.loads(after)
    assert [step["text"] for step in entries["kit"].values()] == ["", "Вырежьте мух."]
    assert entries["rule"]["hopping"]["text"] == "Брось кубик и прыгай." and "show" not in entries
    assert [code for code, _ in warnings()] == ["stale-translation", "missing-translation"]
    assert in_russian().rules["catching"].sentence == "A pad gives a fly."
    assert "is up to date" in run("translate pond.rules --lang ru")
    edit(WORDS, 'was = "Each lily pad gives a fly."', "")
    assert in_russian().rules["catching"].sentence == CATCHING


@pytest.mark.parametrize("name", ["every_word", "every_card_word"])
def test_a_filled_file_leaves_no_word_of_any_ruleset_untranslated(name):
    file = shutil.copy(TESTS / "language" / f"{name}.rules", f"{name}.rules")
    ruleset = load(file)
    empty = updated(file, originals(ruleset, file), None, "bg")
    text = re.sub(r'(?m)^original = "(.*)"\ntext = ""', r'original = "\1"\ntext = "Я \1"', empty)
    assert not read(Source("", text), "bg").unread and tomllib.loads(text)
    places.path_of(file, "bg").write_text(text, encoding="utf-8")
    ours = translated(ruleset, "bg")
    kinds = (kind.name for kind in (*ours.tile_kinds, *ours.piece_kinds, *ours.items))
    values = (value for values in ours.enums.values() for value in values)
    names = (*kinds, *values, *ours.faces, *ours.piles, *ours.dice, *ours.moves, *ours.rules)
    sentences = (said.text for entry in rulebook(ours).entries for said in entry.all_sentences)
    shown = (*map(ours.called, names), *sentences, *(show.label for show in ours.shows))
    assert [words for words in shown if not words.startswith("Я ")] == []


def test_a_watch_sees_a_translation_change():
    disk = WatchedDisk()
    load(str(RULES), disk)
    edit(WORDS, '"Пруд"', '"Озерцо"')
    assert [disk.has_changed(), disk.has_changed()] == [False, True]
    assert disk.paths == [RULES] and in_russian().title == "Озерцо"


def test_every_language_of_the_table_can_be_translated_into():
    assert set(FORMS) == set(LANGUAGES)
