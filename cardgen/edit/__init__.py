"""Changes one value in a game's own files, and leaves every other byte alone."""
