"""Turns cards into faces: pages of PDF that sheets, booklets and exports reuse.

In the main process, `render` conducts: `templates` fills each card's template, `cache` supplies the faces
that are known, `pool` sends the others to workers, and `overflow` retries text that did not fit.
In a worker, `layout` lays a batch out, `fit` chooses text sizes and `checks` inspects the result.
`messages` reports on them.
`types` holds what passes between the two.
"""
