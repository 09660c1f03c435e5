"""The engine that a game declares in its own files, with `state:` and `verbs:`."""
