"""The campaign file: one validated section for each part."""
