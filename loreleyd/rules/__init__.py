"""Pure decisions: values in, a decision out. Nothing here reads a database or a clock."""
