"""The steps that bring a stored database to the format of `schema.py`, in order.

A released migration is never edited: a change is a new entry at the end. A new one changes only
tables. The views and macros are made again from `schema.py` after the last.
"""

_FIRST = """
CREATE TABLE standpat_format (version INTEGER NOT NULL, simulated BOOLEAN NOT NULL);
INSERT INTO standpat_format VALUES (0, false);

CREATE TABLE stored_hands (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, game VARCHAR NOT NULL,
    betting VARCHAR NOT NULL, played_at TIMESTAMP NOT NULL, currency VARCHAR NOT NULL,
    tournament VARCHAR, table_name VARCHAR NOT NULL, players TINYINT NOT NULL,
    big_blind BIGINT NOT NULL, big_bet BIGINT, pot BIGINT NOT NULL, rake BIGINT NOT NULL,
    reached_draw BOOLEAN NOT NULL, showdown BOOLEAN NOT NULL, dispute VARCHAR,
    PRIMARY KEY (room, hand_no)
);
-- One row for each hero who has the hand; `hero` is null for a hand that was only watched.
CREATE TABLE stored_texts (
    id BIGINT NOT NULL, room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR,
    file VARCHAR NOT NULL, line BIGINT NOT NULL, text VARCHAR NOT NULL USING COMPRESSION zstd
);
CREATE TABLE stored_results (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, player VARCHAR NOT NULL,
    seat TINYINT NOT NULL, net BIGINT NOT NULL, vpip BOOLEAN NOT NULL, shown VARCHAR
);
CREATE TABLE stored_draws (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, player VARCHAR NOT NULL,
    draw TINYINT NOT NULL, cards_drawn TINYINT NOT NULL
);
CREATE TABLE stored_rejects (file VARCHAR NOT NULL, line BIGINT NOT NULL, reason VARCHAR NOT NULL);
CREATE TABLE stored_reviews (
    text_id BIGINT NOT NULL, engine VARCHAR NOT NULL,
    rake_rate DOUBLE NOT NULL, rake_cap BIGINT NOT NULL, reason VARCHAR
);
CREATE TABLE stored_decisions (
    text_id BIGINT NOT NULL, step SMALLINT NOT NULL, street TINYINT NOT NULL,
    kind VARCHAR NOT NULL, cards VARCHAR, pot DOUBLE, to_call DOUBLE, action VARCHAR NOT NULL,
    best_action VARCHAR, loss DOUBLE, error DOUBLE, verdict VARCHAR NOT NULL, leak VARCHAR,
    reason VARCHAR, explanation VARCHAR USING COMPRESSION zstd, snow BOOLEAN NOT NULL
);
CREATE TABLE stored_options (
    text_id BIGINT NOT NULL, step SMALLINT NOT NULL, action VARCHAR NOT NULL,
    baseline_share DECIMAL(3, 2) NOT NULL, gain DECIMAL(9, 3) NOT NULL, error DECIMAL(9, 3) NOT NULL
);
CREATE TABLE stored_charges (
    text_id BIGINT NOT NULL, step SMALLINT NOT NULL, leak VARCHAR NOT NULL,
    took BOOLEAN NOT NULL, cost DOUBLE NOT NULL, pattern VARCHAR
);

CREATE MACRO money(hundredths) AS (hundredths::DECIMAL(18, 0) * 0.01)::DECIMAL(18, 2);

CREATE VIEW hands AS
SELECT room, hand_no, game, played_at, money(pot) AS pot, money(rake) AS rake, currency, betting,
    money(big_blind) AS big_blind, money(big_bet) AS big_bet, tournament, table_name, players,
    dispute
FROM stored_hands;

CREATE VIEW results AS
SELECT room, hand_no, player, money(net) AS net, vpip, currency, seat, shown
FROM stored_results JOIN stored_hands USING (room, hand_no);

CREATE VIEW draws AS SELECT room, hand_no, player, draw, cards_drawn FROM stored_draws;

CREATE VIEW showdowns AS
SELECT room, hand_no, dispute IS NULL AS agrees, dispute FROM stored_hands WHERE showdown;

CREATE VIEW decisions AS
SELECT room, hand_no, hero AS player, street AS round, kind, action, best_action, loss, error,
    verdict, leak, step, cards, pot, to_call, reason, explanation, snow
FROM stored_decisions JOIN stored_texts ON id = text_id;

CREATE VIEW histories AS SELECT room, hand_no, hero AS player, file, line, text FROM stored_texts;

CREATE VIEW rejects AS SELECT file, line, reason FROM stored_rejects;
"""

