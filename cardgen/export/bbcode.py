"""Writes the rules and cards as a forum post."""

from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, counted
from cardgen.export.markdown import export_markdown
from cardgen.markup.convert import markdown_to_bbcode
from cardgen.model.edition import Edition
from cardgen.model.engine_results import EngineResults


def export_bbcode(
    edition: Edition, engine_results: EngineResults, folder: Path, report: Report, *, base_url: str
) -> None:
    """Writes post.bbcode, and beside it the pictures that it shows. They are to be put at `base_url`."""
    if not (written := export_markdown(edition, engine_results, folder, report)):
        return
    page, *pictures = written
    post = markdown_to_bbcode(
        page.read_text("utf-8"), lambda file: base_url and f"{base_url.rstrip('/')}/{file}"
    )
    page.unlink()
    (folder / "post.bbcode").write_text(post + "\n", "utf-8")
    if pictures and not base_url:
        message = (
            f"The post only describes its {counted(len(pictures), 'picture')}: a forum needs a web address."
        )
        hint = "Put the folder `pictures` on the web, and give the address above it with `--base-url`."
        report.warning(codes.UNPOSTED_PICTURE, message, None, hint)
