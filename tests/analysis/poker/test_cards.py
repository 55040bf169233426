import pytest

from analysis.poker.cards import CardError, from_mask, parse_cards, show_cards, to_mask


@pytest.mark.parametrize("text", ["AsTh3d4c", "as 10H, 3D,4c", "A♠ T♥ 3♦ 4♣", "A♠️10♥️3♦️4♣️"])
def test_cards_read_however_they_are_written(text):
    assert show_cards(parse_cards(text)) == "As Th 3d 4c"


@pytest.mark.parametrize(
    ("text", "named"), [("As1h", "'1h'"), ("AsKx", "'Kx'"), ("As2", "'2'"), ("As as", "As appears")]
)
def test_a_bad_card_is_named(text, named):
    with pytest.raises(CardError, match=named):
        parse_cards(text)


def test_masks_hold_the_same_cards():
    assert from_mask(to_mask(parse_cards("As 2c 7h"))) == parse_cards("2c 7h As")
