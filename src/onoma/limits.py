"""The most that Onoma takes in. docs/reference.md states these for users."""

LONGEST_RECORD = 1_000_000  # characters in a line, a paragraph or a cell of a file
LONGEST_NAME = 500  # characters
MOST_SPELLINGS = 100
LARGEST_DOCUMENT = 400_000_000  # bytes, unpacked, of a file that has to be read whole
MOST_CELLS = 10_000_000  # in a sheet
LARGEST_REQUEST = 50_000_000  # bytes
