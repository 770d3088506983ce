"""What Surprise me and Drift open: a seed and then two pieces of random brushwork, by turns."""

from collections.abc import Iterator

from ..base.rng import Rng
from ..drawing.palettes import PALETTES
from . import link
from .load import seed_fragment
from .seeds import surprise
from .sketcher import random_brushwork


def surprises(rng: Rng) -> Iterator[str]:
    """Fragments. The brushwork goes through every palette before it takes one again."""
    while True:
        for index, palette in enumerate(sorted(PALETTES, key=lambda _: rng.bits())):
            if index % 2 == 0:
                yield seed_fragment(surprise(rng))
            yield link.encode(random_brushwork(surprise(rng), palette), link.LINK)
