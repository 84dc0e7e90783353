"""A table as one viewer sees it, for a notebook to show as a picture or as text."""

from dataclasses import dataclass

from .narration import Narrator
from .picture import as_image, table_svg
from .sight import Sight
from .text import table_text


@dataclass(frozen=True)
class Scene:
    sight: Sight
    narrator: Narrator
    words: str = ""  # under the table; by default, what has just happened
    near: int = 0  # the seat at the bottom
    by_chance: bool = False  # the next run of the notebook would deal other cards

    @property
    def caption(self) -> str:
        return self.words or self.narrator.latest(self.sight.events)

    def text(self) -> str:
        return f"{table_text(self.sight, self.narrator)}\n{self.caption}"

    def svg(self) -> str:
        return table_svg(self.sight, self.narrator, self.near, self.caption, self.text())

    def bundle(self) -> dict[str, str]:
        """Every form of it, by media type."""
        svg, text = self.svg(), self.text()
        return {"text/plain": text, "image/svg+xml": svg, "text/html": as_image(svg, text)}
