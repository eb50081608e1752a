"""Running the user's evaluator and the judge, and turning what they say into evidence."""
