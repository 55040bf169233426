"""The limits on input, each well above real use. docs/histories.md lists them."""

# These three lengths are in characters.
LONGEST_LINE = 10_000
LONGEST_HAND = 100_000
# A tournament's summary lists every entrant.
LONGEST_SUMMARY = 10_000_000
# Twelve digits keep every sum of amounts inside a 64-bit column.
AMOUNT_DIGITS = 12
HAND_NUMBER_CHARACTERS = 40

DEEPEST_FOLDER = 100
# The number of archives that may be nested in each other.
DEEPEST_ARCHIVE = 3
# The unpacked totals of one archive, including any archives inside it.
ARCHIVE_BYTES = 4_000_000_000
ARCHIVE_FILES = 200_000
# The highest compression ratio. Real histories compress to about a tenth of their size.
TIGHTEST_PACKING = 500
# A mail is parsed in memory.
MAIL_BYTES = 50_000_000

# The upload limits for each person on a server. docs/server.md lists them.
UPLOAD_MEGABYTES = 50
MEGABYTES_AN_HOUR = 200
UPLOADS_AN_HOUR = 1_000
