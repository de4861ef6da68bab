"""What Canvas, Moodle and plain folders call things. Nothing here changes a file."""
