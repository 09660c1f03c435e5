"""The version of cardgen."""

__version__ = "1.0.0"
