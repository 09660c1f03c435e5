"""The review record: texts that must agree, and whether someone has read them together since they changed."""
