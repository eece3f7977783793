"""The sizes, in characters, that a page of a conversation may have."""

SMALLEST_PAGE = 2_000
USUAL_PAGE = 16_000
LARGEST_PAGE = 1_000_000