_FIELD_LUCK_AND_STATISTICS = """
ALTER TABLE stored_reviews ADD COLUMN field VARCHAR;
ALTER TABLE stored_reviews ADD COLUMN position VARCHAR;
ALTER TABLE stored_reviews ADD COLUMN deal_luck DOUBLE;
ALTER TABLE stored_reviews ADD COLUMN draw_luck DOUBLE;
ALTER TABLE stored_reviews ADD COLUMN all_in_luck DOUBLE;
-- `sample` names the engine and the hands behind the fit. `style` and `shares` are JSON.
CREATE TABLE stored_fields (
    hero VARCHAR NOT NULL, game VARCHAR NOT NULL, currency VARCHAR NOT NULL,
    sample VARCHAR NOT NULL, hands BIGINT NOT NULL, style VARCHAR NOT NULL, shares VARCHAR NOT NULL
);
CREATE TABLE stored_counts (
    text_id BIGINT NOT NULL, statistic VARCHAR NOT NULL, street TINYINT NOT NULL,
    did TINYINT NOT NULL, chances TINYINT NOT NULL,
    baseline_did DECIMAL(4, 3) NOT NULL, baseline_chances DECIMAL(4, 3) NOT NULL
);

CREATE VIEW luck AS
SELECT room, hand_no, hero AS player, deal_luck AS deal, draw_luck AS draws, all_in_luck AS all_in
FROM stored_reviews JOIN stored_texts ON id = text_id
WHERE reason IS NULL AND deal_luck IS NOT NULL;
"""

_FILES_AND_FOLDERS = """
ALTER TABLE standpat_format ADD COLUMN last_text_id BIGINT;
UPDATE standpat_format SET last_text_id = (SELECT coalesce(max(id), 0) FROM stored_texts);
ALTER TABLE stored_texts ADD COLUMN length INTEGER;
UPDATE stored_texts SET length = length(text);
ALTER TABLE stored_hands ADD COLUMN buy_in VARCHAR;
ALTER TABLE stored_results ADD COLUMN stack BIGINT;
ALTER TABLE stored_results ADD COLUMN bounty BIGINT;
-- A `source` is a file on disk, which may be an archive. `refused_at` is in nanoseconds.
ALTER TABLE stored_rejects ADD COLUMN source VARCHAR;
ALTER TABLE stored_rejects ADD COLUMN text VARCHAR;
ALTER TABLE stored_rejects ADD COLUMN first_line BIGINT;
ALTER TABLE stored_rejects ADD COLUMN reader VARCHAR;
ALTER TABLE stored_rejects ADD COLUMN refused_at BIGINT;
UPDATE stored_rejects SET source = file, refused_at = 0;
-- The other files that have a hero's text of a hand, which therefore outlives the first.
CREATE TABLE stored_copies (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR,
    file VARCHAR NOT NULL, line BIGINT NOT NULL
);
-- When a source was last read to its end: the reader, its size and time, and as JSON what it held.
CREATE TABLE stored_sources (
    source VARCHAR NOT NULL, stamp VARCHAR NOT NULL, account VARCHAR NOT NULL,
    removed BOOLEAN NOT NULL
);
-- Texts that the user removed. An import with no path leaves them out, whichever file has them.
CREATE TABLE stored_removed (room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR);
CREATE TABLE stored_folders (folder VARCHAR NOT NULL);

CREATE OR REPLACE VIEW hands AS
SELECT room, hand_no, game, played_at, money(pot) AS pot, money(rake) AS rake, currency, betting,
    money(big_blind) AS big_blind, money(big_bet) AS big_bet, tournament, table_name, players,
    dispute, buy_in
FROM stored_hands;

CREATE OR REPLACE VIEW results AS
SELECT room, hand_no, player, money(net) AS net, vpip, currency, seat, shown,
    money(stack) AS stack, money(bounty) AS bounty
FROM stored_results JOIN stored_hands USING (room, hand_no);
"""

