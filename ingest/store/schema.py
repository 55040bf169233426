"""The database's tables, macros and views.

A new database is made from these. An older one is brought to the same tables by `migrations.py`,
and a test holds the two together, so a new column goes at the end of its table. The views are the
public contract. The `stored_` tables behind them hold money in hundredths, and may change.
"""

TABLES = """
CREATE TABLE standpat_format (
    version INTEGER NOT NULL, simulated BOOLEAN NOT NULL, last_text_id BIGINT
);
CREATE TABLE stored_settings (name VARCHAR NOT NULL, value VARCHAR NOT NULL);

-- Hands

CREATE TABLE stored_hands (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, game VARCHAR NOT NULL,
    betting VARCHAR NOT NULL, played_at TIMESTAMP NOT NULL, currency VARCHAR NOT NULL,
    tournament VARCHAR, table_name VARCHAR NOT NULL, players TINYINT NOT NULL,
    big_blind BIGINT NOT NULL, big_bet BIGINT, pot BIGINT NOT NULL, rake BIGINT NOT NULL,
    reached_draw BOOLEAN NOT NULL, showdown BOOLEAN NOT NULL, dispute VARCHAR, buy_in VARCHAR,
    PRIMARY KEY (room, hand_no)
);
-- One row for each hero who has the hand. `hero` is null for a hand that was only watched.
CREATE TABLE stored_texts (
    id BIGINT NOT NULL, room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR,
    file VARCHAR NOT NULL, line BIGINT NOT NULL, text VARCHAR NOT NULL USING COMPRESSION zstd,
    length INTEGER
);
CREATE TABLE stored_results (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, player VARCHAR NOT NULL,
    seat TINYINT NOT NULL, net BIGINT NOT NULL, vpip BOOLEAN NOT NULL, shown VARCHAR,
    stack BIGINT, bounty BIGINT
);
CREATE TABLE stored_draws (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, player VARCHAR NOT NULL,
    draw TINYINT NOT NULL, cards_drawn TINYINT NOT NULL
);
-- What reports need of each hero's hand, so that they join by `text_id` alone. `bet` is the big
-- bet in limit, and the big blind otherwise. `shows_others` is whether the text has another
-- player's cards too, as one in PHH may. `stack` and `table_chips` are the hero's and everyone's
-- chips before the hand. `notices` are its lines of finishes, bounties and rebuys.
CREATE TABLE stored_plays (
    text_id BIGINT NOT NULL, room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL,
    hero VARCHAR NOT NULL, game VARCHAR NOT NULL, played_at TIMESTAMP NOT NULL,
    currency VARCHAR NOT NULL, stakes VARCHAR NOT NULL, in_tournament BOOLEAN NOT NULL,
    players TINYINT NOT NULL, in_limit BOOLEAN NOT NULL, bet BIGINT NOT NULL,
    pot BIGINT NOT NULL, showdown BOOLEAN NOT NULL, net BIGINT NOT NULL, vpip BOOLEAN NOT NULL,
    betting VARCHAR, shows_others BOOLEAN, tournament VARCHAR, stack BIGINT, table_chips BIGINT,
    notices VARCHAR
);
-- Hands of games that are not reviewed, and tournaments' summaries. Each has a row for every file
-- that has it. `net` is null if it is not known.
CREATE TABLE stored_other_hands (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL, game VARCHAR,
    betting VARCHAR, played_at TIMESTAMP NOT NULL, currency VARCHAR NOT NULL, tournament VARCHAR,
    buy_in VARCHAR, stakes VARCHAR, players TINYINT, big_blind BIGINT, big_bet BIGINT, stack BIGINT,
    table_chips BIGINT, net BIGINT, notices VARCHAR, source VARCHAR NOT NULL, file VARCHAR NOT NULL
);
CREATE TABLE stored_summaries (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL,
    tournament VARCHAR NOT NULL, played_at TIMESTAMP NOT NULL, buy_in VARCHAR, entrants BIGINT,
    is_own BOOLEAN NOT NULL, place BIGINT NOT NULL, prize VARCHAR, won BIGINT, won_in VARCHAR,
    prizes BIGINT[], prize_currency VARCHAR NOT NULL, entries BIGINT NOT NULL,
    rebuys BIGINT NOT NULL, bounties BIGINT NOT NULL, has_bounties BOOLEAN NOT NULL,
    source VARCHAR NOT NULL, file VARCHAR NOT NULL
);
-- Hands from files whose other games an earlier release skipped, until those are read again.
CREATE TABLE stored_partial (text_id BIGINT NOT NULL);

-- Files. A `source` is a file on disk, which may be an archive of many files.

CREATE TABLE stored_folders (folder VARCHAR NOT NULL, student VARCHAR);
-- A source that was read to its end. `stamp` has the reader and the file's size and time, and
-- `account` has what it held, as JSON.
CREATE TABLE stored_sources (
    source VARCHAR NOT NULL, stamp VARCHAR NOT NULL, account VARCHAR NOT NULL,
    removed BOOLEAN NOT NULL
);
-- The other files that have a hero's text of a hand, which therefore outlives the first.
CREATE TABLE stored_copies (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR,
    file VARCHAR NOT NULL, line BIGINT NOT NULL
);
-- Texts that the user removed. An import with no path leaves them out, whichever file has them.
CREATE TABLE stored_removed (room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR);
-- `refused_at` is in nanoseconds. `hand_no` is given where the text is not kept.
CREATE TABLE stored_rejects (
    file VARCHAR NOT NULL, line BIGINT NOT NULL, reason VARCHAR NOT NULL, source VARCHAR,
    text VARCHAR, first_line BIGINT, reader VARCHAR, refused_at BIGINT, student VARCHAR,
    hand_no VARCHAR
);
-- Rejects that a student or their coach no longer wants listed. An upgrade still retries them.
CREATE TABLE stored_dismissed (
    file VARCHAR NOT NULL, line BIGINT NOT NULL, reason VARCHAR NOT NULL,
    by_student BOOLEAN DEFAULT false
);

-- Reviews

-- A review is made again when it is `stale`, or when its engine, rake, prizes or reads change.
-- `reads_stamp` is the sum of the stamps of the styles in `read_seats`. `lost` is the sum of the
-- hand's charges. `repriced_at` is when it took the place of a review that said something else.
CREATE TABLE stored_reviews (
    text_id BIGINT NOT NULL, engine VARCHAR NOT NULL, rake_rate DOUBLE NOT NULL,
    rake_cap BIGINT NOT NULL, reason VARCHAR, reads_stamp VARCHAR, position VARCHAR,
    deal_luck DOUBLE, draw_luck DOUBLE, all_in_luck DOUBLE, dealt VARCHAR, start_group VARCHAR,
    draws VARCHAR, lost DOUBLE, worst_step SMALLINT, worst_loss DOUBLE, worst_verdict VARCHAR,
    repriced_at TIMESTAMP, luck_error DOUBLE, read_seats TINYINT[], prizes BIGINT[],
    prize_currency VARCHAR, stale BOOLEAN DEFAULT false
);
-- The columns are the fields of `Decision`. `turn` counts the hero's decisions in the hand from 1:
-- what users write refers to it, since a `step` can change with the reader. `engine_verdict` is
-- set where a coach's ruling stands in `verdict`.
CREATE TABLE stored_decisions (
    text_id BIGINT NOT NULL, step SMALLINT NOT NULL, street TINYINT NOT NULL,
    kind VARCHAR NOT NULL, cards VARCHAR, pot DOUBLE, to_call DOUBLE, action VARCHAR NOT NULL,
    best_action VARCHAR, loss DOUBLE, error DOUBLE, verdict VARCHAR NOT NULL, leak VARCHAR,
    reason VARCHAR, explanation VARCHAR USING COMPRESSION zstd, snow BOOLEAN NOT NULL,
    turn SMALLINT, equity DOUBLE, cards_needed TINYINT, cards_drawn TINYINT, usual_draw TINYINT,
    engine_verdict VARCHAR, method VARCHAR, pattern VARCHAR, reasons VARCHAR[], off_chart BOOLEAN,
    sure BOOLEAN, read_from VARCHAR, tip VARCHAR, valued_in VARCHAR, prize_loss DOUBLE,
    holding VARCHAR, faced VARCHAR, their_draw TINYINT, raiser VARCHAR, usual_move VARCHAR,
    share_below DECIMAL(4, 3), share_above DECIMAL(4, 3)
);
CREATE TABLE stored_options (
    text_id BIGINT NOT NULL, step SMALLINT NOT NULL, action VARCHAR NOT NULL,
    baseline_share DECIMAL(3, 2) NOT NULL, gain DECIMAL(9, 3) NOT NULL,
    error DECIMAL(9, 3) NOT NULL, sound_gain DECIMAL(9, 3), sound_error DECIMAL(9, 3),
    read_gain DECIMAL(9, 3), read_error DECIMAL(9, 3)
);
-- `excused` holds the cost where a coach's ruling has set `cost` to 0.
CREATE TABLE stored_charges (
    text_id BIGINT NOT NULL, step SMALLINT NOT NULL, leak VARCHAR NOT NULL,
    took BOOLEAN NOT NULL, cost DOUBLE NOT NULL, pattern VARCHAR, excused DOUBLE, rule VARCHAR
);
CREATE TABLE stored_counts (
    text_id BIGINT NOT NULL, statistic VARCHAR NOT NULL, street TINYINT NOT NULL,
    did TINYINT NOT NULL, chances TINYINT NOT NULL,
    baseline_did DECIMAL(4, 3) NOT NULL, baseline_chances DECIMAL(4, 3) NOT NULL
);
-- A style that was fitted when `hands_met` hands had been played with that opponent or, where the
-- opponent is '', with anyone. `sample` names the engine and the hands behind the fit. `style` and
-- `shares` are JSON, and `stamp` is a checksum.
CREATE TABLE stored_styles (
    hero VARCHAR NOT NULL, game VARCHAR NOT NULL, currency VARCHAR NOT NULL,
    sample VARCHAR NOT NULL, hands BIGINT NOT NULL, style VARCHAR NOT NULL,
    shares VARCHAR NOT NULL, room VARCHAR, opponent VARCHAR, hands_met BIGINT, stamp BIGINT
);

-- What users write. None of it can be made again.

CREATE TABLE stored_set_reads (
    hero VARCHAR NOT NULL, room VARCHAR NOT NULL, opponent VARCHAR NOT NULL, read VARCHAR NOT NULL
);
-- For one tournament or, with none, for all of those `stakes` and `all_chips`.
CREATE TABLE stored_prizes (
    room VARCHAR NOT NULL, hero VARCHAR NOT NULL, tournament VARCHAR, stakes VARCHAR,
    all_chips BIGINT, entrants BIGINT, prizes BIGINT[], currency VARCHAR
);
-- A student's `id` outlasts a change of name, and names their folder of uploads.
CREATE TABLE stored_students (student VARCHAR NOT NULL, id VARCHAR);
CREATE TABLE stored_screen_names (
    room VARCHAR NOT NULL, hero VARCHAR NOT NULL, student VARCHAR NOT NULL
);
-- On one decision or, with a `turn` of 0, on the hand. `ticked` takes a hand off the audit's queue.
CREATE TABLE stored_notes (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL, turn SMALLINT NOT NULL,
    note VARCHAR NOT NULL, tags VARCHAR[] NOT NULL, ruling VARCHAR, ticked BOOLEAN NOT NULL,
    written_at TIMESTAMP NOT NULL
);
-- Hands count from `starts_at` and practice from `practice_from`, so no viewer's zone moves them.
-- `spots` is the number of practice spots set. `lesson` narrows the leak to one lesson.
CREATE TABLE stored_homework (
    student VARCHAR NOT NULL, leak VARCHAR NOT NULL, since DATE NOT NULL, spots INTEGER,
    starts_at TIMESTAMP, practice_from TIMESTAMP, lesson VARCHAR
);
CREATE TABLE stored_charts (game VARCHAR NOT NULL, file VARCHAR NOT NULL, text VARCHAR NOT NULL);
CREATE TABLE stored_answers (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL, turn SMALLINT NOT NULL,
    answered_at TIMESTAMP NOT NULL, answer VARCHAR NOT NULL, correct BOOLEAN NOT NULL
);
-- A decision in a practice hand: a student's, a screen name's or, with neither, the user's own.
-- `focus` is the leak that the spot was chosen for, and `chances` are those that could have shown.
-- The columns from `players` on are the fields of `PracticeSpot`.
CREATE TABLE stored_practice (
    student VARCHAR, hero VARCHAR, practised_at TIMESTAMP NOT NULL, game VARCHAR NOT NULL,
    focus VARCHAR, chances VARCHAR[] NOT NULL, round TINYINT NOT NULL, kind VARCHAR NOT NULL,
    cards VARCHAR NOT NULL, action VARCHAR NOT NULL, best_action VARCHAR NOT NULL,
    verdict VARCHAR NOT NULL, leak VARCHAR, loss DOUBLE NOT NULL, betting VARCHAR,
    players TINYINT, seat VARCHAR, stacks VARCHAR, line VARCHAR, story VARCHAR, dead VARCHAR,
    prizes VARCHAR, board VARCHAR
);

-- A coach's server

CREATE TABLE stored_invitations (
    address VARCHAR NOT NULL, student VARCHAR NOT NULL, invited_at TIMESTAMP NOT NULL
);
-- Addresses that a student once had, so that a namesake is not given their data unasked.
CREATE TABLE stored_withdrawn (
    address VARCHAR NOT NULL, student VARCHAR NOT NULL, invited_at TIMESTAMP NOT NULL
);
-- The one account that may use an address. `code` is a digest of its issuer and subject.
-- `approved` means that a coach has let it in, so its provider need not verify the address.
CREATE TABLE stored_accounts (
    address VARCHAR NOT NULL, code VARCHAR NOT NULL, approved BOOLEAN NOT NULL,
    bound_at TIMESTAMP NOT NULL
);
-- The coaches' addresses when the server last started, so that commands know them too.
CREATE TABLE stored_coaches (address VARCHAR NOT NULL);
-- A removed student's id, name, screen names and first hands, as digests, to find them in a backup.
CREATE TABLE stored_deletions (
    id VARCHAR NOT NULL, name VARCHAR NOT NULL, screen_names VARCHAR[] NOT NULL,
    first_hands VARCHAR[] NOT NULL, deleted_at TIMESTAMP NOT NULL
);
-- A question stays its student's, even if the screen name is moved to another. `seen_at` is when
-- the student first saw the present reply.
CREATE TABLE stored_questions (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL, turn SMALLINT NOT NULL,
    question VARCHAR NOT NULL, asked_at TIMESTAMP NOT NULL, reply VARCHAR, replied_at TIMESTAMP,
    student VARCHAR NOT NULL, seen_at TIMESTAMP
);
-- When a coach last saw the roster, and when the visit before that one ended. Each comes with
-- the latest text's id at the time.
CREATE TABLE stored_visits (
    address VARCHAR NOT NULL, seen_at TIMESTAMP NOT NULL, seen_text_id BIGINT NOT NULL,
    since TIMESTAMP, since_text_id BIGINT NOT NULL
);
"""

