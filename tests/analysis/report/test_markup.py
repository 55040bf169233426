from analysis.report.markup import with_cards


def test_text_around_cards_is_escaped():
    drawn = with_cards("<b> As 2h")
    assert drawn.startswith('&lt;b&gt; <span class="cards"><span class="card s">A')
    assert drawn.count('class="card ') == 2