_PLAYS_AND_DRILLS = """
CREATE MACRO short_money(hundredths) AS regexp_replace(money(hundredths)::VARCHAR, '[.]00$', '');
CREATE MACRO stakes_of(betting, currency, tournament, buy_in, big_blind, big_bet) AS CASE
    WHEN tournament IS NOT NULL THEN coalesce(buy_in || ' tournament', 'tournament')
    WHEN big_bet IS NULL THEN short_money(big_blind) || ' ' || currency || ' ' || betting
    ELSE short_money(big_blind) || '/' || short_money(big_bet) || ' ' || currency
END;
-- What reports need of each hero's hand, so that they join by `text_id` alone. `bet` is the big
-- bet in limit, and the big blind otherwise.
CREATE TABLE stored_plays (
    text_id BIGINT NOT NULL, room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL,
    hero VARCHAR NOT NULL, game VARCHAR NOT NULL, played_at TIMESTAMP NOT NULL,
    currency VARCHAR NOT NULL, stakes VARCHAR NOT NULL, in_tournament BOOLEAN NOT NULL,
    players TINYINT NOT NULL, in_limit BOOLEAN NOT NULL, bet BIGINT NOT NULL,
    pot BIGINT NOT NULL, showdown BOOLEAN NOT NULL, net BIGINT NOT NULL, vpip BOOLEAN NOT NULL
);
INSERT INTO stored_plays
SELECT id, room, hand_no, hero, game, played_at, currency,
    stakes_of(betting, currency, tournament, buy_in, big_blind, big_bet), tournament IS NOT NULL,
    players, big_bet IS NOT NULL, coalesce(big_bet, big_blind), pot, showdown, net, vpip
FROM stored_texts JOIN stored_hands USING (room, hand_no) JOIN stored_results USING (room, hand_no)
WHERE player = hero ORDER BY id;

ALTER TABLE stored_reviews ADD COLUMN dealt VARCHAR;
ALTER TABLE stored_reviews ADD COLUMN start_group VARCHAR;
ALTER TABLE stored_reviews ADD COLUMN draws VARCHAR;
-- The sum of the hand's charges, and the step, loss and verdict of its worst decision.
ALTER TABLE stored_reviews ADD COLUMN lost DOUBLE;
ALTER TABLE stored_reviews ADD COLUMN worst_step SMALLINT;
ALTER TABLE stored_reviews ADD COLUMN worst_loss DOUBLE;
ALTER TABLE stored_reviews ADD COLUMN worst_verdict VARCHAR;
UPDATE stored_reviews a SET lost = cost
FROM (SELECT text_id, sum(cost) AS cost FROM stored_charges GROUP BY text_id) b
WHERE a.text_id = b.text_id;
UPDATE stored_reviews a SET worst_step = step, worst_loss = loss, worst_verdict = verdict FROM (
    FROM stored_decisions QUALIFY row_number() OVER (
        PARTITION BY text_id ORDER BY leak IS NULL, loss DESC NULLS LAST, step DESC
    ) = 1
) b WHERE a.text_id = b.text_id;
-- `turn` counts the hero's decisions in the hand, from 1. What users write refers to it, since a
-- step can change with the reader.
ALTER TABLE stored_decisions ADD COLUMN turn SMALLINT;
ALTER TABLE stored_decisions ADD COLUMN equity DOUBLE;
ALTER TABLE stored_decisions ADD COLUMN cards_needed TINYINT;
ALTER TABLE stored_decisions ADD COLUMN cards_drawn TINYINT;
ALTER TABLE stored_decisions ADD COLUMN usual_draw TINYINT;
UPDATE stored_decisions a SET turn = place FROM (
    SELECT text_id, step, row_number() OVER (PARTITION BY text_id ORDER BY step) AS place
    FROM stored_decisions
) b WHERE a.text_id = b.text_id AND a.step = b.step;

CREATE TABLE stored_answers (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL, turn SMALLINT NOT NULL,
    answered_at TIMESTAMP NOT NULL, answer VARCHAR NOT NULL, correct BOOLEAN NOT NULL
);
"""

