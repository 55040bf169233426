import pytest

from analysis.errors import StandpatError
from analysis.odds.coach_chart import read_chart
from analysis.poker.cards import parse_cards


@pytest.mark.parametrize(
    ("text", "opened", "folded"),
    [
        (
            "game: badugi\nUTG: A2 # offsuit\nbutton: utg; pat J+",
            "As2hKhKd 8s9hTdJc",
            "As2sKsQs 8s9hTdQc",
        ),
        (
            "game: badugi\nearly: A2\nhijack: early\nbutton: hijack\nearly: 34",
            "As2hKhKd 3s4hKhKd",
            "5s6hKhKd",
        ),
        ("game: 27td\nbutton: 237, one card to an 8", "2s3s7sKsKd 3s4h6d8cKs", "2s3s8sKsKd"),
    ],
)
def test_a_chart_opens_the_hands_that_have_its_holds(text, opened, folded):
    chart = read_chart(text, "mine.txt")
    assert chart.opens("button", [*map(parse_cards, opened.split())]).all()
    assert not chart.opens("button", [*map(parse_cards, folded.split())]).any()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("\nearly: A2", "line 2: Name the game first"),
        ("game: holdem", "line 1: There is no game"),
        ("game: badugi\n\ndealer: A2", "line 3: 'dealer' is not a seat"),
        ("game: badugi\nearly A2", "line 2: 'early A2' has no colon"),
        ("game: badugi\nearly: A2, As3h", "line 2: 'As3h' is neither"),
        ("game: badugi\nearly: AA", "line 2: 'AA' is neither"),
        ("game: 27td\nearly: pat 6", "line 2: No hand is a 6 low"),
        ("game: badugi\nearly: button", "line 2: 'button' has no hands yet"),
        ("game: badugi", "has no hands"),
        ("game: badugi\nearly: A2\nbutton:", "line 3: 'button' has no hands after its colon"),
        ("game: badugi\nbutton: , # later", "line 2: 'button' has no hands after its colon"),
        ("game: badugi\nbutton: button", "line 2: 'button' takes in itself"),
        ("game: badugi\nearly: A2, UTG", "line 2: 'early' takes in itself"),
        (
            "game: badugi\nearly: A2\nhijack: early\nbutton: hijack\nearly: button",
            "line 5: 'early' takes in 'button', which takes in 'early'",
        ),
    ],
)
def test_a_fault_in_a_chart_is_reported_with_its_line(text, fault):
    with pytest.raises(StandpatError, match=f"mine.txt,? {fault}"):
        read_chart(text, "mine.txt")
