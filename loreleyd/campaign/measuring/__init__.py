"""Work that calls no agent. Each kind is planned and recorded in one module."""
