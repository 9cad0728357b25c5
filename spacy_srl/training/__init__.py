"""Reading examples, optimising, evaluating, fine-tuning and exporting."""
