"""Models in Thinc: windows, the saved format, the pretrained models and the back ends."""
