"""What the measure of meaning can be asked."""

from dataclasses import dataclass
from pathlib import Path

from semchange_core.change.question import Options


@dataclass(frozen=True)
class EncoderOptions(Options):
    method: str = "encoder"
    model: str | None = None  # a plain encoder's name or folder, in place of the sense model

    @property
    def public_model(self) -> str | None:
        """A report is published, so it names a model's folder without the path to it."""
        is_folder = self.model and Path(self.model).expanduser().is_dir()
        return Path(str(self.model)).name if is_folder else self.model