MACROS = """
CREATE OR REPLACE MACRO money(hundredths) AS (hundredths::DECIMAL(18, 0) * 0.01)::DECIMAL(18, 2);
CREATE OR REPLACE MACRO short_money(hundredths) AS
    regexp_replace(money(hundredths)::VARCHAR, '[.]00$', '');
CREATE OR REPLACE MACRO stakes_of(betting, currency, tournament, buy_in, big_blind, big_bet) AS CASE
    WHEN tournament IS NOT NULL THEN coalesce(buy_in || ' tournament', 'tournament')
    WHEN big_bet IS NULL THEN short_money(big_blind) || ' ' || currency || ' ' || betting
    ELSE short_money(big_blind) || '/' || short_money(big_bet) || ' ' || currency
END;
CREATE OR REPLACE MACRO unit_of(in_limit) AS
    CASE WHEN in_limit THEN 'big bets' ELSE 'big blinds' END;
"""

# The query of each public view, by its name.
VIEWS = {
    "hands": """
        SELECT room, hand_no, game, played_at, money(pot) AS pot, money(rake) AS rake, currency,
            betting, money(big_blind) AS big_blind, money(big_bet) AS big_bet, tournament,
            table_name, players, dispute, buy_in
        FROM stored_hands
    """,
    "results": """
        SELECT room, hand_no, player, money(net) AS net, vpip, currency, seat, shown,
            money(stack) AS stack, money(bounty) AS bounty
        FROM stored_results JOIN stored_hands USING (room, hand_no)
    """,
    "draws": "SELECT room, hand_no, player, draw, cards_drawn FROM stored_draws",
    "showdowns": """
        SELECT room, hand_no, dispute IS NULL AS agrees, dispute FROM stored_hands WHERE showdown
    """,
    "decisions": """
        SELECT room, hand_no, hero AS player, street AS round, kind, action, best_action, loss,
            error, verdict, CASE WHEN verdict NOT IN ('good', 'close') THEN leak END AS leak, step,
            cards, d.pot, to_call, reason, explanation, snow, turn, equity, engine_verdict, method,
            pattern, reasons, off_chart, sure, read_from, tip, unit_of(in_limit) AS unit, valued_in,
            prize_loss
        FROM stored_decisions d JOIN stored_plays USING (text_id)
    """,
    "options": """
        SELECT room, hand_no, hero AS player, stored_options.* EXCLUDE (text_id),
            unit_of(in_limit) AS unit
        FROM stored_options JOIN stored_plays USING (text_id)
    """,
    "charges": """
        SELECT room, hand_no, hero AS player, step, leak, took, cost, pattern,
            unit_of(in_limit) AS unit
        FROM stored_charges JOIN stored_plays USING (text_id)
    """,
    "luck": """
        SELECT room, hand_no, hero AS player, deal_luck AS deal, draw_luck AS draws,
            all_in_luck AS all_in, unit_of(in_limit) AS unit
        FROM stored_reviews JOIN stored_plays USING (text_id)
        WHERE reason IS NULL AND deal_luck IS NOT NULL
    """,
    "histories": "SELECT room, hand_no, hero AS player, file, line, text FROM stored_texts",
    "rejects": "SELECT file, line, reason FROM stored_rejects",
    "students": """
        SELECT student, room, hero AS player
        FROM stored_students LEFT JOIN stored_screen_names USING (student)
    """,
    "notes": """
        SELECT room, hand_no, hero AS player, nullif(turn, 0) AS turn, note, tags, ruling, ticked,
            written_at
        FROM stored_notes
    """,
    "homework": """
        SELECT student, leak, since, spots, starts_at, practice_from, lesson FROM stored_homework
    """,
    "drill_answers": """
        SELECT room, hand_no, hero AS player, turn, answered_at, answer, correct FROM stored_answers
    """,
    "practice": """
        SELECT student, hero AS player, practised_at, game, focus, chances, round, kind, cards,
            action, best_action, verdict, leak, loss, betting, unit_of(betting = 'limit') AS unit,
            players, seat, stacks, line, story, dead, prizes, board
        FROM stored_practice
    """,
    "set_reads": "SELECT room, hero AS player, opponent, read FROM stored_set_reads",
    "questions": "SELECT * RENAME (hero AS player) FROM stored_questions",
    "invitations": "FROM stored_invitations",
    "other_hands": """
        SELECT DISTINCT ON (room, hand_no, hero) room, hand_no, hero AS player, game, played_at,
            money(net) AS net, currency, betting, money(big_blind) AS big_blind,
            money(big_bet) AS big_bet, tournament, buy_in, players, money(stack) AS stack
        FROM stored_other_hands WHERE net IS NOT NULL
    """,
    "typed_prizes": """
        SELECT room, hero AS player, tournament, stakes, entrants,
            list_transform(prizes, lambda prize: money(prize)) AS prizes, currency
        FROM stored_prizes
    """,
}

# The `stored_` tables that a review fills, each keyed by `text_id`.
REVIEW_TABLES = ("reviews", "decisions", "options", "charges", "counts")
# The tables of what is kept from a file without its text.
UNREVIEWED_TABLES = ("other_hands", "summaries")
# The tables that name a student.
STUDENT_TABLES = (
    "homework",
    "practice",
    "folders",
    "invitations",
    "questions",
    "rejects",
    "withdrawn",
    "screen_names",
    "students",
)