_COACHING = """
CREATE TABLE stored_students (student VARCHAR NOT NULL);
CREATE TABLE stored_screen_names (
    room VARCHAR NOT NULL, hero VARCHAR NOT NULL, student VARCHAR NOT NULL
);
ALTER TABLE stored_folders ADD COLUMN student VARCHAR;
-- Two people may have one screen name in two rooms. The next review fits the fields again.
DELETE FROM stored_fields;
ALTER TABLE stored_fields ADD COLUMN room VARCHAR;
-- On one decision or, with a `turn` of 0, on the hand. `ticked` takes a hand off the audit's queue.
CREATE TABLE stored_notes (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL, turn SMALLINT NOT NULL,
    note VARCHAR NOT NULL, tags VARCHAR[] NOT NULL, ruling VARCHAR, ticked BOOLEAN NOT NULL,
    written_at TIMESTAMP NOT NULL
);
CREATE TABLE stored_homework (student VARCHAR NOT NULL, leak VARCHAR NOT NULL, since DATE NOT NULL);
CREATE TABLE stored_charts (game VARCHAR NOT NULL, file VARCHAR NOT NULL, text VARCHAR NOT NULL);
-- Where a ruling stands in for them: the engine's own verdict, and the cost that it charged.
ALTER TABLE stored_decisions ADD COLUMN engine_verdict VARCHAR;
ALTER TABLE stored_charges ADD COLUMN excused DOUBLE;

CREATE OR REPLACE VIEW decisions AS
SELECT room, hand_no, hero AS player, street AS round, kind, action, best_action, loss, error,
    verdict, CASE WHEN verdict NOT IN ('good', 'close') THEN leak END AS leak, step, cards, pot,
    to_call, reason, explanation, snow, turn, equity, engine_verdict
FROM stored_decisions JOIN stored_texts ON id = text_id;

CREATE VIEW charges AS
SELECT room, hand_no, hero AS player, step, leak, took, cost, pattern
FROM stored_charges JOIN stored_plays USING (text_id);

CREATE VIEW students AS
SELECT student, room, hero AS player
FROM stored_students LEFT JOIN stored_screen_names USING (student);

CREATE VIEW notes AS
SELECT room, hand_no, hero AS player, nullif(turn, 0) AS turn, note, tags, ruling, ticked,
    written_at
FROM stored_notes;

CREATE VIEW homework AS SELECT student, leak, since FROM stored_homework;

CREATE VIEW drill_answers AS
SELECT room, hand_no, hero AS player, turn, answered_at, answer, correct FROM stored_answers;
"""

_SETTINGS_AND_NOTICES = """
CREATE TABLE stored_settings (name VARCHAR NOT NULL, value VARCHAR NOT NULL);

-- Rejects that the user no longer wants listed. They stay stored, so that an upgrade retries them.
CREATE TABLE stored_dismissed (
    file VARCHAR NOT NULL, line BIGINT NOT NULL, reason VARCHAR NOT NULL
);

-- When the review took the place of an earlier one. Null for a hand's first review.
ALTER TABLE stored_reviews ADD COLUMN repriced_at TIMESTAMP;
-- Half the width of a 95% interval around the hand's luck, which is sampled.
ALTER TABLE stored_reviews ADD COLUMN luck_error DOUBLE;

-- A hero's finish in a hand that was skipped, once for each file that has it. The hand's text is
-- not kept, so a rebuild leaves these rows as they are.
CREATE TABLE stored_finishes (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL,
    tournament VARCHAR NOT NULL, played_at TIMESTAMP NOT NULL, place BIGINT, prize VARCHAR,
    source VARCHAR NOT NULL, file VARCHAR NOT NULL
);
"""

