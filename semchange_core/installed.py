"""Libraries that some computers lack."""

from importlib.util import find_spec

from semchange_core.errors import SettingError


def has_torch() -> bool:
    return find_spec("torch") is not None


def require_torch(what: str) -> None:
    if not has_torch():
        raise SettingError(
            f"{what} needs PyTorch, which is not installed; Intel Macs cannot have it. Use another "
            "computer, or one of the many methods here that work without it."
        )
