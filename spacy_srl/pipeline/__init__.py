"""The spaCy and Thinc layer. Only modules named ``torch_*`` import torch."""