_METHODS = """
ALTER TABLE stored_decisions ADD COLUMN method VARCHAR;

CREATE OR REPLACE VIEW decisions AS
SELECT room, hand_no, hero AS player, street AS round, kind, action, best_action, loss, error,
    verdict, CASE WHEN verdict NOT IN ('good', 'close') THEN leak END AS leak, step, cards, pot,
    to_call, reason, explanation, snow, turn, equity, engine_verdict, method
FROM stored_decisions JOIN stored_texts ON id = text_id;
"""

_READS = """
-- A row is now a style that was fitted when `rung` hands had been played with that opponent, or
-- with '' with anyone. `stamp` is a checksum. An older row has no opponent, and is not read.
ALTER TABLE stored_fields ADD COLUMN opponent VARCHAR;
ALTER TABLE stored_fields ADD COLUMN rung BIGINT;
ALTER TABLE stored_fields ADD COLUMN stamp BIGINT;
CREATE TABLE stored_set_reads (
    hero VARCHAR NOT NULL, room VARCHAR NOT NULL, opponent VARCHAR NOT NULL, read VARCHAR NOT NULL
);
-- The seats whose reads the review depends on. `field` is the sum of their stamps.
ALTER TABLE stored_reviews ADD COLUMN read_seats TINYINT[];
ALTER TABLE stored_decisions ADD COLUMN pattern VARCHAR;
ALTER TABLE stored_decisions ADD COLUMN reasons VARCHAR[];
ALTER TABLE stored_decisions ADD COLUMN off_chart BOOLEAN;
ALTER TABLE stored_decisions ADD COLUMN sure BOOLEAN;
ALTER TABLE stored_decisions ADD COLUMN read_from VARCHAR;
ALTER TABLE stored_decisions ADD COLUMN tip VARCHAR;
ALTER TABLE stored_options ADD COLUMN sound_gain DECIMAL(9, 3);
ALTER TABLE stored_options ADD COLUMN sound_error DECIMAL(9, 3);
ALTER TABLE stored_options ADD COLUMN read_gain DECIMAL(9, 3);
ALTER TABLE stored_options ADD COLUMN read_error DECIMAL(9, 3);
ALTER TABLE stored_charges ADD COLUMN rule VARCHAR;

CREATE OR REPLACE VIEW decisions AS
SELECT room, hand_no, hero AS player, street AS round, kind, action, best_action, loss, error,
    verdict, CASE WHEN verdict NOT IN ('good', 'close') THEN leak END AS leak, step, cards, pot,
    to_call, reason, explanation, snow, turn, equity, engine_verdict, method, pattern, reasons,
    off_chart, sure, read_from, tip
FROM stored_decisions JOIN stored_texts ON id = text_id;

CREATE VIEW options AS
SELECT room, hand_no, hero AS player, stored_options.* EXCLUDE (text_id)
FROM stored_options JOIN stored_plays USING (text_id);

CREATE VIEW set_reads AS SELECT room, hero AS player, opponent, read FROM stored_set_reads;
"""

_PRACTICE = """
-- A decision in a practice hand: a student's, a screen name's or, with neither, the user's own.
-- `focus` is the leak that the spot was chosen for, and `chances` are those that could have shown.
CREATE TABLE stored_practice (
    student VARCHAR, hero VARCHAR, practised_at TIMESTAMP NOT NULL, game VARCHAR NOT NULL,
    focus VARCHAR, chances VARCHAR[] NOT NULL, round TINYINT NOT NULL, kind VARCHAR NOT NULL,
    cards VARCHAR NOT NULL, action VARCHAR NOT NULL, best_action VARCHAR NOT NULL,
    verdict VARCHAR NOT NULL, leak VARCHAR, loss DOUBLE NOT NULL
);
-- The number of practice spots that were set.
ALTER TABLE stored_homework ADD COLUMN spots INTEGER;

CREATE OR REPLACE VIEW homework AS SELECT student, leak, since, spots FROM stored_homework;

CREATE VIEW practice AS SELECT * RENAME (hero AS player) FROM stored_practice;
"""

