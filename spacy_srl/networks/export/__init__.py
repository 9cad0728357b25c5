"""ONNX graphs without weights. Recipes say how to fill them from ``arrays.weights``."""
