"""The `calibrate` command."""

from typing import TYPE_CHECKING

from cardgen.cli.options import OUTPUT, Output, with_request
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import say, short_path
from cardgen.model.options import PrintOptions

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request


@with_request("paper", "flip", "back_offset", "size", "landscape", "bleed", "margin")
def calibrate(request: "Request", output: Output = OUTPUT) -> None:
    from cardgen.impose.calibration import write_calibration
    from cardgen.pipeline.atomic_output import staged

    run = CommandRun()
    with run.step(), staged(output) as stage:
        instructions = write_calibration(
            request.load.print_options(PrintOptions()), stage.new / "calibration.pdf"
        )
        say(f"Wrote {short_path(stage.publish(None)[0])}\n{instructions}")
    run.finish()