_UNITS = """
ALTER TABLE stored_plays ADD COLUMN betting VARCHAR;
UPDATE stored_plays a SET betting = b.betting FROM stored_hands b
WHERE a.room = b.room AND a.hand_no = b.hand_no;
ALTER TABLE stored_practice ADD COLUMN betting VARCHAR;
UPDATE stored_practice SET betting = 'limit';

CREATE MACRO unit_of(in_limit) AS CASE WHEN in_limit THEN 'big bets' ELSE 'big blinds' END;

CREATE OR REPLACE VIEW decisions AS
SELECT room, hand_no, hero AS player, street AS round, kind, action, best_action, loss, error,
    verdict, CASE WHEN verdict NOT IN ('good', 'close') THEN leak END AS leak, step, cards, d.pot,
    to_call, reason, explanation, snow, turn, equity, engine_verdict, method, pattern, reasons,
    off_chart, sure, read_from, tip, unit_of(in_limit) AS unit
FROM stored_decisions d JOIN stored_plays USING (text_id);

CREATE OR REPLACE VIEW options AS
SELECT room, hand_no, hero AS player, stored_options.* EXCLUDE (text_id), unit_of(in_limit) AS unit
FROM stored_options JOIN stored_plays USING (text_id);

CREATE OR REPLACE VIEW charges AS
SELECT room, hand_no, hero AS player, step, leak, took, cost, pattern, unit_of(in_limit) AS unit
FROM stored_charges JOIN stored_plays USING (text_id);

CREATE OR REPLACE VIEW luck AS
SELECT room, hand_no, hero AS player, deal_luck AS deal, draw_luck AS draws, all_in_luck AS all_in,
    unit_of(in_limit) AS unit
FROM stored_reviews JOIN stored_plays USING (text_id)
WHERE reason IS NULL AND deal_luck IS NOT NULL;

CREATE OR REPLACE VIEW practice AS
SELECT * RENAME (hero AS player), unit_of(betting = 'limit') AS unit FROM stored_practice;
"""

_SERVING = """
-- It outlasts a change of name, and names the student's folder of uploads.
ALTER TABLE stored_students ADD COLUMN id VARCHAR;
UPDATE stored_students SET id = uuid();
-- Whether the hand's text has another player's cards too, as one in PHH may.
ALTER TABLE stored_plays ADD COLUMN shows_others BOOLEAN;
UPDATE stored_plays SET shows_others = text_id IN (
    SELECT id FROM stored_texts SEMI JOIN (
        SELECT room, hand_no, file, line FROM (
            SELECT room, hand_no, hero, file, line FROM stored_texts
            UNION SELECT room, hand_no, hero, file, line FROM stored_copies
        ) GROUP BY ALL HAVING count(hero) > 1
    ) USING (room, hand_no, file, line)
);
CREATE TABLE stored_invitations (
    address VARCHAR NOT NULL, student VARCHAR NOT NULL, invited_at TIMESTAMP NOT NULL
);
-- A question stays its student's, even if the screen name is moved to another.
CREATE TABLE stored_questions (
    room VARCHAR NOT NULL, hand_no VARCHAR NOT NULL, hero VARCHAR NOT NULL, turn SMALLINT NOT NULL,
    question VARCHAR NOT NULL, asked_at TIMESTAMP NOT NULL, reply VARCHAR, replied_at TIMESTAMP,
    student VARCHAR NOT NULL
);
-- When a coach last saw the roster, and when the visit before that one ended. Each comes with
-- the latest text's id at the time.
CREATE TABLE stored_visits (
    address VARCHAR NOT NULL, seen_at TIMESTAMP NOT NULL, seen_text_id BIGINT NOT NULL,
    since TIMESTAMP, since_text_id BIGINT NOT NULL
);

CREATE VIEW invitations AS FROM stored_invitations;

CREATE VIEW questions AS SELECT * RENAME (hero AS player) FROM stored_questions;
"""

