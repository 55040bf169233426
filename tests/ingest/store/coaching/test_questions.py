from ingest.store.coaching.questions import ask, mark_seen, questions, reply


def test_a_question_that_awaits_its_reply_is_not_stored_twice(copy, chase):
    for text in ("Why?", "Why? ", "Why not?"):
        ask(copy, "Kim", chase, text)
    assert [each.question for each in questions(copy)] == ["Why not?", "Why?"]
    reply(copy, chase, questions(copy)[1].asked_at, "Because.")
    ask(copy, "Kim", chase, "Why?")
    assert len(questions(copy)) == 3


def test_a_reply_is_new_until_its_student_has_seen_those_very_words(copy, chase):
    def replied(text):
        reply(copy, chase, asked.asked_at, text)
        return questions(copy)

    def is_new():
        return questions(copy)[0].has_new_reply

    ask(copy, "Kim", chase, "Why?")
    [asked] = questions(copy)
    assert not is_new()
    first, second = replied("Because."), replied("Because of the pot.")
    mark_seen(copy, "Kim", first)
    mark_seen(copy, "Lee", second)
    assert is_new()
    mark_seen(copy, "Kim", second)
    replied("Because of the pot.")
    assert not is_new()
    replied("Because of the odds.")
    assert is_new()
