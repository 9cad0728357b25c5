"""The torch modules. Importing this package needs the ``train`` extra."""
