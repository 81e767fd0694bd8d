import pytest

from rulelang.cli.rulebook.page import table_page
from rulelang.interpreter.runtime.game import Game

MEASURE = """() => {
    const all = [...document.querySelectorAll("main :not(svg *)")];
    const texts = all.filter(e => e.matches("p, li, figcaption"));
    const boxes = all.map(e => e.getBoundingClientRect()).filter(box => box.width);
    return [
        Math.min(...boxes.map(box => box.left)),
        Math.max(...boxes.map(box => box.right)),
        Math.min(...texts.map(e => parseFloat(getComputedStyle(e).fontSize))),
    ];
}"""


@pytest.mark.parametrize(("name", "language"), [("cave/pin", "bg"), ("crazy_eights", "ru")])
def test_the_rulebook_fits_a_phone_in_type_that_can_be_read(browser, name, language):
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        page.set_content(table_page(Game.load(name, backend="python"), language))
        left, right, smallest = page.evaluate(MEASURE)
    assert left >= 12 and right <= 348
    assert smallest >= 13
