"""Reading examples, optimising, evaluating, distilling and exporting."""