_ACCOUNTS_AND_ANSWERS = """
-- The one account that may use an address. `code` is a digest of its issuer and subject.
-- `approved` means that a coach has let it in, so its provider need not verify the address.
CREATE TABLE stored_accounts (
    address VARCHAR NOT NULL, code VARCHAR NOT NULL, approved BOOLEAN NOT NULL,
    bound_at TIMESTAMP NOT NULL
);
-- Addresses that a student once had, so that a namesake is not given their data unasked.
CREATE TABLE stored_withdrawn (
    address VARCHAR NOT NULL, student VARCHAR NOT NULL, invited_at TIMESTAMP NOT NULL
);
-- The coaches' addresses when the server last started, so that commands know them too.
CREATE TABLE stored_coaches (address VARCHAR NOT NULL);
-- A removed student's id, name, screen names and first hands, as digests, to find them in a backup.
CREATE TABLE stored_deletions (
    id VARCHAR NOT NULL, name VARCHAR NOT NULL, screen_names VARCHAR[] NOT NULL,
    first_hands VARCHAR[] NOT NULL, deleted_at TIMESTAMP NOT NULL
);

-- The student that a refused hand was imported for, and its number where its text is not kept.
ALTER TABLE stored_rejects ADD COLUMN student VARCHAR;
ALTER TABLE stored_rejects ADD COLUMN hand_no VARCHAR;
-- A student and their coach each dismiss a refusal from their own list.
ALTER TABLE stored_dismissed ADD COLUMN by_student BOOLEAN DEFAULT false;

-- The spot of a practice decision, as the explorer takes it. `story` is the line in words, and
-- `dead` has the player's discards. Older rows have none of these.
ALTER TABLE stored_practice ADD COLUMN players TINYINT;
ALTER TABLE stored_practice ADD COLUMN seat VARCHAR;
ALTER TABLE stored_practice ADD COLUMN stacks VARCHAR;
ALTER TABLE stored_practice ADD COLUMN line VARCHAR;
ALTER TABLE stored_practice ADD COLUMN story VARCHAR;
ALTER TABLE stored_practice ADD COLUMN dead VARCHAR;
-- The moments from which hands and practice count, so that no viewer's zone can move them. Older
-- homework has no zone: its hands count from midnight in UTC, and its practice from the first
-- moment of that day in any zone, so that no student loses credit.
ALTER TABLE stored_homework ADD COLUMN starts_at TIMESTAMP;
ALTER TABLE stored_homework ADD COLUMN practice_from TIMESTAMP;
UPDATE stored_homework SET starts_at = greatest(since, DATE '0002-01-01'),
    practice_from = greatest(since, DATE '0002-01-01') - INTERVAL 14 HOUR;
-- When the student first saw the present reply.
ALTER TABLE stored_questions ADD COLUMN seen_at TIMESTAMP;
"""

_NETWORK_STYLES = """
-- The stored styles are of another engine, and the next review fits every one again. One that has
-- no opponent is of the first release, and is never read.
DELETE FROM stored_fields WHERE opponent IS NULL;
UPDATE stored_fields SET style = '[[], 0]';
"""

