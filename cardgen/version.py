"""The version of cardgen."""

__version__ = "1.1.0"
