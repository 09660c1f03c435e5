"""Joins the stages into the jobs that users ask for. Start reading at `build.py`."""
