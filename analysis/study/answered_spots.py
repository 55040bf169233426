"""The spot of a practice answer: as it is stored, in words, and as the explorer opens it."""

from analysis.poker.games import GAMES, Betting
from analysis.poker.lines import YOU
from analysis.poker.replay import Replay, replay
from analysis.report.frames import frames_of, story_of
from analysis.report.wording import moment
from analysis.results.practice import PracticeAnswer, PracticeSpot
from analysis.study.spots import LineSpot, Opened, open_decision


def spot_to_store(seen: Replay) -> PracticeSpot:
    """Returns the spot to store, given a practice hand up to the user's turn."""
    frame = frames_of(seen, YOU)[-1]
    where = PracticeSpot(
        len(seen.hand.players), frame.seats[0].position, dead=frame.dead, board=frame.board or None
    )
    opened = open_decision(seen.hand, frame)
    if not opened or not opened.cards:
        return where
    # A line names each player by their seat. "You" would mislead the coach who reads it.
    line = opened.spot.walk()
    story = story_of(line.game.id, frames_of(replay(line.hand), str(line.to_act)))
    return where._replace(
        stacks=opened.spot.stacks,
        line=opened.spot.line,
        prizes=opened.spot.prizes or None,
        story="\n".join(f"{stage}: {' '.join(actions)}" for stage, actions in story),
    )


def describe_spot(answer: PracticeAnswer) -> list[str]:
    """The seat and the moment, and then each round and draw so far."""
    at, when = answer.spot, moment(answer.game, answer.round, answer.kind)
    if not at.seat or at.story is None:
        return [when.capitalize(), "The seat and the line were not recorded."]
    story = at.story.splitlines() or ["First to act."]
    board = [f"Board: {at.board}"] if at.board else []
    return [f"{at.seat.capitalize()}, {at.players} players, {when}", *story, *board]


def in_the_explorer(answer: PracticeAnswer) -> dict[str, str] | None:
    """The explorer's parameters, or None for an answer whose spot was not stored."""
    at = answer.spot
    if at.line is None or not at.players:
        return None
    spot = LineSpot(
        GAMES[answer.game], at.line, at.players, at.stacks or "", Betting(answer.betting)
    )
    return Opened(
        spot._replace(prizes=at.prizes or "", board=at.board or ""), answer.cards, at.dead or ""
    ).address()
