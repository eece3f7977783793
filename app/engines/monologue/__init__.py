"""Updates a session's working memory turn by turn, and applies the monologue's rules."""
