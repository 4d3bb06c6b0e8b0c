"""The array type and the constants that the maths shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A small network's step is all call overhead, so `core` imports `multiply` and its like by name.
# NumPy converts a plain Python number on every call, which costs as much as a small sum.
ZERO = np.array(0, np.float32)
HALF = np.array(0.5, np.float32)
ONE = np.array(1, np.float32)
