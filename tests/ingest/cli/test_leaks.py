from tests.running import standpat


def test_the_report_says_that_the_sample_is_small_and_lists_the_worst_hands(sample_database):
    report = standpat("leaks", "--db", sample_database.path).stdout
    assert "too small to tell" in report
    assert "priced in chips" in report
    assert "#900000000103  [3c 8d Jc Jd] after draw 2: call (mistake; best: fold)" in report
