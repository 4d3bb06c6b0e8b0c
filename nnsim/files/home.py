"""Where one user's things are kept."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Home:
    state: Path  # what the game keeps for itself
    documents: Path  # what people need to find: saved runs, pictures, levels and results

    @classmethod
    def find(cls) -> "Home":
        if chosen := os.environ.get("NNSIM_HOME"):
            folder = Path(chosen).expanduser().absolute()
            return cls(folder, folder)
        state = platformdirs.user_data_path("NNSim", appauthor=False)
        return cls(state, platformdirs.user_documents_path() / "NNSim")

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
