"""SQL subqueries for hands of other games, tournaments' prizes, and each hand's stage."""

from analysis.results.tournaments import PrizeSource, Stage

# Each hand of another game once, with the columns of `stored_plays` that filters read. A row
# without a `net` is from a damaged text, or is a finish that an earlier release stored.
OTHER_HANDS = """(
    SELECT * EXCLUDE (source, file), NULL::BIGINT AS text_id, tournament NOT NULL AS in_tournament,
        big_bet NOT NULL AS in_limit, coalesce(big_bet, big_blind) AS bet
    FROM stored_other_hands
    QUALIFY row_number() OVER (PARTITION BY room, hand_no, hero ORDER BY net IS NULL) = 1
)"""
# One summary for each tournament. The room writes one for each entry, and a later one may list more
# prizes.
SUMMARIES = """(
    FROM stored_summaries QUALIFY row_number() OVER (
        PARTITION BY room, hero, tournament ORDER BY entries DESC, prizes IS NULL, place
    ) = 1
)"""

EVENT = "room, hero, tournament"
_OF_A_HAND = f"""
    text_id, {EVENT}, hand_no, game, stakes, played_at, players, in_limit, bet, stack, table_chips,
    net, notices
"""
# Every tournament hand. `places` lists the finishing places that the hand announces.
TOURNAMENT_HANDS = f"""(
    SELECT *, regexp_extract_all(notices, ' finished the tournament in ([0-9]{{1,9}})', 1)::BIGINT[]
        AS places
    FROM (
        SELECT {_OF_A_HAND} FROM stored_plays WHERE in_tournament
        UNION ALL SELECT {_OF_A_HAND} FROM {OTHER_HANDS} WHERE in_tournament
    )
)"""

# One row for each tournament. `all_chips` is the total in play, taken from a table known to seat
# all remaining players. Tournaments are alike if they have the same buy-in and `all_chips`.
TOURNAMENTS = f"""(
    WITH typed AS (FROM stored_prizes WHERE tournament NOT NULL),
    entered AS (
        SELECT hands.*, coalesce(typed.entrants, summary.entrants) AS entrants, place,
            arg_min(stack, hands.played_at) OVER (PARTITION BY {EVENT}) AS first_stack
        FROM {TOURNAMENT_HANDS} hands LEFT JOIN {SUMMARIES} summary USING ({EVENT})
        LEFT JOIN typed USING ({EVENT})
    ), played AS (
        SELECT {EVENT}, max(stakes) AS stakes, max(entrants) AS entrants,
            max(table_chips) FILTER (
                players IN (entrants, list_max(places)) OR table_chips = entrants * first_stack
                OR contains(notices, ' wins the tournament') OR stack + net = 0 AND place = players
            ) AS all_chips
        FROM entered GROUP BY ALL
    ), events AS (
        SELECT {EVENT}, stakes, coalesce(played.entrants, summary.entrants) AS entrants, all_chips,
            coalesce(has_bounties, false) OR regexp_matches(coalesce(stakes, ''), '[+].*[+]')
                AS has_bounties,
            prizes, prize_currency
        FROM played FULL JOIN {SUMMARIES} summary USING ({EVENT})
    )
    SELECT events.* EXCLUDE (prizes, prize_currency),
        coalesce(typed.prizes, events.prizes, alike.prizes) AS prizes,
        coalesce(
            typed.currency, if(events.prizes NOT NULL, prize_currency, NULL), alike.currency
        ) AS prize_currency,
        CASE WHEN typed.prizes NOT NULL THEN '{PrizeSource.TYPED}'
            WHEN events.prizes NOT NULL THEN '{PrizeSource.SUMMARY}'
            WHEN alike.prizes NOT NULL THEN '{PrizeSource.ALIKE}' END AS source
    FROM events LEFT JOIN typed USING ({EVENT}) LEFT JOIN stored_prizes alike
        ON alike.tournament IS NULL AND alike.room = events.room AND alike.hero = events.hero
            AND alike.stakes = events.stakes AND alike.all_chips = events.all_chips
)"""

# Each tournament hand with its stage. `is_whole` says that its table seats all remaining players,
# and otherwise `players_left` is an upper bound. `prizes` are for the places still open. They are
# null unless the table is whole and has no bounties, which ICM does not model.
STAGES = f"""(
    SELECT * REPLACE (
        CASE WHEN is_whole AND NOT has_bounties THEN prizes[:players] END AS prizes
    ), CASE WHEN players_left = 2 THEN '{Stage.HEADS_UP}'
        WHEN players_left <= len(prizes) THEN '{Stage.IN_THE_MONEY}'
        WHEN players_left = len(prizes) + 1 THEN '{Stage.BUBBLE}'
        WHEN is_whole THEN '{Stage.LAST_TABLE}' ELSE '{Stage.EARLY}' END AS stage
    FROM (
        SELECT hands.*, prizes, prize_currency, has_bounties,
            coalesce(players = entrants OR table_chips = all_chips, false) AS is_whole,
            CASE WHEN is_whole THEN players ELSE coalesce(
                list_max(places), min(list_min(places) - 1) OVER earlier, entrants
            ) END AS players_left
        FROM {TOURNAMENT_HANDS} hands JOIN {TOURNAMENTS} USING ({EVENT}) WHERE net NOT NULL
        WINDOW earlier AS (
            PARTITION BY {EVENT} ORDER BY played_at, hand_no
            ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        )
    )
)"""
