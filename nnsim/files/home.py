"""Where one user's things are kept."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Home:
    state: Path  # what the game keeps for itself
    documents: Path  # what people need to find: saved runs, pictures, levels and results
    former_state: Path | None = None  # where an earlier release kept that

    @classmethod
    def find(cls) -> "Home":
        if chosen := os.environ.get("NNSIM_HOME"):
            folder = Path(chosen).expanduser().absolute()
            return cls(folder, folder)
        # Only Windows has two such folders. The roaming one follows a pupil between computers.
        state = platformdirs.user_data_path("NNSim", appauthor=False, roaming=True)
        local = platformdirs.user_data_path("NNSim", appauthor=False)
        documents = platformdirs.user_documents_path() / "NNSim"
        return cls(state, documents, None if local == state else local)

    @property
    def log(self) -> Path:
        return self.state / "nnsim.log"

    @property
    def saved(self) -> Path:
        return self.documents / "saved"

    @property
    def levels(self) -> Path:
        return self.documents / "levels"

    @property
    def results(self) -> Path:
        return self.documents / "results"
