"""Self-contained web pages: no script, no network, and everyone's text stays text."""