_THE_WHOLE_NIGHT = """
-- `stack` and `table_chips` are the hero's and everyone's, before the hand. `notices` are its lines
-- of finishes, bounties and rebuys.
ALTER TABLE stored_plays ADD COLUMN tournament VARCHAR;
ALTER TABLE stored_plays ADD COLUMN stack BIGINT;
ALTER TABLE stored_plays ADD COLUMN table_chips BIGINT;
ALTER TABLE stored_plays ADD COLUMN notices VARCHAR;
UPDATE stored_plays a SET tournament = b.tournament, stack = b.stack, table_chips = b.table_chips
FROM (
    SELECT room, hand_no, player, tournament, stack,
        sum(stack) OVER (PARTITION BY room, hand_no) AS table_chips
    FROM stored_results JOIN stored_hands USING (room, hand_no)
) b WHERE a.room = b.room AND a.hand_no = b.hand_no AND a.hero = b.player;
UPDATE stored_plays SET notices = nullif(array_to_string(list_filter(
    string_split(text, chr(10)),
    lambda line: NOT regexp_matches(line, '"|: ') AND regexp_matches(line,
        ' the tournament| wins an entry| wins a ''| for (eliminating|splitting) '
        || '| re-buys and receives | takes the add-on')
), chr(10)), '') FROM stored_texts WHERE id = text_id AND in_tournament;

-- These two have a row for each file that has it. A hand's `net` is null if it is not known.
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
INSERT INTO stored_other_hands BY NAME
SELECT * EXCLUDE (place, prize), 'chips' AS currency, hero || ' finished the tournament'
    || coalesce(' in ' || place || 'th place', '') || coalesce(' and received ' || prize, '')
    AS notices
FROM stored_finishes;
DROP TABLE stored_finishes;
-- Hands from files whose other games were skipped, until those files are read again.
CREATE TABLE stored_partial (text_id BIGINT NOT NULL);
INSERT INTO stored_partial SELECT id FROM stored_texts WHERE hero IS NOT NULL AND file IN (
    SELECT file FROM (SELECT DISTINCT file FROM stored_texts) JOIN (
        SELECT source FROM stored_sources
        WHERE len(list_filter(json_keys(account, 'skipped'), lambda kind: kind <> 'cancelled')) > 0
    ) ON starts_with(file, source)
);

-- What users typed: for one tournament or, with none, for all of those `stakes` and `all_chips`.
CREATE TABLE stored_prizes (
    room VARCHAR NOT NULL, hero VARCHAR NOT NULL, tournament VARCHAR, stakes VARCHAR,
    all_chips BIGINT, entrants BIGINT, prizes BIGINT[], currency VARCHAR
);
ALTER TABLE stored_reviews ADD COLUMN prizes BIGINT[];
ALTER TABLE stored_reviews ADD COLUMN prize_currency VARCHAR;
ALTER TABLE stored_decisions ADD COLUMN valued_in VARCHAR;
ALTER TABLE stored_decisions ADD COLUMN prize_loss DOUBLE;
UPDATE stored_decisions SET valued_in = 'chips' WHERE loss IS NOT NULL;
ALTER TABLE stored_practice ADD COLUMN prizes VARCHAR;
"""

_LESSONS = """
ALTER TABLE stored_decisions ADD COLUMN holding VARCHAR;
ALTER TABLE stored_decisions ADD COLUMN faced VARCHAR;
ALTER TABLE stored_decisions ADD COLUMN their_draw TINYINT;
ALTER TABLE stored_decisions ADD COLUMN raiser VARCHAR;
ALTER TABLE stored_decisions ADD COLUMN usual_move VARCHAR;
ALTER TABLE stored_decisions ADD COLUMN share_below DECIMAL(4, 3);
ALTER TABLE stored_decisions ADD COLUMN share_above DECIMAL(4, 3);
-- A lesson's id, where the homework is on that part of its leak.
ALTER TABLE stored_homework ADD COLUMN lesson VARCHAR;
"""

_BOARDS = """
ALTER TABLE stored_practice ADD COLUMN board VARCHAR;
"""

_STYLES_AND_STALE_REVIEWS = """
ALTER TABLE stored_fields RENAME COLUMN rung TO hands_met;
ALTER TABLE stored_fields RENAME TO stored_styles;
ALTER TABLE stored_reviews RENAME COLUMN field TO reads_stamp;
ALTER TABLE stored_reviews ADD COLUMN stale BOOLEAN DEFAULT false;
UPDATE stored_reviews SET stale = true WHERE reads_stamp IS NULL;
-- The first release did not say which faults were sure, and all of its faults counted as sure.
UPDATE stored_decisions
SET sure = coalesce(engine_verdict, verdict) IN ('inaccuracy', 'mistake', 'blunder')
WHERE sure IS NULL;
"""

MIGRATIONS = [
    _FIRST,
    _FIELD_LUCK_AND_STATISTICS,
    _FILES_AND_FOLDERS,
    _PLAYS_AND_DRILLS,
    _COACHING,
    _SETTINGS_AND_NOTICES,
    _METHODS,
    _READS,
    _PRACTICE,
    _UNITS,
    _SERVING,
    _ACCOUNTS_AND_ANSWERS,
    _NETWORK_STYLES,
    _THE_WHOLE_NIGHT,
    _LESSONS,
    _BOARDS,
    _STYLES_AND_STALE_REVIEWS,
]
FIRST_WITH_STUDENT_IDS = MIGRATIONS.index(_SERVING) + 1
FIRST_WITH_ACCOUNTS = MIGRATIONS.index(_ACCOUNTS_AND_ANSWERS) + 1
