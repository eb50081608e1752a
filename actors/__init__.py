"""The supervised actors that run a campaign, and the runtime they stand on."""
