"""The browser's menu does without a picture that fails, so only this would tell of one."""

from xml.etree.ElementTree import fromstring

import pytest

from rulelang.cli.web.menu.pictures import picture
from rulelang.cli.web.menu.shelf import bundled_cartons
from rulelang.loading import load

pytestmark = pytest.mark.slow


def test_every_bundled_game_and_house_rule_has_its_facts_and_a_picture():
    for carton in bundled_cartons("en"):
        counts = load(carton.name).player_counts
        assert carton.players == (counts[0], counts[-1]) and carton.age and carton.minutes
        for bundle in (carton.bundle, *(load(name).bundle for _, name in carton.game.variants)):
            assert len(list(fromstring(picture(bundle, "en")).iter())) > 8, bundle.name
