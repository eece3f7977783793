"""Follows live sessions, keeps their working memory, and decides when to speak."""
