"""Players, students and their screen names."""

from ingest.store.coaching import (
    roster,
)
from ingest.workspace.calls import Topic, cached, change


class Roster(Topic):
    heroes = cached(roster.heroes)
    heroes_of_other_games = cached(roster.heroes_of_other_games)
    players = cached(roster.players)
    students = cached(roster.students)
    screen_names = cached(roster.screen_names)
    as_filed = cached(roster.as_filed)
    find_player = cached(roster.find_player)
    player_or_new = cached(roster.player_or_new)
    find_one_person = cached(roster.find_one_person)
    find_student = cached(roster.find_student)
    find_screen_names = cached(roster.find_screen_names)
    student_name = cached(roster.student_name)
    add_student = change(roster.add_student)
    rename_student = change(roster.rename_student)
    claim = change(roster.claim)
    give_screen_names = change(roster.give_screen_names)
