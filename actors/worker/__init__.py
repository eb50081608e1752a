"""The WorkerActor, and the loop in which it plans, codes, checks and reworks one job."""
