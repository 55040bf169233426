import pytest

from analysis.poker.cards import CardError
from analysis.poker.games import GAMES
from analysis.poker.typed_cards import read_cards


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["As2h", "3d a♠"], "As appears twice"),
        (["2x47"], "'2x'"),
        (["As 1h"], "'1h'"),
        (["777", "7c7"], "more than four cards of rank 7"),
    ],
)
def test_a_repeated_or_malformed_card_is_named(texts, message):
    with pytest.raises(CardError, match=message):
        read_cards(texts)


def test_cards_without_suits_make_a_badugi_and_no_flush_and_leave_named_cards_alone():
    first, second, named = read_cards(["A-2-3-4", "10 4 3 2 A", "Ac 2d"])
    assert GAMES["badugi"].ranking.describe(first) == "4-3-2-A badugi"
    assert GAMES["badugi"].ranking.describe(second) == "4-3-2-A badugi"
    assert len({*first, *second, *named}) == 11
