"""Names for the array types that pass between modules."""

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.int8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
