"""Terms that the user has named. A name then works wherever a term does."""

from dataclasses import dataclass, replace
from functools import lru_cache

from semchange_core.corpus.selection import ALL, Selection
from semchange_core.corpus.term_syntax import OR, STAR, WITHOUT
from semchange_core.corpus.terms import Term, find_term
from semchange_core.errors import SettingError, WordError, unknown_choice
from semchange_core.study.folder import StudyFolder
from semchange_core.study.kept import Kept

MAX_NAME = 60


@dataclass(frozen=True)
class Sets:
    """Visitors to a read-only dashboard can use them, since its links may name them."""

    folder: StudyFolder

    def read(self) -> dict[str, str]:
        """Each name with its term."""
        return {name: str(typed) for name, typed in Kept(self.folder, "sets").read().items()}

    def keep(self, name: str, typed: str) -> None:
        """A set that has this name already is replaced."""
        name, members = (
            " ".join(name.split()),
            find_term(self.folder.corpus, self.spelled_out(typed)),
        )
        if not 0 < len(name) <= MAX_NAME or {OR, STAR} & set(name) or name.startswith(WITHOUT):
            raise SettingError(
                f"A set's name has 1 to {MAX_NAME} characters, no | or *, and no - at its start."
            )
        if not self.named(name) and self._occurs(name):
            raise SettingError(
                f"“{name}” occurs in the texts, and a set of that name would hide it. Choose "
                f"another, such as “{name} (set)”."
            )
        with Kept(self.folder, "sets").editing() as sets:
            sets[self.named(name) or name] = members.name

    def remove(self, name: str) -> None:
        if not (known := self.named(name)):
            raise unknown_choice("set", name, self.read())
        with Kept(self.folder, "sets").editing() as sets:
            sets.pop(known, None)

    def named(self, typed: str) -> str | None:
        """The name that was typed, in any letter case, if it is one."""
        return _among(self.read(), typed)

    def spelled_out(self, typed: str) -> str:
        """With its members in place of each set's name."""
        sets = self.read()
        return OR.join(sets.get(_among(sets, part) or "", part) for part in typed.split(OR))

    def term(self, typed: str, selection: Selection = ALL) -> Term:
        """A selection that chooses another language changes which of its uses are set aside."""
        corpus = self.folder.corpus.under(selection.where)
        term, name = find_term(corpus, self.spelled_out(typed)), self.named(typed)
        return _renamed(term, name) if name else term

    def _occurs(self, typed: str) -> bool:
        try:
            return bool(find_term(self.folder.corpus, typed))
        except WordError:
            return False


def _among(sets: dict[str, str], typed: str) -> str | None:
    plain = " ".join(typed.casefold().split())
    return next((name for name in sets if name.casefold() == plain), None)


@lru_cache(maxsize=16)
def _renamed(term: Term, name: str) -> Term:
    """The same object each time, since what is counted for a term is kept by its identity."""
    return replace(term, name=name, word_id=None)
