"""The jobs that read other branches, and that sync them."""
