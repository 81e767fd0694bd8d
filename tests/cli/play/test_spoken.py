import re

import pytest
from screens import in_a_loop, sitting

PEOPLE = ("human", "human")


def english_in(text):
    """Tiles, keys and what is typed to a shell are the same in every language."""
    same = {"tab", "enter", "esc", "pgup", "pgdn", "rulelang", "play", "resume", "seed"}
    return {word for word in re.findall("[a-z]{3,}", text.lower()) if word not in same}


@pytest.mark.parametrize(
    ("language", "undo", "rules", "last"),
    [("bg", "у", "р", "q Изход"), ("ru", "г", "к", "q Выход")],
)
@in_a_loop
async def test_the_screen_speaks_and_takes_cyrillic_keys(language, undo, rules, last):
    async with sitting("cave", seats=PEOPLE, language=language) as player:
        seen = [player.sees()]
        assert (await player.keys()).endswith(last)
        for keys in (["enter"], [undo], ["question_mark"], ["escape", rules]):
            await player.press(*keys)
            seen.append(player.sees())
        assert len(player.played) == 1 and len(set(seen)) == len(seen)
        assert english_in(" ".join(seen)) == set()


def test_line_mode_is_played_by_numbers_and_by_the_words_of_both_languages(run):
    lines = ("помощь", "1", "назад", "undo", "подсказка", "h9", "выход", "1")
    output = run("play cave --seats human,human --seed 1 --lang ru --save g.json", *lines)
    assert english_in(output) == {"walk", "boost", "keep", "undo", "json"}
    assert output.endswith("Чтобы продолжить: rulelang play --resume g.json\n")
    replayed = run("replay g.json --lang bg")
    assert "3 действия" in replayed and "h9" in replayed and english_in(replayed) == set()


def test_a_choice_is_listed_in_the_game_s_own_words_and_can_be_typed_in_them(run):
    way = ("play deep.rules --seats human,human --seed 1 --lang bg", "c5", "f7", "c3")
    rest, flip = re.search(r"1 rest \((.+?)\) +2 flip \((.+?)\)", run(*way)).groups()
    assert english_in(rest + flip) == set()
    assert run(*way, flip).replace(f"> {flip}", "> 2") == run(*way, "2")


def test_a_pipe_gets_english_whatever_the_locale(run, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert "red to play (`help` tells how):" in run("play tictactoe")
