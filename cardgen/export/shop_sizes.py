"""The sizes that print shops cut, and the images that they ask for. All figures are second-hand."""

from typing import NamedTuple

from cardgen.impose.geometry import upright
from cardgen.model.outlines import Outline
from cardgen.model.sizes import MM_PER_INCH, Size

DPI = 300
# A shop's cut wanders further than half of this, so a card this near to its size can be ordered as it is.
_NEAR, _NEAR_SHARE = 1.0, 0.03


class Product(NamedTuple):
    """Something that a shop cuts. `pixels` is the size of the image that it takes, with the bleed."""

    name: str
    size: Size
    pixels: tuple[int, int]
    is_round: bool = False

    @property
    def area(self) -> Size:
        """How much of a face the image shows."""
        return Size(*(side / DPI * MM_PER_INCH for side in self.pixels))

    def difference(self, size: Size) -> float:
        return max(abs(own - other) for own, other in zip(self.size, upright(size), strict=True))


class Shop(NamedTuple):
    """A print shop. `bleed` is in pixels."""

    title: str
    folder: str
    bleed: float
    products: tuple[Product, ...]

    def product_for(self, outline: Outline) -> Product | None:
        """The nearest product of that shape, if one is near enough."""
        if outline.shape not in ("rectangle", "rounded", "square", "circle"):
            return None
        alike = (product for product in self.products if product.is_round == (outline.shape == "circle"))
        nearest = min(alike, key=lambda product: product.difference(outline.size), default=None)
        slack = min(_NEAR, _NEAR_SHARE * min(outline.size))
        return nearest if nearest and nearest.difference(outline.size) <= slack else None

    def custom_product(self, outline: Outline) -> Product:
        """A size that the shop does not list, with the shop's bleed round it."""
        size = upright(outline.size) if outline.shape == "rectangle" else outline.size
        shape = "" if outline.shape == "rectangle" else f"{outline.shape}-"
        width, height = (round(side / MM_PER_INCH * DPI + 2 * self.bleed) for side in size)
        return Product(f"{shape}{round(size.width, 1):g}x{round(size.height, 1):g}mm", size, (width, height))


def _inches(name: str, width: float, height: float, bleed: float, is_round: bool = False) -> Product:
    pixels = round(width * DPI + 2 * bleed), round(height * DPI + 2 * bleed)
    return Product(name, Size(width * MM_PER_INCH, height * MM_PER_INCH), pixels, is_round)


_COMMON = {"poker": (2.5, 3.5), "bridge": (2.25, 3.5), "tarot": (2.75, 4.75), "mini": (1.75, 2.5)}
_CRAFTER = {"jumbo": (3.5, 5.5), "euro_square": (2.75, 2.75), "business": (2.0, 3.5), "micro": (1.25, 1.75)}
_CHITS = {"small": 0.5, "medium": 0.75, "large": 1.0}

SHOPS = (
    Shop(
        "The Game Crafter",
        "the-game-crafter",
        37.5,
        (
            *(_inches(name, w, h, 37.5) for name, (w, h) in (_COMMON | _CRAFTER).items()),
            Product("us_game", Size(56, 87), (750, 1125)),
            *(_inches(f"{name}_square_chit", side, side, 37.5) for name, side in _CHITS.items()),
            *(_inches(f"{name}_circle_chit", side, side, 37.5, True) for name, side in _CHITS.items()),
        ),
    ),
    Shop(
        "MakePlayingCards",
        "makeplayingcards",
        36,
        (
            *(_inches(name, w, h, 36) for name, (w, h) in _COMMON.items()),
            Product("63x88mm", Size(63, 88), (816, 1110)),
        ),
    ),
)
