"""Notes, homework, a coach's charts, and questions."""

from ingest.store.coaching import (
    homework,
    news,
    notes,
    opens,
    questions,
)
from ingest.workspace.calls import Topic, cached, change


class Coaching(Topic):
    list_notes = cached(notes.list_notes)
    annotate = change(notes.annotate)
    assign = change(homework.assign)
    cancel = change(homework.cancel)
    homework = cached(homework.homework)
    charts = cached(opens.charts)
    use_chart = change(opens.save_chart)
    forget_chart = change(opens.forget_chart)
    opens = cached(opens.opens)
    questions_of = cached(questions.questions)
    reply = change(questions.reply)
    news = cached(news.news)
