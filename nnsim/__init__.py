"""NNSim: watch a real neural network learn, and steer it."""

__version__ = "0.2.0"
