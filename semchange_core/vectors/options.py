"""What the papers' methods can be asked."""

from dataclasses import dataclass

from semchange_core.change.question import Options, Words
from semchange_core.errors import SettingError, unknown_choice
from semchange_core.vectors.settings import PROTOCOLS

ANCHOR_METHODS = ("anchors", "diachronic-anchors")


@dataclass(frozen=True)
class VectorOptions(Options):
    method: str = "diachronic-anchors"
    k: str = "1%"  # anchors, as a count or a share
    protocol: str = "independent"
    dictionary: Words | None = None  # the vocabulary to align
    as_published: bool = False
    anchors: Words = ()  # the user's own, in place of the k chosen ones
    not_anchors: Words = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.protocol not in PROTOCOLS:
            raise unknown_choice("protocol", self.protocol, PROTOCOLS)
        if self.anchors and not self.has_anchors:
            raise SettingError(
                f"The method {self.method} uses no anchors. For yours, choose the method anchors."
            )
        if self.method == "continuous":
            if self.not_anchors:
                raise SettingError(
                    "The method continuous aligns nothing, so it has no anchors to bar."
                )
            object.__setattr__(self, "protocol", "continuous")

    @property
    def has_anchors(self) -> bool:
        return self.method in ANCHOR_METHODS

    @property
    def plain_methods(self) -> list[str]:
        """Those that choose no anchors and suit these vectors."""
        return ["procrustes", *["continuous"] * (self.protocol == "continuous")]
