from hypothesis import strategies as st

from cardgen.model.options import PrintOptions
from cardgen.model.outlines import Outline
from cardgen.model.sizes import CARD_SIZES, PAPERS, Size


def _sizes(named, least, most):
    side = st.integers(least * 10, most * 10).map(lambda tenths: tenths / 10)
    known = st.sampled_from(list(named.values()))
    return known | known.map(Size.turned) | st.builds(Size, side, side)


card_sizes = _sizes(CARD_SIZES, 25, 130)
outlines = st.builds(
    Outline.of,
    st.sampled_from(["rounded", "square", "circle", "hex", "hex_flat", "triangle", "standee", "divider"]),
    _sizes({"counter": Size(12.7, 12.7), "tile": Size(40, 40)}, 15, 60),
    st.sampled_from([None, None, 1.5]),
    st.sampled_from(["left", "centre", "right", "full"]),
)
print_options = st.builds(
    PrintOptions,
    paper=_sizes(PAPERS, 150, 450),
    margin=st.sampled_from([5.0, 0.0, 3.0, 6.7, 12.0]),
    bleed=st.sampled_from([None, None, 0.0, 0.5, 3.0, 3.175]),
    backs=st.sampled_from(["duplex", "fold", "separate", "none"]),
    flip=st.sampled_from(["long", "short"]),
    marks=st.sampled_from(["edge", "lines", "none"]),
    ink=st.sampled_from(["full", "low"]),
)
