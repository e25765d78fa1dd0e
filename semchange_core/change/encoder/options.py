"""What the encoder can be asked."""

from dataclasses import dataclass
from pathlib import Path

from semchange_core.change.question import Options

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"


@dataclass(frozen=True)
class EncoderOptions(Options):
    method: str = "encoder"
    model: str = DEFAULT_MODEL  # a name on Hugging Face, or a folder

    @property
    def public_model(self) -> str:
        """A report is published, so it names a model's folder without the path to it."""
        return Path(self.model).name if Path(self.model).expanduser().is_dir() else self.model
