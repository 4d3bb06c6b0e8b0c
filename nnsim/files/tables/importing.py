"""A table on its way in: what has been chosen and corrected so far, and what that gives."""

from contextlib import suppress
from pathlib import Path

from nnsim.files.disk import read_bytes
from nnsim.files.problems import FileProblem
from nnsim.files.tables.cells import LARGEST
from nnsim.files.tables.choice import Choice, first_guess, settle
from nnsim.files.tables.columns import Column
from nnsim.files.tables.fitting import unfitness
from nnsim.files.tables.loading import Selection
from nnsim.files.tables.table import Layout, Table, TableFile
from nnsim.files.tables.values import OddCell
from nnsim.game.data import Data
from nnsim.game.settings import Settings
from nnsim.messages import NO_TEXT, Text


class TableImport:
    def __init__(self, file: TableFile, seed: int) -> None:
        self.file, self._seed = file, seed
        self.choice = Choice()
        self.table: Table | None = None
        self.selection: Selection | None = None
        self.problem = NO_TEXT
        self.by_fitness: list[Column] = []
        self.unanswered: list[OddCell] = []
        self._answers: dict[tuple[str, int, int], float | None] = {}  # by sheet, row and column
        self.lay_out(Layout())
        if self.table is None and not file.can_be_read_otherwise:
            file.table()  # no choice in a preview could help, so let it say why

    @classmethod
    def read(cls, path: Path) -> "TableImport":
        return cls(TableFile(path.name, read_bytes(path, LARGEST)), Settings.data_seed)

    @property
    def odd(self) -> list[OddCell]:
        return self.selection.odd if self.selection else []

    @property
    def answers(self) -> dict[tuple[int, str], float | None]:
        keys = ((cell.place, self._key(cell)) for cell in self.odd)
        return {place: self._answers[key] for place, key in keys if key in self._answers}

    @property
    def notes(self) -> list[Text]:
        return self.selection.notes if self.selection else []

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to ask, and nothing to point out."""
        return self._is_settled and self.data is not None and not (self.odd or self.notes)

    def put_away(self) -> None:
        """A large table's cells take far more memory than its file. `lay_out` brings them back."""
        self.file, self.table, self.selection, self.by_fitness = self.file.unread(), None, None, []

    def lay_out(self, layout: Layout) -> None:
        """The chosen columns stay chosen if they are still there."""
        self.layout, self._is_settled = layout, False
        self.table = self.selection = None
        try:
            self.table = self.file.table(layout)
            self._positions = {column.name: i for i, column in enumerate(self.table.columns)}
        except FileProblem as problem:
            self._fail(problem)
            return
        self.by_fitness = sorted(self.table.columns, key=unfitness)
        self.choose(self.choice)
        if not self.selection:
            guess = first_guess(self.table)
            with suppress(FileProblem):
                plain = settle(self.table, Choice())
                self._is_settled = len(guess.inputs) <= 2  # else there is more to choose from
                guess = plain if self._is_settled else guess
            self.choose(guess)

    def choose(self, choice: Choice) -> None:
        assert self.table
        self.choice, self.selection = choice, None
        try:
            self.selection = Selection(self.table, choice)
        except FileProblem as problem:
            self._fail(problem)
        else:
            self.answer({})

    def answer(self, values: dict[OddCell, float | None]) -> None:
        """None skips a cell's row."""
        assert self.selection
        self._answers |= {self._key(cell): value for cell, value in values.items()}
        answers = self.answers
        self.unanswered = self.selection.unanswered(answers)
        try:
            self.data: Data | None = self.selection.data(self._seed, answers)
            self.problem = NO_TEXT
        except FileProblem as problem:
            self._fail(problem)

    def _key(self, cell: OddCell) -> tuple[str, int, int]:
        assert self.table
        return self.table.layout.sheet, cell.row, self._positions.get(cell.column, -1)

    def _fail(self, problem: FileProblem) -> None:
        self.data = None
        self.unanswered = self.unanswered if self.selection else []
        self.problem = problem.text
