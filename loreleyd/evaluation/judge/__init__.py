"""The judge: a second agent that grades a candidate against criteria."""
